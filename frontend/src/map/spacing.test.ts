import { expect, test } from "vitest";
import { spaced } from "./spacing";

const spots = Array.from({ length: 400 }, (_, row) => ({ row, x: (row * 37) % 211, y: (row * 91) % 199 }));

test("no two thumbnails overlap", () => {
  const chosen = spaced(spots, 30, 1000);
  const gaps = chosen.flatMap((a, index) =>
    chosen.slice(index + 1).map((b) => Math.hypot(a.x - b.x, a.y - b.y)),
  );
  expect(chosen.length).toBeGreaterThan(10);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(30);
});

test("new arrivals never displace a thumbnail", () => {
  const before = spaced(spots.slice(0, 20), 30, 1000);
  expect(spaced(spots, 30, 1000).slice(0, before.length)).toEqual(before);
});
