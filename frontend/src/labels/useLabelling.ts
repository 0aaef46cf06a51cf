import { useMutation } from "@tanstack/react-query";
import { bodyOf, http, ofIndividual } from "../api/client";
import { patiently, SAVING } from "../api/saving";
import type { FormFilters, Label, Labelling, Schemas } from "../api/types";
import { announce } from "../shell/Toast";
import { counted } from "../wording";

export const LABELS: readonly Label[] = ["animal", "non-animal", "dead", "unsure"];

const BATCH = 5000; // labels in one request, within the API's limits on their number and their bytes

/** Labels for individuals, or one label for those of several forms that pass the filters. */
type Change = Labelling[] | { forms: number[]; label: Label; filters?: FormFilters };

/** `undo` takes back whatever was saved before the refusal. */
class Refused extends Error {
  constructor(
    cause: Error,
    readonly undo: Labelling[],
  ) {
    const saved = undo.length ? `Only ${counted(undo.length, "label")} could be` : "The label was not";
    super(`${saved} saved. ${cause.message}`);
  }
}

function requestsFor(change: Change): (() => Promise<Schemas["Relabelled"]>)[] {
  if (Array.isArray(change)) {
    return Array.from({ length: Math.ceil(change.length / BATCH) }, (_, batch) => {
      const changes = change.slice(batch * BATCH, (batch + 1) * BATCH);
      return () => bodyOf(http.POST("/api/labels", { body: { changes } }));
    });
  }
  return change.forms.map((id) => {
    const request = { ...ofIndividual(id, change.filters), body: { label: change.label } };
    return () => bodyOf(http.PUT("/api/individuals/{individual_id}/form/label", request));
  });
}

async function save(change: Change): Promise<Labelling[]> {
  const before = new Map<number, Labelling>();
  for (const request of requestsFor(change)) {
    const { undo } = await patiently(request).catch((error: Error) => {
      throw new Refused(error, [...before.values()]);
    });
    // Forms can overlap, and only the first record of an individual holds its earlier label.
    for (const record of undo)
      if (!before.has(record.individual_id)) before.set(record.individual_id, record);
  }
  return [...before.values()];
}

/** Saves any number of labels, and gives the change that undoes them. */
export function useLabelling() {
  return useMutation({ ...SAVING, mutationFn: save, onError: (error: Refused) => announce(error) });
}
