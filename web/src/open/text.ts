// The text area of Open. Typing changes the document, and a text that takes the place of a whole other starts a new one.

import type { Desk } from "../desk";
import { find } from "../dom";
import type { Receiver } from "../files";
import { fragmentOf } from "../link";
import { attempt, on } from "../notice";
import type { Doc } from "../shelf/doc";
import { type Input, inputOf, isEmpty, isShownInFile, shownSource, withSource } from "./input";
import { INPUT, LONGEST_SHOWN } from "./kind";

export function watchText(desk: Desk, current: () => Doc<Input> | undefined, receive: Receiver): void {
  const text = find("#open-text", HTMLTextAreaElement);
  let replacesAll = false;
  text.addEventListener("beforeinput", () => {
    replacesAll = text.selectionEnd - text.selectionStart >= text.value.trim().length;
  });
  on(text, "input", (event) => {
    const [doc, typed, { inputType }] = [current(), text.value, event as InputEvent];
    if (!doc) return;
    if (fragmentOf(typed)) {
      text.value = shownSource(doc.state).text;
      return receive(new File([typed], ""));
    }
    const top = text.getBoundingClientRect().top;
    const startsAnother =
      isShownInFile(doc.state) || (replacesAll && (!isEmpty(doc.state) || doc.can("redo")));
    // How the last text was read says nothing of the next.
    const change = typed === "" ? inputOf({}).source : { text: typed };
    if (!startsAnother) doc.edit(withSource(doc.state, change), inputType);
    else if (typed === "") desk.startDraft(INPUT, inputOf({}));
    else desk.start(INPUT, inputOf({ text: typed }));
    replacesAll = false;
    // On a phone the answer is above the text. It should be seen after a paste, but not get in the way of typing.
    if (inputType === "insertFromPaste") scrollTo(0, 0);
    else scrollBy(0, text.getBoundingClientRect().top - top);
  });
  text.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length <= LONGEST_SHOWN && !fragmentOf(pasted)) return;
    event.preventDefault();
    void attempt(() => receive(new File([pasted], "")));
  });
}
