/** The two choices that the system makes until the visitor does. */

import { signal } from "../parts/signal";

function preference(name: string, mediaQuery: string) {
  const media = matchMedia(mediaQuery);
  const stored = () => localStorage.getItem(name);
  const current = signal(stored() === null ? media.matches : stored() === "true");
  media.addEventListener("change", () => stored() === null && current.set(media.matches));
  return {
    ...current,
    toggle() {
      localStorage.setItem(name, String(!current.get()));
      current.set(!current.get());
    },
  };
}

export const dark = preference("dark", "(prefers-color-scheme: dark)");
export const motion = preference("motion", "(prefers-reduced-motion: no-preference)");

function applyTheme() {
  document.documentElement.dataset.theme = dark.get() ? "dark" : "light";
}
applyTheme();
dark.subscribe(applyTheme);
