// Light or dark: the system's choice until the button overrides it.

import { themeChanges } from "./board/palette";
import { element } from "./dom";

const KEY = "ninefold.theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const button = element("#theme");

function apply(dark: boolean): void {
  document.documentElement.className = dark ? "dark" : "light";
  element("[name=theme-color]").setAttribute("content", getComputedStyle(document.body).backgroundColor);
  button.ariaPressed = String(dark);
  themeChanges.dispatchEvent(new Event("change"));
}

function follow(): void {
  try {
    const chosen = localStorage.getItem(KEY);
    apply(chosen === null ? system.matches : chosen === "dark");
  } catch {
    apply(system.matches);
  }
}

export function startTheme(): void {
  follow();
  system.addEventListener("change", follow);
  button.addEventListener("click", () => {
    const dark = button.ariaPressed !== "true";
    apply(dark);
    try {
      if (dark === system.matches) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, dark ? "dark" : "light");
    } catch {
      // Without storage, the choice lasts for this visit.
    }
  });
}
