// Typed access to the page's elements. A user's text reaches the page only through `textContent` and `value`.

import { DIFFICULTIES } from "ninefold/types";
import templates from "./templates.html";

export function find<T extends Element>(
  selector: string,
  kind: new () => T,
  within: ParentNode = document,
): T {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

export function element(selector: string, within?: ParentNode): HTMLElement {
  return find(selector, HTMLElement, within);
}

export function input(form: ParentNode, name: string): HTMLInputElement {
  return find(`[name=${name}]`, HTMLInputElement, form);
}

export function choice<T extends string>(form: ParentNode, name: string): T {
  return find(`[name=${name}]`, HTMLSelectElement, form).value as T;
}

/** The difficulty that a form asks for, if any. */
export function difficultyIn(form: ParentNode): number | undefined {
  const field = input(form, "difficulty");
  return field.value && field.validity.valid ? field.valueAsNumber : undefined;
}

export function sizeIn(form: ParentNode): { rows: number; cols: number } {
  return { rows: input(form, "rows").valueAsNumber, cols: input(form, "cols").valueAsNumber };
}

/** Adds a view's markup, which is the page's own and never a user's, and gives its root. */
export function mount(html: string, parent = element("main")): HTMLElement {
  parent.insertAdjacentHTML("beforeend", html);
  const view = parent.lastElementChild as HTMLElement;
  const { min, max } = DIFFICULTIES;
  for (const field of view.querySelectorAll("[name=difficulty]"))
    Object.assign(field, { min, max, step: 0.1, placeholder: `${min}–${max}` });
  return view;
}

let parsed: DocumentFragment | undefined;

/** One of templates.html, or else one in a view's own markup. */
export function fromTemplate(name: string): DocumentFragment {
  parsed ??= Object.assign(document.createElement("template"), { innerHTML: templates }).content;
  const selector = `#${name}-template`;
  const within = parsed.querySelector(selector) ? parsed : document;
  return document.importNode(find(selector, HTMLTemplateElement, within).content, true);
}

/** Puts a copy of the template `name` at the start of `host`. */
export function stamp(host: HTMLElement, name: string): void {
  host.prepend(fromTemplate(name));
}

/** Leaves the same text alone, since a screen reader would say it again. */
export function write(selector: string, text: string, within?: ParentNode): void {
  const target = element(selector, within);
  if (target.textContent !== text) target.textContent = text;
}

let reflected = new WeakMap<Element, string>();

/** Shows a document's value in a field. While that value stays the same, so does whatever is half typed there. */
export function reflect(field: HTMLInputElement | HTMLSelectElement, value: string | number): void {
  const differs = field.value !== String(value) || field.validity.badInput;
  if (reflected.get(field) !== String(value) && differs) field.value = String(value);
  reflected.set(field, String(value));
}

export function forgetReflections(): void {
  reflected = new WeakMap();
}

export function isTyping({ target }: Event): boolean {
  const fields = "textarea, input:not([type=radio], [type=checkbox], [type=range])";
  return target instanceof Element && target.matches(fields);
}

export function created<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, textContent: string) {
  return Object.assign(document.createElement(tag), { textContent });
}

export function addButton(host: HTMLElement, label: string): HTMLButtonElement {
  return host.appendChild(Object.assign(created("button", label), { type: "button" }));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
