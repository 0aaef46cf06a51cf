/** A gallery's sorting and filters. The page's URL holds them under the API's own names. */

import type { Listing } from "../api/types";

export type Measure = NonNullable<Listing["sort"]>;

export const MEASURES = {
  id: "Order found",
  generation: "Generation",
  fitness: "Fitness",
  speed: "Speed",
  period: "Period",
  symmetry: "Symmetry",
  radius: "Radius",
  mass: "Mass",
  volume: "Volume",
  density: "Density",
  asymmetry: "Asymmetry",
  mu: "μ",
  sigma: "σ",
  R: "R",
  T: "T",
  kernels: "Kernels",
  channels: "Channels",
} satisfies Record<Measure, string>;

export const FILTERS = ["label", "class", "behaviour", "starred", "disagreeing", "form", "cell", "range"];

/** The server checks the values, and its refusal of a mistyped URL is shown like any other. */
export function filtersOf(parameters: URLSearchParams, names = FILTERS): Listing {
  const given = names.filter((name) => parameters.has(name));
  return Object.fromEntries(given.map((name) => [name, parameters.getAll(name)]));
}

export function listingOf(parameters: URLSearchParams, sort: Measure): Listing {
  return { sort, order: "desc", ...filtersOf(parameters, [...FILTERS, "sort", "order", "fold"]) };
}
