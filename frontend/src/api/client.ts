import { QueryClient } from "@tanstack/react-query";
import createFetchClient from "openapi-fetch";
import createQueryHooks from "openapi-react-query";
import { waitForServer } from "./connection";
import type { paths } from "./schema.gen";
import type { Schemas } from "./types";

/** The server or its database gave no answer, so the request may be worth repeating. */
export class Unreachable extends Error {
  constructor(message = "The server did not answer. Check that Leniarium is running.") {
    super(message);
    void waitForServer();
  }
}

function whileUnreachable(_attempts: number, error: unknown): boolean {
  return error instanceof Unreachable;
}

export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: whileUnreachable, retryDelay: 500, gcTime: 60_000, refetchOnReconnect: "always" },
    mutations: { networkMode: "always" },
  },
});

/** Options for an answer that never changes. */
export const FIXED = { staleTime: "static" } as const;

async function checkedFetch(request: Request): Promise<Response> {
  const response = await fetch(request).catch((error: unknown) => {
    throw request.signal.aborted ? error : new Unreachable();
  });
  if (response.ok) return response;
  if (response.status === 401) void queries.invalidateQueries({ queryKey: ["get", "/api/session"] });
  const problem = (await response.json().catch(() => null)) as Schemas["Problem"] | null;
  // The API's own 503 says when to retry if the fault will pass. With no `problem`, a proxy is answering.
  const outage = problem?.detail ? response.headers.has("Retry-After") : true;
  if ([502, 503, 504].includes(response.status) && outage) throw new Unreachable(problem?.detail);
  throw new Error(problem?.detail ?? `The server failed with status ${response.status}.`);
}

export const http = createFetchClient<paths>({ fetch: checkedFetch });
export const api = createQueryHooks(http);

/** The body of an answer. `http` has already thrown for a failure. */
export async function bodyOf<Data>(answer: Promise<{ data?: Data }>): Promise<Data> {
  return (await answer).data as Data;
}

export async function fetchBlob(url: string, signal?: AbortSignal): Promise<Blob> {
  const response = await checkedFetch(new Request(url, { signal }));
  return response.blob().catch((error: unknown) => {
    throw signal?.aborted ? error : new Unreachable();
  });
}

/** Request options that send a file's bytes as they are. */
export function rawBody(file: Blob) {
  return { body: "", bodySerializer: () => file, headers: { "Content-Type": "application/octet-stream" } };
}

export function ofRun(id: number) {
  return { params: { path: { run_id: id } } };
}

export function ofStudy(id: number) {
  return { params: { path: { study_id: id } } };
}

export function ofIndividual<Query = undefined>(id: number, query?: Query) {
  return { params: { path: { individual_id: id }, query } };
}
