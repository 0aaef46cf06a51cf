import type { InfiniteData, Query } from "@tanstack/react-query";
import { queries } from "./client";

const REST = 1000; // milliseconds between rounds

let wanted: "none" | "light" | "all" = "none";
let refreshing = false;

function isLight(query: Query): boolean {
  const pages = (query.state.data as Partial<InfiniteData<unknown>> | undefined)?.pages;
  return (pages?.length ?? 0) <= 2;
}

/**
 * Fetch again whatever is on the page and may have changed. Calls that come quickly share a round.
 * A light refresh leaves out long lists, which would shift under someone who has scrolled far.
 */
export function refresh(depth: "light" | "all" = "all") {
  if (wanted !== "all") wanted = depth;
  if (!refreshing) void rounds();
}

async function rounds() {
  refreshing = true;
  while (wanted !== "none") {
    const depth = wanted;
    const predicate = (query: Query) =>
      !query.isStatic() && query.queryKey[1] !== "/api/session" && (depth === "all" || isLight(query));
    // An answer that is already on its way may be from before the change.
    if (queries.isFetching({ predicate }) === 0) wanted = "none";
    await queries.invalidateQueries({ predicate }, { cancelRefetch: false });
    await new Promise((resolve) => setTimeout(resolve, REST));
  }
  refreshing = false;
}

/** Options for a mutation after which the page is out of date. The thing acted on does not wait for a round. */
export const REFRESHING = {
  onSettled() {
    for (const path of [
      "/api/individuals/{individual_id}",
      "/api/runs/{run_id}",
      "/api/studies/{study_id}",
    ]) {
      void queries.invalidateQueries({ queryKey: ["get", path] });
    }
    refresh();
  },
};
