import { expect, test } from "vitest";
import { draftOf, FIRST_PLAN, planOf } from "./draft";

test("nested overrides come back from the form with dotted keys and their types", () => {
  const overrides = {
    rebuilds: [0, 5],
    minutes: null,
    archive: { kind: "cvt", cells: 10 },
    description: "a=1",
  };
  expect(planOf(draftOf({ ...FIRST_PLAN, overrides })).overrides).toEqual({
    rebuilds: [0, 5],
    minutes: null,
    "archive.kind": "cvt",
    "archive.cells": 10,
    description: "a=1",
  });
});

test("a list of one seed does not become a count, and a large seed keeps its digits", () => {
  const through = (seeds: (number | string)[]) => planOf(draftOf({ ...FIRST_PLAN, seeds })).seeds;
  expect(through([7])).toEqual(["7"]);
  expect(through([1, 2, 3])).toBe(3);
  expect(through([0, "9223372036854775807"])).toEqual(["0", "9223372036854775807"]);
});
