import { range } from "d3-array";
import { expect, test } from "vitest";
import type { Schemas } from "../api/types";
import { AHEAD, move, type Bench, type Move } from "./bench";

const offer = (ids: number[]): Move => ({
  kind: "offer",
  cards: ids.map((id) => ({ individual_id: id }) as Schemas["SuggestedCard"]),
});

function lineAfter(...moves: Move[]): number[] {
  return moves.reduce<Bench>(move, { line: [], done: [] }).line.map((card) => card.individual_id);
}

test("a new order of asking leaves the loaded ones in their places", () => {
  const ids = range(AHEAD + 2);
  expect(lineAfter(offer(ids), offer(ids.toReversed()))).toEqual([...range(AHEAD), AHEAD + 1, AHEAD]);
});

test("one whose label is still on its way is not asked about again", () => {
  expect(lineAfter(offer([1, 2]), { kind: "decide", label: "dead" }, offer([1, 2, 3]))).toEqual([2, 3]);
});

test("undo goes back through skips and labels in turn", () => {
  const decided: Move[] = [
    offer([1, 2, 3]),
    { kind: "decide", label: "animal" },
    { kind: "decide", label: null },
  ];
  expect(lineAfter(...decided, { kind: "undo" })).toEqual([2, 3]);
  expect(lineAfter(...decided, { kind: "undo" }, { kind: "undo" }, { kind: "undo" })).toEqual([1, 2, 3]);
});
