// Light or dark: the system's choice until the button overrides it.

import { themeChanges } from "./board/palette";
import { element } from "./dom";
import { tried } from "./tried";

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
  const chosen = tried(() => localStorage.getItem(KEY));
  apply(chosen ? chosen === "dark" : system.matches);
}

export function startTheme(): void {
  follow();
  system.addEventListener("change", follow);
  button.addEventListener("click", () => {
    const dark = button.ariaPressed !== "true";
    apply(dark);
    // Without storage, the choice lasts for this visit.
    if (dark === system.matches) tried(() => localStorage.removeItem(KEY));
    else tried(() => localStorage.setItem(KEY, dark ? "dark" : "light"));
  });
}
