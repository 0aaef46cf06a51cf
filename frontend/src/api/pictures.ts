import { queries } from "./client";
import type { Collection, Schemas } from "./types";

/** An individual's id, or an entry of a collection. */
export type Subject = number | { collection: Collection; index: number };

export function pictureUrl(subject: Subject, kind: "thumbnail" | "animation", pixels = 160): string {
  const owner =
    typeof subject === "number"
      ? `individuals/${subject}`
      : `collections/${subject.collection}/${subject.index}`;
  const stamp = queries.getQueryData<Schemas["Visit"]>(["get", "/api/session"])?.stamp ?? "";
  return `/api/${owner}/${kind}.webp?${new URLSearchParams({ pixels: String(pixels), v: stamp })}`;
}
