/** Whether the server answers. While it does not, queries wait, and then go on by themselves. */

import { onlineManager } from "@tanstack/react-query";
import { signal } from "../parts/signal";

export const online = signal(true);
/** How often the server has come back, for pictures that need to try again. */
export const reconnections = signal(0);

// The browser's own idea of being offline says nothing about a server on the same machine.
onlineManager.setEventListener((setOnline) => online.subscribe(() => setOnline(online.get())));

async function answers(): Promise<boolean> {
  const response = await fetch("/api/health", { signal: AbortSignal.timeout(5000) }).catch(() => null);
  return response?.ok ?? false;
}

export async function waitForServer() {
  if (!online.get()) return;
  online.set(false);
  do await new Promise((resolve) => setTimeout(resolve, 1000));
  while (!(await answers()));
  online.set(true);
  reconnections.set(reconnections.get() + 1);
}
