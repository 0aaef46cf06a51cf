/** Raw frames from the server, and their colours. */

import type { Schemas } from "../api/types";

type Colour = readonly number[];

export interface Film extends Omit<Schemas["Frames"], "cells"> {
  cells: Uint8Array;
}

export interface Inks {
  /** For a single channel: a colour for each value. */
  palette: Colour[];
  /** For several: a colour for each channel. */
  lamps: Colour[];
}

export async function develop(frames: Schemas["Frames"]): Promise<Film> {
  const packed = Uint8Array.from(atob(frames.cells), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return { ...frames, cells: new Uint8Array(await new Response(stream).arrayBuffer()) };
}

/** One frame as RGBA bytes, in the colours of the server's own pictures. `channel` shows that one alone. */
export function paint({ shape, cells }: Film, frame: number, { palette, lamps }: Inks, channel?: number) {
  const [, channels = 1, height = 0, width = 0] = shape;
  const area = height * width;
  const pixels = new Uint8ClampedArray(4 * area).fill(255);
  const value = (of: number, at: number) => cells[(frame * channels + of) * area + at] ?? 0;
  const alone = channels === 1 ? 0 : channel;
  for (let at = 0; at < area; at++) {
    for (let band = 0; band < 3; band++) {
      let light = palette[alone === undefined ? 0 : value(alone, at)]?.[band] ?? 0;
      // Screen blending: each lamp lights a share of what the others left dark.
      for (let of = 0; alone === undefined && of < channels; of++) {
        light += ((255 - light) * value(of, at) * (lamps[of % lamps.length]?.[band] ?? 0)) / 255 ** 2;
      }
      pixels[4 * at + band] = light;
    }
  }
  return pixels;
}
