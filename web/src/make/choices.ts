// The ways to sample a picture, side by side.

import { element, find, fromTemplate, write } from "../dom";
import type { Choice, Choices, Method } from "../engine/protocol";
import { prose, sizeOf } from "../puzzles";
import { thumbnailOf } from "../shelf/thumbnail";
import { themeChanges } from "../theme";
import { blankDrawing } from "./drawing";
import { faceOf } from "./kind";

const ADVICE: Record<string, string[]> = {
  "strokes-lost": ["Strokes keeps them"],
  "detail-lost": ["Try Photo, Outline or Silhouette"],
  "one-colour": ["Try another threshold, or another way"],
};

export class ChoiceStrip {
  private readonly host = element("#make-choices");
  private found: Choices | undefined;
  private method: Method = "plain";

  constructor() {
    themeChanges.addEventListener("change", () => this.offer(this.found));
  }

  /** The method whose button is down. */
  get picked(): Method {
    return (this.host.querySelector<HTMLInputElement>(":checked")?.value as Method) ?? this.method;
  }

  offer(found: Choices | undefined): void {
    const hadFocus = this.host.contains(document.activeElement);
    this.found = found;
    this.host.replaceChildren(...(found?.choices ?? []).map(tileOf));
    this.select(this.method);
    if (hadFocus) this.host.querySelector<HTMLElement>(":checked")?.focus();
  }

  select(method: Method): void {
    this.method = method;
    for (const radio of this.host.querySelectorAll("input")) radio.checked = radio.value === method;
    const loss = method === "plain" ? this.found?.loss : undefined;
    const purpose = this.found?.choices.find((choice) => choice.method === method)?.purpose ?? "";
    write("#make-choice-note", prose(loss ? [loss.text, ...(ADVICE[loss.kind] ?? [])] : [purpose]));
    element("#make-choice-note").classList.toggle("warning", Boolean(loss));
  }
}

function tileOf({ method, purpose, cells }: Choice): HTMLElement {
  const tile = element("label", fromTemplate("choice"));
  tile.title = purpose;
  find("input", HTMLInputElement, tile).value = method;
  element("span", tile).textContent = method.charAt(0).toUpperCase() + method.slice(1);
  const thumbnail = thumbnailOf(faceOf({ ...blankDrawing(sizeOf(cells)), layers: [cells] }));
  thumbnail.removeAttribute("style");
  tile.prepend(thumbnail);
  return tile;
}
