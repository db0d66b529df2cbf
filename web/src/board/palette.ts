// The board's colours, taken from the style sheet.

import type { Tile } from "./tile";

const GROUNDS = ["open", "empty", "filled", "frame", "safe", "certain"] as const;
const NAMES = [...GROUNDS, "ink", "line", "heavy", "note", "cool", "hot"] as const;

export type Ground = (typeof GROUNDS)[number];
export type Palette = Record<(typeof NAMES)[number] | "muted", string>;

/** These carry their own contrast, so they suit both themes. */
export const BROKEN = { disc: "#d12f23", ink: "#fff" };
export const DOUBT = "#e200be";
export const MENDED = "#14734a";

/** Says `change` when the colours do. */
export const themeChanges = new EventTarget();

/** The colours that hold at `place`, or for the page if that is not in it. */
export function readPalette(place?: Element): Palette {
  const style = getComputedStyle(place?.isConnected ? place : document.documentElement);
  const entries = NAMES.map((name) => [name, style.getPropertyValue(`--board-${name}`).trim()]);
  return { ...Object.fromEntries(entries), muted: style.getPropertyValue("--muted") };
}

export function groundColour({ ground, chance }: Tile, palette: Palette): string {
  if (chance === undefined) return palette[ground];
  const channel = (colour: string, at: number) => Number.parseInt(colour.slice(at, at + 2), 16);
  const mix = (at: number) => channel(palette.cool, at) * (1 - chance) + channel(palette.hot, at) * chance;
  return `rgb(${[1, 3, 5].map((at) => Math.round(mix(at)))})`;
}

export function inkColour(ground: Ground, palette: Palette): string {
  return ground === "filled" || ground === "certain" ? palette.empty : palette.ink;
}
