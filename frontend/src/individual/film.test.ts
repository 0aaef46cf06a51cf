import { expect, test } from "vitest";
import { paint, type Film } from "./film";

const inks = {
  palette: Array.from({ length: 256 }, (_, value) => [value, 0, 0]),
  lamps: [
    [0, 255, 0],
    [0, 0, 255],
  ],
};
const film = { shape: [2, 2, 1, 1], cells: Uint8Array.of(0, 0, 255, 51) } as Film;

test("each of several channels shines in its own colour", () => {
  expect([...paint(film, 1, inks)]).toEqual([0, 255, 51, 255]);
});

test("a channel alone takes the palette", () => {
  expect([...paint(film, 1, inks, 1)]).toEqual([51, 0, 0, 255]);
});
