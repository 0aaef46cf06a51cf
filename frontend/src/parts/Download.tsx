import { useMutation } from "@tanstack/react-query";
import { Download as Arrow } from "lucide-react";
import type { ReactNode } from "react";
import { fetchBlob } from "../api/client";
import { announce } from "../shell/Toast";

export function saveAs(url: string, name = "") {
  const link = document.createElement("a");
  link.href = url;
  link.download = name;
  link.click();
}

/** Fetches before it saves, so that a refusal is shown and not saved as a file. */
export function Download({ url, name, children }: { url: string; name: string; children: ReactNode }) {
  const download = useMutation({
    mutationFn: async () => {
      const local = URL.createObjectURL(await fetchBlob(url));
      saveAs(local, name);
      setTimeout(() => URL.revokeObjectURL(local), 60_000);
    },
    onError: announce,
  });
  return (
    <button
      type="button"
      aria-busy={download.isPending}
      onClick={() => download.isPending || download.mutate()}
    >
      <Arrow />
      {download.isPending ? "Preparing…" : children}
    </button>
  );
}
