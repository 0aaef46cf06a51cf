import { useMutation } from "@tanstack/react-query";
import { BookmarkMinus, BookmarkPlus } from "lucide-react";
import { useState } from "react";
import { http, ofIndividual } from "../api/client";
import { REFRESHING } from "../api/refresh";
import { Dialog } from "../parts/Dialog";
import { announce } from "../shell/Toast";
import { counted } from "../wording";

interface Props {
  ids: number[];
  inLibrary?: boolean;
  onDone: () => void;
}

/** Adds individuals to the library, or, after asking, removes them. */
export function ShelveButton({ ids, inLibrary, onDone }: Props) {
  const [asking, setAsking] = useState(false);
  const them = counted(ids.length, "individual");
  const shelve = useMutation({
    ...REFRESHING,
    mutationFn: async () => {
      const send = inLibrary ? http.DELETE : http.PUT;
      for (const id of ids) await send("/api/library/{individual_id}", ofIndividual(id));
    },
    onSuccess: () => {
      announce(`${them} ${inLibrary ? "removed from" : "added to"} the library.`);
      setAsking(false);
      onDone();
    },
    onError: (error) => asking || announce(error),
  });
  return (
    <>
      <button aria-busy={shelve.isPending} onClick={() => (inLibrary ? setAsking(true) : shelve.mutate())}>
        {inLibrary ? <BookmarkMinus /> : <BookmarkPlus />}
        {inLibrary ? "Remove from library" : "Add to library"}
      </button>
      {asking && (
        <Dialog
          title={`Remove ${them}?`}
          action="Remove"
          dangerous
          request={shelve}
          onClose={() => setAsking(false)}
          onConfirm={() => shelve.mutate()}
        >
          <p>
            One that belongs to no run is deleted with its label, name and note, unless something descends
            from it.
          </p>
        </Dialog>
      )}
    </>
  );
}
