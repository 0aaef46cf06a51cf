import { useSyncExternalStore } from "react";

/** A value outside React that components can watch. */
export function signal<Value>(value: Value) {
  const watchers = new Set<() => void>();
  const get = () => value;
  const subscribe = (watcher: () => void) => {
    watchers.add(watcher);
    return () => void watchers.delete(watcher);
  };
  return {
    get,
    subscribe,
    set(next: Value) {
      value = next;
      watchers.forEach((watcher) => watcher());
    },
  };
}

export function useSignal<Value>({ subscribe, get }: ReturnType<typeof signal<Value>>): Value {
  return useSyncExternalStore(subscribe, get);
}
