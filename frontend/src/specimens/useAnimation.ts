import { useQuery } from "@tanstack/react-query";
import PQueue from "p-queue";
import { fetchBlob, FIXED, queries } from "../api/client";

// Each animation is a simulation on the server, and holds one of the browser's six connections meanwhile.
const queue = new PQueue({ concurrency: 2 });

queries.getQueryCache().subscribe(({ type, query }) => {
  if (type === "removed" && query.queryKey[0] === "animation") URL.revokeObjectURL(query.state.data);
});

/** A local URL for the animation, once its turn has come. It leaves the queue when nothing shows it. */
export function useAnimation(url: string, wanted: boolean, priority = 0): string | undefined {
  return useQuery({
    ...FIXED,
    queryKey: ["animation", url],
    queryFn: async ({ signal }) =>
      URL.createObjectURL(await queue.add(() => fetchBlob(url, signal), { signal, priority })),
    enabled: wanted,
    gcTime: 15_000,
  }).data;
}
