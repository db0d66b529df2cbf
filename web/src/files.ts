// Files and text on their way into and out of the page.

import { isTyping } from "./dom";
import { attempt, tell } from "./notice";
import type { StoredFile } from "./shelf/store";

const LARGEST_FILE = 256 * 2 ** 20;

export type Receiver = (file: File) => unknown;

export async function stored(file: File): Promise<StoredFile> {
  if (file.size === 0) throw new Error("the file is empty");
  if (file.size > LARGEST_FILE) {
    throw new Error("the file is past the page's limit of 256 MiB; the ninefold command reads larger ones");
  }
  return { name: file.name, type: file.type, bytes: await file.arrayBuffer() };
}

export function chooseFiles(receive: Receiver, fromCamera = false): void {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: !fromCamera });
  if (fromCamera) {
    picker.accept = "image/*";
    picker.setAttribute("capture", "environment");
  }
  picker.addEventListener("change", () => deliver(picker.files, receive));
  picker.click();
}

/** Each becomes a document, and the last stays open. */
async function deliver(files: FileList | null | undefined, receive: Receiver): Promise<void> {
  for (const file of [...(files ?? [])]) await attempt(() => receive(file));
}

/** Takes files dropped or pasted anywhere on the page, and text pasted outside a text field. */
export function acceptFiles(receive: Receiver): void {
  const outline = (shown: boolean) => document.body.classList.toggle("dropping", shown);
  const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;
  addEventListener("dragover", (event) => {
    outline(carriesFiles(event));
    if (carriesFiles(event)) event.preventDefault();
  });
  addEventListener("dragleave", () => outline(false));
  addEventListener("drop", (event) => {
    outline(false);
    if (carriesFiles(event)) event.preventDefault();
    void deliver(event.dataTransfer?.files, receive);
  });
  addEventListener("paste", (event) => {
    // Cells copied from a spreadsheet come with a picture of themselves, so text goes first.
    const text = event.clipboardData?.getData("text/plain");
    if (!text) return void deliver(event.clipboardData?.files, receive);
    if (isTyping(event)) return;
    void attempt(() => receive(new File([text], "")));
  });
}

export function download(
  title: string,
  extension: string,
  type: string,
  content: BlobPart | BlobPart[],
): void {
  const stem = (title.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "puzzle").slice(0, 60).toLowerCase();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content].flat(), { type }));
  link.download = `${stem}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(`${what} copied.`);
  } catch {
    prompt("The browser does not let this page use the clipboard. Copy it from here:", text);
  }
}
