export interface Spot {
  row: number;
  x: number;
  y: number;
}

/** The first spots that stay `gap` apart. Earlier ones win, so that new arrivals move nothing. */
export function spaced(spots: readonly Spot[], gap: number, most: number): Spot[] {
  const chosen: Spot[] = [];
  for (const spot of spots) {
    if (chosen.length === most) break;
    if (chosen.every(({ x, y }) => (x - spot.x) ** 2 + (y - spot.y) ** 2 >= gap ** 2)) chosen.push(spot);
  }
  return chosen;
}
