import { useMutation } from "@tanstack/react-query";
import { bodyOf, http, ofIndividual, queries, whileUnreachable } from "../api/client";
import { REFRESHING } from "../api/refresh";
import type { Label, Labelling } from "../api/types";
import { announce } from "../shell/Toast";

export const LABELS: readonly Label[] = ["animal", "non-animal", "dead", "unsure"];

/** Labels for individuals, or one label for the whole form of each of several. */
type Change = Labelling[] | { forms: number[]; label: Label };

const mutationKey = ["labels"];

window.addEventListener("beforeunload", (event) => {
  if (queries.isMutating({ mutationKey })) event.preventDefault();
});

async function save(change: Change): Promise<Labelling[]> {
  if (Array.isArray(change))
    return (await bodyOf(http.POST("/api/labels", { body: { changes: change } }))).undo;
  const before = new Map<number, Labelling>();
  for (const id of change.forms) {
    const request = { ...ofIndividual(id), body: { label: change.label } };
    const { undo } = await bodyOf(http.PUT("/api/individuals/{individual_id}/form/label", request));
    // Forms can overlap, and only the first record of an individual holds its earlier label.
    for (const record of undo)
      if (!before.has(record.individual_id)) before.set(record.individual_id, record);
  }
  return [...before.values()];
}

/** Saves labels in the order given, waits out a restart of the server, and gives the change that undoes each. */
export function useLabelling() {
  return useMutation({
    ...REFRESHING,
    mutationKey,
    mutationFn: save,
    scope: { id: "labels" },
    networkMode: "online",
    retry: whileUnreachable,
    onError: (error: Error) => announce(new Error(`The label was not saved. ${error.message}`)),
  });
}
