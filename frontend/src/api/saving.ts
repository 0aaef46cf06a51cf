/** A person's own work is saved in the order given, waits out an outage, and holds the tab open meanwhile. */

import { queries, Unreachable } from "./client";
import { REFRESHING } from "./refresh";

const mutationKey = ["saving"];

/** Options for a mutation that saves such work. It makes each of its requests `patiently`. */
export const SAVING = { ...REFRESHING, mutationKey, scope: { id: "saving" } };

window.addEventListener("beforeunload", (event) => {
  if (queries.isMutating({ mutationKey })) event.preventDefault();
});

/** Repeats one request until it is answered. A mutation's own retry would repeat the answered ones too. */
export async function patiently<Answer>(request: () => Promise<Answer>): Promise<Answer> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}
