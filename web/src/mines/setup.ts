// The form that starts a game.

import { type Deal, PRESETS } from "ninefold/types";
import { choice, difficultyIn, find, input, sizeIn } from "../dom";
import { on } from "../notice";
import { randomSeed } from "../puzzles";
import { presetOf, type Setup } from "./kind";

const NUMBERS = ["cols", "rows", "mines"] as const;

export class SetupForm {
  private readonly form = find("#mines-new", HTMLFormElement);

  /** `redeal` is called when the kind of board changes, and `assist` with its box. */
  constructor(start: (setup: Setup) => void, redeal: () => void, assist: (assisted: boolean) => unknown) {
    const { form } = this;
    on(find("[name=deal]", HTMLSelectElement, form), "change", () => {
      this.showDeal();
      redeal();
    });
    on(input(form, "difficulty"), "change", redeal);
    on(input(form, "assisted"), "change", () => assist(input(form, "assisted").checked));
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
    if (setup.deal) {
      find("[name=deal]", HTMLSelectElement, form).value = setup.deal;
      input(form, "difficulty").value = String(setup.difficulty ?? "");
      this.showDeal();
    }
    if ("actions" in setup) input(form, "assisted").checked = setup.assisted === true;
    for (const button of form.querySelectorAll<HTMLElement>("[data-preset]"))
      button.setAttribute("aria-pressed", String(button.dataset.preset === presetOf(setup)));
  }

  /** The choices that hold for a board of any size. */
  manner(): Pick<Setup, "deal" | "difficulty" | "assisted"> {
    const { form } = this;
    const deal = choice<Deal>(form, "deal");
    const difficulty = deal === "fair" ? difficultyIn(form) : undefined;
    return { deal, difficulty, assisted: input(form, "assisted").checked || undefined };
  }

  private showDeal(): void {
    input(this.form, "difficulty").disabled = this.manner().deal !== "fair";
  }

  private setup(): Setup {
    const { form } = this;
    const seed = input(form, "seed").value || randomSeed();
    return { ...sizeIn(form), mines: input(form, "mines").valueAsNumber, ...this.manner(), seed };
  }
}
