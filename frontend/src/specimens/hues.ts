/** The colours of classes, labels, behaviours and statuses, which follow the theme. */

const HUES: Record<string, string> = {
  animal: "--animal",
  "non-animal": "--non-animal",
  dead: "--dead",
  unsure: "--unsure",
  gliding: "--animal",
  wandering: "--non-animal",
  rotating: "--unsure",
  pulsing: "--brass",
  still: "--dead",
  dividing: "--danger",
  emitting: "--ink",
  queued: "--brass",
  running: "--animal",
  paused: "--brass",
  finished: "--unsure",
  failed: "--danger",
};

export function hueOf(name: string): string {
  return `var(${HUES[name] ?? "--edge"})`;
}
