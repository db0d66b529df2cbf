// Files and text on their way into and out of the page.

import { attempt, tell } from "./notice";

const LARGEST_FILE = 256 * 2 ** 20;

export type Receiver = (file: File) => unknown;

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LARGEST_FILE) {
    throw new Error("the file is past the page's limit of 256 MiB; the ninefold command reads larger ones");
  }
  return new Uint8Array(await file.arrayBuffer());
}

export function chooseFile(receive: Receiver): void {
  const picker = document.createElement("input");
  picker.type = "file";
  picker.addEventListener("change", () => deliver(picker.files, receive));
  picker.click();
}

function deliver(files: FileList | null | undefined, receive: Receiver): void {
  const file = files?.[0];
  if (!file) return;
  if (files.length > 1) tell("Only the first file was opened.");
  void attempt(() => receive(file));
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
    deliver(event.dataTransfer?.files, receive);
  });
  addEventListener("paste", (event) => {
    // Cells copied from a spreadsheet come with a picture of themselves, so text goes first.
    const text = event.clipboardData?.getData("text/plain");
    if (!text) return deliver(event.clipboardData?.files, receive);
    if (event.target instanceof Element && event.target.matches("input, textarea")) return;
    void attempt(() => receive(new File([text], "")));
  });
}

export function download(name: string, type: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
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
