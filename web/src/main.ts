// Loads the library, and joins the three tabs to the address bar and to each other.

import { element } from "./dom";
import { Instance } from "./engine/instance";
import { acceptFiles } from "./files";
import { recordIn } from "./link";
import { isForBrowser } from "./make/source";
import { MakeView } from "./make/view";
import { complain, dismiss, messageOf } from "./notice";
import { OpenView } from "./open/view";
import { titledFrom } from "./play/saved";
import { PlayView } from "./play/view";
import type { Titled } from "./puzzles";
import { startTheme } from "./theme";

const TABS = ["#open", "#play", "#make"];

function showTab(shown: string): void {
  for (const tab of TABS) {
    element(`${tab}-view`).hidden = tab !== shown;
    element(`nav [href="${tab}"]`).ariaCurrent = tab === shown ? "page" : null;
  }
}

function goTo(tab: string): void {
  if (location.hash !== tab) history.pushState(null, "", tab);
  showTab(tab);
}

async function start(): Promise<void> {
  const response = await fetch("ninefold.wasm");
  if (!response.ok) throw new Error(`ninefold.wasm gave status ${response.status}`);
  // Streaming would need the server to know the type of a .wasm file, and not every one does.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const library = await Instance.start(module);

  const play = (titled: Titled) => {
    playView.start(titled);
    goTo("#play");
  };
  const make = (picture: File) => {
    goTo("#make");
    return makeView.load(picture);
  };
  const playView = new PlayView(module, library);
  const makeView = new MakeView(module, library, play);
  const openView = new OpenView(module, { play, make });
  acceptFiles((file) => {
    if (location.hash === "#make" || isForBrowser(file)) return make(file);
    goTo("#open");
    return openView.openFile(file);
  });

  const route = async () => {
    const { hash } = location;
    if (TABS.includes(hash)) return showTab(hash);
    try {
      if (hash) playView.start(titledFrom(await recordIn(hash)));
    } catch (error) {
      complain(`This link cannot be opened: ${messageOf(error)}.`);
    }
    // A reload then continues the saved game.
    history.replaceState(null, "", "#play");
    showTab("#play");
  };
  addEventListener("hashchange", () => {
    dismiss();
    void route();
  });
  await route();
}

startTheme();
start()
  .catch((error) => complain(`The page cannot start: ${messageOf(error)}`))
  .finally(() => element("#loading").remove());
