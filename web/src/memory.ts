// Small things that are handy to remember between visits, and no loss where the browser refuses storage.

import { tried } from "./tried";

export function recall<T>(name: string): T | undefined {
  return tried(() => JSON.parse(localStorage.getItem(`ninefold.${name}`) ?? ""));
}

export function remember(name: string, value: unknown): void {
  tried(() => localStorage.setItem(`ninefold.${name}`, JSON.stringify(value)));
}
