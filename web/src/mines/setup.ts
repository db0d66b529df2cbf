// The form that starts a game.

import { type Deal, PRESETS } from "ninefold/types";
import { choice, find, input, sizeIn } from "../dom";
import { on } from "../notice";
import { randomSeed } from "../puzzles";
import { presetOf, type Setup } from "./kind";

const NUMBERS = ["cols", "rows", "mines"] as const;

export class SetupForm {
  private readonly form = find("#mines-new", HTMLFormElement);

  /** `redeal` is called when the Board menu changes. */
  constructor(start: (setup: Setup) => void, redeal: () => void) {
    const { form } = this;
    on(find("[name=deal]", HTMLSelectElement, form), "change", redeal);
    on(form, "submit", () => start(this.setup()));
    for (const [name, preset] of Object.entries(PRESETS)) {
      on(find(`[data-preset=${name}]`, HTMLButtonElement, form), "click", () => {
        this.show(preset);
        if (form.reportValidity()) start(this.setup());
      });
    }
  }

  show(setup: Setup): void {
    const { form } = this;
    for (const name of NUMBERS) input(form, name).valueAsNumber = setup[name];
    if (setup.deal) find("[name=deal]", HTMLSelectElement, form).value = setup.deal;
    for (const button of form.querySelectorAll<HTMLElement>("[data-preset]"))
      button.setAttribute("aria-pressed", String(button.dataset.preset === presetOf(setup)));
  }

  deal(): Deal {
    return choice(this.form, "deal");
  }

  private setup(): Setup {
    const { form } = this;
    const seed = input(form, "seed").value || randomSeed();
    return { ...sizeIn(form), mines: input(form, "mines").valueAsNumber, deal: this.deal(), seed };
  }
}
