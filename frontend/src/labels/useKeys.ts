import { useEffect, useEffectEvent } from "react";

/** Actions for single keys, by lower-case `key`. They rest while someone types, or a dialog is open. */
export function useKeys(actions: Record<string, () => void>) {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const typing = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    const action = actions[event.key.toLowerCase()];
    // A key that is held down would label animals that nobody saw.
    if (!action || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => press(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
