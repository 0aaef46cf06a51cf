/** A study's plan as the texts of a form, and back. The server judges what the texts say. */

import type { Plan } from "../api/types";

export interface MethodDraft {
  preset: string;
  name: string;
  overrides: string;
}

export interface Draft {
  name: string;
  description: string;
  methods: MethodDraft[];
  seeds: string;
  generations: string;
  minutes: string;
  snapshots: string;
  baseline: string;
  overrides: string;
}

export const FIRST_PLAN: Plan = {
  name: "",
  description: "",
  presets: ["quick", "random"],
  methods: [],
  seeds: 5,
  generations: 10,
  overrides: {},
  snapshots: 8,
  baseline: "",
};

export function titleOf(method: MethodDraft): string {
  return method.name.trim() || method.preset;
}

function linesOf(overrides: object, prefix = ""): string[] {
  return Object.entries(overrides).flatMap(([key, value]: [string, unknown]) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? linesOf(value, `${prefix}${key}.`)
      : [`${prefix}${key} = ${JSON.stringify(value)}`],
  );
}

function valueOf(text: string): unknown {
  try {
    return JSON.parse(text === "none" ? "null" : text);
  } catch {
    return text;
  }
}

function overridesOf(text: string): Record<string, unknown> {
  const lines = text.split("\n").filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const [key = "", ...value] = line.split("=");
      return [key.trim(), valueOf(value.join("=").trim())];
    }),
  );
}

/** A lone number is a count, so a list of one seed ends with a comma. */
function seedsText(seeds: Plan["seeds"]): string {
  if (!Array.isArray(seeds)) return String(seeds);
  if (seeds.every((seed, position) => seed === position + 1)) return String(seeds.length);
  return seeds.join(", ") + (seeds.length === 1 ? "," : "");
}

export function draftOf(plan: Plan): Draft {
  const methods = [...plan.presets.map((preset) => ({ preset, name: "", overrides: {} })), ...plan.methods];
  return {
    name: plan.name,
    description: plan.description,
    methods: methods.map((method) => ({ ...method, overrides: linesOf(method.overrides).join("\n") })),
    seeds: seedsText(plan.seeds),
    generations: String(plan.generations ?? ""),
    minutes: String(plan.minutes ?? ""),
    snapshots: String(plan.snapshots),
    baseline: plan.baseline,
    overrides: linesOf(plan.overrides).join("\n"),
  };
}

export function planOf(draft: Draft): Plan {
  const number = (text: string) => (text ? Number(text) : undefined);
  return {
    name: draft.name.trim() || draft.methods.map(titleOf).join(" · ").slice(0, 200),
    description: draft.description,
    presets: [],
    methods: draft.methods.map((method) => ({ ...method, overrides: overridesOf(method.overrides) })),
    seeds: /^\s*\d+\s*$/.test(draft.seeds)
      ? Number(draft.seeds)
      : draft.seeds.split(/[\s,]+/).filter(Boolean),
    generations: number(draft.generations),
    minutes: number(draft.minutes),
    snapshots: number(draft.snapshots) ?? FIRST_PLAN.snapshots,
    baseline: draft.methods.map(titleOf).includes(draft.baseline) ? draft.baseline : "",
    overrides: overridesOf(draft.overrides),
  };
}
