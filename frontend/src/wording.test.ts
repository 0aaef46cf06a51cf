import { expect, test } from "vitest";
import { counted, duration, figure } from "./wording";

test("a figure keeps three digits, but never rounds a count", () => {
  expect([0.015234, 12345, 2e-7, 0, null].map(figure)).toEqual(["0.0152", "12,345", "2.0e-7", "0", "–"]);
});

test("a duration uses the largest unit that stays exact enough", () => {
  expect([0.2, 60, 600, 7199].map(duration)).toEqual(["1 s", "60 s", "10 min", "2 h 0 min"]);
});

test("only one of a thing is singular", () => {
  expect([0, 1, 1200].map((count) => counted(count, "form"))).toEqual(["0 forms", "1 form", "1,200 forms"]);
});
