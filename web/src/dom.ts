// Typed access to the elements of index.html. Text reaches the page only through `textContent` and `value`.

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

export function sizeIn(form: ParentNode): { rows: number; cols: number } {
  return { rows: input(form, "rows").valueAsNumber, cols: input(form, "cols").valueAsNumber };
}

/** Puts a copy of the template `name` at the start of `host`. */
export function stamp(host: HTMLElement, name: string): void {
  host.prepend(find(`#${name}-template`, HTMLTemplateElement).content.cloneNode(true));
}

export function addButton(host: HTMLElement, label: string): HTMLButtonElement {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = label;
  return host.appendChild(button);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
