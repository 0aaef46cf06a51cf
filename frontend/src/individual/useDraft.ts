import { useEffect, useEffectEvent, useRef, type ChangeEvent } from "react";
import { announce } from "../shell/Toast";
import { useAnnotating } from "./useAnnotating";

const PAUSE = 800; // milliseconds after the last key

/** Props for a field that is saved when typing pauses, and when the field, the page or the tab is left. */
export function useDraft(id: number, field: "name" | "note") {
  const annotating = useAnnotating();
  const unsent = useRef<string>(null);
  const timer = useRef<number>(undefined);

  const save = () => {
    const text = unsent.current;
    if (text === null) return;
    unsent.current = null;
    annotating.mutate(
      { id, [field]: text },
      { onSuccess: () => announce("Saved."), onError: () => (unsent.current ??= text) },
    );
  };
  const leave = useEffectEvent((closing?: BeforeUnloadEvent) => {
    clearTimeout(timer.current);
    if (unsent.current !== null) closing?.preventDefault();
    save();
  });
  useEffect(() => {
    const close = (event: BeforeUnloadEvent) => leave(event);
    window.addEventListener("beforeunload", close);
    return () => {
      window.removeEventListener("beforeunload", close);
      leave();
    };
  }, []);

  return {
    help: annotating.isError && "Not saved",
    onBlur: save,
    onChange({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) {
      unsent.current = target.value;
      clearTimeout(timer.current);
      timer.current = window.setTimeout(save, PAUSE);
    },
  };
}
