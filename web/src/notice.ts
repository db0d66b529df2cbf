// The one place where the page reports what just happened, or what went wrong.

import { element } from "./dom";
import { Cancelled } from "./engine/remote";
import { capitalised } from "./puzzles";

const notice = element("#notice");
let timer = 0;
let offered: Offer | undefined;

/** A button beside the message. */
export interface Offer {
  label: string;
  act(): unknown;
}

element("[data-do=dismiss]", notice).addEventListener("click", dismiss);
on(element("[data-do=offer]", notice), "click", () => {
  dismiss();
  return offered?.act();
});

export function dismiss(): void {
  notice.hidden = true;
}

function show(text: string, problem: boolean, offer?: Offer): void {
  offered = offer;
  Object.assign(element("[data-do=offer]", notice), { hidden: !offer, textContent: offer?.label ?? "" });
  clearTimeout(timer);
  notice.hidden = false;
  notice.classList.toggle("problem", problem);
  element("p", notice).textContent = text;
  if (!problem && !offer) timer = window.setTimeout(dismiss, 4000);
}

export function tell(text: string, offer?: Offer): void {
  show(text, false, offer);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Stays until it is dismissed. Cancelled work is no problem. */
export function complain(error: unknown, offer?: Offer): void {
  if (error instanceof Cancelled) return;
  show(capitalised(messageOf(error)), true, offer);
}

export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    complain(error);
  }
}

/** Runs `action` on each event in place of the browser's own, and reports its failure. */
export function on(target: EventTarget, type: string, action: (event: Event) => unknown): void {
  target.addEventListener(type, (event) => {
    event.preventDefault();
    void attempt(() => action(event));
  });
}

/** Gives each button whose id is `prefix`, a hyphen and a key of `actions` that action. */
export function onClicks(prefix: string, actions: Record<string, () => unknown>): void {
  for (const [name, action] of Object.entries(actions)) on(element(`#${prefix}-${name}`), "click", action);
}
