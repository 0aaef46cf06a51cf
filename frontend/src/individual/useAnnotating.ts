import { useMutation } from "@tanstack/react-query";
import { http, ofIndividual } from "../api/client";
import { patiently, SAVING } from "../api/saving";
import type { Schemas } from "../api/types";
import { announce } from "../shell/Toast";

const KEPT_ALIVE = 20_000; // characters; a browser refuses to send over 64 KiB in a request that outlives its tab

function save({ id, ...body }: { id: number } & Schemas["IndividualEdit"]) {
  const request = { ...ofIndividual(id), body, keepalive: JSON.stringify(body).length < KEPT_ALIVE };
  return patiently(() => http.PATCH("/api/individuals/{individual_id}", request));
}

/** Saves an individual's name, note or star. */
export function useAnnotating() {
  return useMutation({
    ...SAVING,
    mutationFn: save,
    onError: (error) => announce(new Error(`The change was not saved. ${error.message}`)),
  });
}
