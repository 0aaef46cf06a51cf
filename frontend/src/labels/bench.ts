/** What is on the labelling bench: the line that waits, and what has been dealt with. */

import type { Label, Schemas } from "../api/types";

type Card = Schemas["SuggestedCard"];

/** How many at the head of the line are loaded ahead, and so keep their place. */
export const AHEAD = 6;

export interface Bench {
  line: Card[];
  /** A null label is a skip. */
  done: { card: Card; label: Label | null }[];
}

export type Move =
  | { kind: "offer"; cards: Card[] }
  | { kind: "decide"; label: Label | null }
  | { kind: "undo" }
  | { kind: "refused"; id: number };

export function move({ line, done }: Bench, next: Move): Bench {
  switch (next.kind) {
    case "offer": {
      const head = line.slice(0, AHEAD);
      const met = new Set([...head, ...done.map(({ card }) => card)].map((card) => card.individual_id));
      const fresh = new Map(next.cards.map((card) => [card.individual_id, card]));
      const rest = next.cards.filter((card) => !met.has(card.individual_id));
      return { line: [...head.map((card) => fresh.get(card.individual_id) ?? card), ...rest], done };
    }
    case "decide": {
      const [card, ...rest] = line;
      return card ? { line: rest, done: [...done, { card, label: next.label }] } : { line, done };
    }
    case "undo": {
      const last = done.at(-1);
      return last ? { line: [last.card, ...line], done: done.slice(0, -1) } : { line, done };
    }
    case "refused":
      return { line, done: done.filter(({ card }) => card.individual_id !== next.id) };
  }
}
