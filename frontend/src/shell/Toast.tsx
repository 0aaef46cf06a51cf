import { X } from "lucide-react";
import { useEffect } from "react";
import type { Failure } from "../api/types";
import { signal, useSignal } from "../parts/signal";
import { Fault } from "../parts/States";

const latest = signal<{ news: string | Failure } | null>(null);

/** Say how an action went. A failure stays until it is dismissed. */
export function announce(news: string | Failure) {
  latest.set({ news });
}

export function Toast() {
  const shown = useSignal(latest);
  const news = shown?.news ?? "";
  const failed = typeof news !== "string";
  useEffect(() => {
    if (failed) return;
    const timer = setTimeout(() => latest.set(null), 4000);
    return () => clearTimeout(timer);
  }, [shown, failed]);
  return (
    <aside className="toast" aria-label="Messages" aria-live="polite">
      {failed ? <Fault error={news} /> : news && <p className="notice">{news}</p>}
      {failed && (
        <button aria-label="Dismiss" onClick={() => latest.set(null)}>
          <X />
        </button>
      )}
    </aside>
  );
}
