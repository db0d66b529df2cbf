// The ways to sample a picture, side by side.

import type { Choice, Method } from "ninefold/types";
import { themeChanges } from "../board/palette";
import { element, find, fromTemplate, write } from "../dom";
import { capitalised, prose } from "../puzzles";
import { thumbnailOf } from "../shelf/thumbnail";
import { layoutFace } from "./kind";

export class ChoiceStrip {
  private readonly host = element("#make-choices");
  private found: Choice[] | undefined;
  private method: Method | undefined;

  constructor() {
    themeChanges.addEventListener("change", () => this.offer(this.found));
  }

  /** The method whose button is down. */
  get picked(): Method | undefined {
    return (this.host.querySelector<HTMLInputElement>(":checked")?.value as Method) ?? this.method;
  }

  offer(found: Choice[] | undefined): void {
    const hadFocus = this.host.contains(document.activeElement);
    this.found = found;
    this.host.replaceChildren(...(found ?? []).map(tileOf));
    this.select(this.method);
    if (hadFocus) this.host.querySelector<HTMLElement>(":checked")?.focus();
  }

  select(method: Method | undefined): void {
    this.method = method;
    for (const radio of this.host.querySelectorAll("input")) radio.checked = radio.value === method;
    const { used, purpose = "", notes = [] } = this.found?.find((choice) => choice.method === method) ?? {};
    const lines =
      notes.length > 0
        ? [...notes.map(({ text }) => text), "Try another threshold, or another way"]
        : [used && used !== method ? `Chose ${used}` : "", purpose];
    write("#make-choice-note", prose(lines));
    element("#make-choice-note").classList.toggle("warning", notes.length > 0);
  }
}

function tileOf({ method, purpose, cells }: Choice): HTMLElement {
  const tile = element("label", fromTemplate("choice"));
  tile.title = purpose;
  find("input", HTMLInputElement, tile).value = method;
  element("span", tile).textContent = capitalised(method);
  const thumbnail = thumbnailOf(layoutFace(cells));
  thumbnail.removeAttribute("style");
  tile.prepend(thumbnail);
  return tile;
}
