// Loads the library and the shelf, and joins the views to them and to the address bar.

import { Instance } from "ninefold/binding";
import { Desk, placeOf } from "./desk";
import { element, stamp, write } from "./dom";
import { Modules } from "./engine/modules";
import { acceptFiles } from "./files";
import { Inbox } from "./inbox";
import { Importer } from "./make/import";
import { MakeView } from "./make/view";
import { MinesView } from "./mines/view";
import { complain, messageOf, tell } from "./notice";
import { offerInstalling } from "./offline/install";
import { OpenView } from "./open/view";
import { migrate } from "./play/migrate";
import { PlayView } from "./play/view";
import { printOnly } from "./share";
import { Shelf } from "./shelf/shelf";
import { ShelfView } from "./shelf/view";
import { startTheme } from "./theme";

const TROUBLES = {
  full: "Not saved: this browser's storage is full. Delete something from the Shelf and empty its bin, or back it up there.",
  refused: "Not saved: this browser refuses storage. To keep your work, back it up from the Shelf.",
};

function reportOn(shelf: Shelf): void {
  const report = () => {
    element("#trouble").hidden = !shelf.trouble;
    write("#trouble", shelf.trouble ? TROUBLES[shelf.trouble] : "");
  };
  report();
  shelf.addEventListener("change", report);
  shelf.addEventListener("fork", () => tell("Two windows changed one document at once. The Shelf has both."));
}

async function start(): Promise<void> {
  const [modules, shelf] = await Promise.all([Modules.load(), Shelf.open()]);
  const desk = new Desk(modules, await Instance.start(modules.core), shelf);
  const importer = new Importer(desk);
  const inbox = new Inbox(desk, importer);
  const receive = (file: File) => inbox.receive(file);

  desk.add(new OpenView(desk, receive));
  desk.add(new PlayView(desk, importer));
  desk.add(new MinesView(desk));
  desk.add(new MakeView(desk, receive));

  migrate(desk);
  desk.begin(new ShelfView(desk, receive));
  reportOn(shelf);
  acceptFiles(receive);
  printOnly(() => desk.printed(), modules);

  const route = async () => {
    const { hash } = location;
    if (hash && !placeOf(hash)) await inbox.follow(hash);
    desk.resume(placeOf(location.hash) ?? "play");
  };
  addEventListener("popstate", route);
  await route();
  offerInstalling();
}

stamp(document.body, "sprites");
startTheme();
start()
  .catch((error) => complain(`The page cannot start: ${messageOf(error)}`))
  .finally(() => element("#loading").remove());
