// How each grid was last zoomed and panned, so that a document resumes as it was left.

import { recall, remember } from "../memory";
import type { Sight } from "./viewport";

const MOST_KEPT = 100;

/** Those of this visit, which are stored when the page goes out of sight. */
const noted = new Map<string, Sight>();

function stored(): [string, Sight][] {
  return recall("sights") ?? [];
}

export function lastSight(name: string): Sight | undefined {
  return noted.get(name) ?? new Map(stored()).get(name);
}

export function noteSight(name: string, sight: Sight): void {
  noted.set(name, sight);
  addEventListener("pagehide", store);
  document.addEventListener("visibilitychange", store);
}

function store(): void {
  remember("sights", [...stored().filter(([name]) => !noted.has(name)), ...noted].slice(-MOST_KEPT));
}
