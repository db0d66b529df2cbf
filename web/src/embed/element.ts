// `ninefold/element`, which js/build bundles. Its types are in js/src/element.ts.

import { core } from "ninefold/core";
import type { NinefoldPuzzle } from "ninefold/element";
import type { GridRecord, Puzzle } from "ninefold/types";
import { isPlayable, UNPLAYABLE } from "../play/game";
import { titledOf } from "../puzzles";
import type { Found } from "./hint";
import { Player } from "./player";

/** A hint is found on the page's own thread. */
const HINT_SECONDS = 5;

function hint(record: Puzzle): Found {
  const { answer } = core.ask("hint", { record, terse: true }, undefined, { time_limit: HINT_SECONDS });
  if ("hint" in answer) return answer;
  const text = "conflict" in answer ? "This puzzle has no solution." : "None was found in time.";
  return { hint: "guess", text, steps: [] };
}

function define(): void {
  class Element extends HTMLElement implements NinefoldPuzzle {
    static observedAttributes = ["puzzle", "theme"];
    #given: GridRecord | string | undefined;
    #player: Player | undefined;
    #shown: string | undefined;

    get puzzle(): GridRecord | string {
      return this.#given ?? this.getAttribute("puzzle") ?? this.textContent;
    }

    set puzzle(puzzle: GridRecord | string) {
      this.#given = puzzle;
      this.#load();
    }

    connectedCallback(): void {
      // What was assigned before this script ran hides the setter.
      if (Object.hasOwn(this, "puzzle")) {
        this.#given = this.puzzle;
        Reflect.deleteProperty(this, "puzzle");
      }
      if (!this.#player)
        new MutationObserver(() => this.#load()).observe(this, {
          childList: true,
          characterData: true,
          subtree: true,
        });
      this.#player ??= new Player(this, { referee: core, hint });
      this.#player.restyle();
      this.#load();
    }

    attributeChangedCallback(name: string): void {
      if (name === "puzzle") this.#given = undefined;
      if (this.isConnected) this.#player?.restyle();
      this.#load();
    }

    #load(): void {
      const [player, { puzzle }] = [this.#player, this];
      const text = typeof puzzle === "string" ? puzzle : JSON.stringify(puzzle);
      if (!player || text === this.#shown) return;
      this.#shown = text;
      try {
        const [record, ...more] = core.ask("read", { holds: "puzzles" }, new TextEncoder().encode(text));
        if (!record || more.length > 0) throw new Error("give it one puzzle");
        const titled = titledOf(record);
        if (!isPlayable(titled.puzzle)) throw new Error(UNPLAYABLE);
        player.play(titled);
      } catch (error) {
        player.refuse(
          text.trim() && `This puzzle cannot be played: ${(error as Error).message.split("\n")[0]}.`,
        );
      }
    }
  }
  customElements.define("ninefold-puzzle", Element);
}

// A server that renders pages imports this too.
if (globalThis.customElements && !customElements.get("ninefold-puzzle")) define();
