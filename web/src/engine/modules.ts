// The page's two WebAssembly modules. The one for pictures is larger than all the rest, and is fetched only for use.

import { Instance, type PictureQuestion, type Question } from "ninefold/binding";

const IS_ABOUT_PICTURES: Record<PictureQuestion, true> = {
  scan: true,
  screenshot: true,
  draw: true,
  legibility: true,
  load: true,
  sample: true,
  choices: true,
  book: true,
  wording: true,
};

/** web/build ends the name of each file as it ends this script's. */
function nameOf(stem: string, extension: string): string {
  return `${stem}${/-\d+\.(?=js$)/.exec(import.meta.url)}${extension}`;
}

async function fetched(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  // Streaming would need the server to know the type of a .wasm file, and not every one does.
  return response.arrayBuffer();
}

const PICTURES = nameOf("pictures", "wasm");

export class Modules {
  private picturesFile: ArrayBuffer | undefined;
  private picturesModule: Promise<WebAssembly.Module> | undefined;
  private drawing: Instance | undefined;

  private constructor(
    readonly core: WebAssembly.Module,
    readonly workerAddress: string,
  ) {
    void this.takeFromCopy();
    navigator.serviceWorker?.addEventListener("controllerchange", () => this.takeFromCopy());
  }

  /** Fetches the worker's script at the start, since the server may have another release by the time one is needed. */
  static async load(): Promise<Modules> {
    const [script, code] = await Promise.all(
      [nameOf("worker", "js"), nameOf("ninefold", "wasm")].map(fetched),
    );
    const address = URL.createObjectURL(new Blob([script as ArrayBuffer], { type: "text/javascript" }));
    return new Modules(await WebAssembly.compile(code as ArrayBuffer), address);
  }

  async answering(question: Question): Promise<WebAssembly.Module> {
    if (!(question in IS_ABOUT_PICTURES)) return this.core;
    this.picturesModule ??= (async () =>
      WebAssembly.compile(this.picturesFile ?? (await fetched(PICTURES))))();
    return this.picturesModule.catch((cause) => {
      this.picturesModule = undefined;
      throw new Error("the part of the page for pictures could not be loaded; go online, and reload", {
        cause,
      });
    });
  }

  /** The pictures module on the page's own thread. */
  async pictures(): Promise<Instance> {
    this.drawing ??= await Instance.start(await this.answering("draw"));
    return this.drawing;
  }

  /** The same at once, which may block. The browser's own Print waits for nothing. */
  picturesNow(): Instance {
    this.drawing ??= new Instance(new WebAssembly.Module(this.picturesFile ?? fetchedNow(PICTURES)));
    return this.drawing;
  }

  /** The offline copy of this release goes when the next one comes, though this window may stay open. */
  private async takeFromCopy(): Promise<void> {
    const response = await globalThis.caches?.match(PICTURES, { ignoreVary: true }).catch(() => undefined);
    this.picturesFile ??= await response?.arrayBuffer();
  }
}

function fetchedNow(name: string): Uint8Array<ArrayBuffer> {
  const request = new XMLHttpRequest();
  request.open("GET", name, false);
  // A request that blocks can only give text. In this encoding, each character's low byte is the file's.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${name} gave status ${request.status}`);
  const text = request.responseText;
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}
