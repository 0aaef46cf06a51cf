/** What colour each elite gets on the map. The map is dark in both themes. */

import { group, quantile, range } from "d3-array";
import { scaleQuantize } from "d3-scale";
import { interpolateViridis } from "d3-scale-chromatic";
import type { ArchiveMap } from "../api/types";

export const COLOURINGS = ["class", "label", "fitness", "speed", "age"] as const;
export type Colouring = (typeof COLOURINGS)[number];

const UNKNOWN = "#4b5b61";
const NAMED = { animal: "#5fcdb1", "non-animal": "#eda064", dead: "#9aa4ae", unsure: "#b9a0ee" };
// Viridis starts too dark to see on the map.
export const RAMP = range(16).map((step) => interpolateViridis(0.25 + step / 20));

export interface Colours {
  /** A colour for each row of the map. */
  colours: string[];
  /** The rows of each colour, so that a canvas fills them in one go. */
  batches: Map<string, number[]>;
  legend: { names: Record<string, string> } | { low: number; high: number };
}

function paint(map: ArchiveMap, by: Colouring): Omit<Colours, "batches"> {
  if (by === "class" || by === "label") {
    const present = new Set<string | null>(map[by]);
    const names = Object.fromEntries(Object.entries(NAMED).filter(([name]) => present.has(name)));
    return {
      colours: map[by].map((name) => (name ? NAMED[name] : UNKNOWN)),
      legend: { names: present.has(null) ? { ...names, "no label": UNKNOWN } : names },
    };
  }
  const values = by === "age" ? map.generation : map[by];
  // A few outliers would otherwise leave everything else one colour.
  const [low, high] = [quantile(values, 0.02) ?? 0, quantile(values, 0.98) ?? 0];
  const scale = scaleQuantize([low, high], RAMP);
  return { colours: values.map((value) => (value === null ? UNKNOWN : scale(value))), legend: { low, high } };
}

export function colour(map: ArchiveMap, by: Colouring): Colours {
  const painted = paint(map, by);
  const batches = group(range(map.ids.length), (row) => painted.colours[row] ?? UNKNOWN);
  return {
    ...painted,
    batches: new Map([...batches].sort(([a], [b]) => +(b === UNKNOWN) - +(a === UNKNOWN))),
  };
}
