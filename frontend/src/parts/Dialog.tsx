import { useEffect, useId, useRef, type ReactNode } from "react";
import type { Failure } from "../api/types";
import { Fault } from "./States";

interface Props {
  title: string;
  /** The words on the button that confirms. */
  action: string;
  dangerous?: boolean;
  /** The state of what confirming sends. */
  request?: { isPending: boolean; error: Failure | null };
  onConfirm: (form: FormData) => void;
  onClose: () => void;
  children: ReactNode;
}

/** A modal form. The browser traps the focus, and Escape closes it. */
export function Dialog({ title, action, dangerous, request, onConfirm, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onConfirm(new FormData(event.currentTarget));
        }}
      >
        <h2 id={heading}>{title}</h2>
        {children}
        <Fault error={request?.error ?? null} />
        <div className="row apart">
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
          <button className={dangerous ? "primary dangerous" : "primary"} disabled={request?.isPending}>
            {action}
          </button>
        </div>
      </form>
    </dialog>
  );
}
