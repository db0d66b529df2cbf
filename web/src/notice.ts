// The one place where the page reports what just happened, or what went wrong.

import { element } from "./dom";
import { Cancelled } from "./engine/remote";

const notice = element("#notice");
let timer = 0;

element("button", notice).addEventListener("click", dismiss);

export function dismiss(): void {
  notice.hidden = true;
}

function show(text: string, problem: boolean): void {
  clearTimeout(timer);
  notice.hidden = false;
  notice.classList.toggle("problem", problem);
  element("p", notice).textContent = text;
  if (!problem) timer = window.setTimeout(dismiss, 4000);
}

export function tell(text: string): void {
  show(text, false);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Stays until it is dismissed. Cancelled work is no problem. */
export function complain(error: unknown): void {
  if (error instanceof Cancelled) return;
  const text = messageOf(error);
  show(text.charAt(0).toUpperCase() + text.slice(1), true);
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
