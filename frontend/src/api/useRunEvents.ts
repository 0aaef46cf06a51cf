import { useEffect, useEffectEvent } from "react";
import { signal, useSignal } from "../parts/signal";
import { refresh } from "./refresh";
import type { Run } from "./types";

// A browser gives one host six connections across all its tabs, so a hidden tab gives its stream up.
const visible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => visible.set(!document.hidden));

export function isOver(run: Run): boolean {
  return ["finished", "failed", "cancelled"].includes(run.status);
}

/** Keep the page up to date with a run, over one event stream. */
export function useRunEvents(run: Run) {
  const listening = useSignal(visible) && !isOver(run);
  const connect = useEffectEvent(() => new EventSource(`/api/runs/${run.id}/events?after=${run.last_event}`));
  useEffect(() => {
    if (!listening) return;
    let stream: EventSource;
    let retry: number | undefined;
    const listen = () => {
      stream = connect();
      stream.onmessage = () => refresh("light");
      // EventSource gives up for good on an answer other than 200, so reconnect by hand.
      stream.onerror = () => {
        stream.close();
        refresh("light");
        retry = window.setTimeout(listen, 2000);
      };
    };
    listen();
    return () => {
      stream.close();
      clearTimeout(retry);
      refresh();
    };
  }, [run.id, listening]);
}
