import assert from "node:assert/strict";
import { test } from "node:test";
import { Doc } from "../src/shelf/doc";
import { Chance } from "./chance";

function anyValue(chance: Chance, depth: number): unknown {
  const some = <T>(make: () => T) => Array.from({ length: chance.below(4) }, make);
  const inner = () => anyValue(chance, depth - 1);
  return chance.pick([
    () => chance.pick([null, true, 0, 1]),
    () => some(() => chance.pick(["a", "b", "😀", "😁"])).join(""),
    ...(depth > 0
      ? [() => some(inner), () => Object.fromEntries(some(() => [chance.pick([..."x01"]), inner()]))]
      : []),
  ])();
}

test("a document's history, through JSON, is that of a list of whole states", () => {
  const chance = new Chance(1);
  const first = { title: "", value: null as unknown };
  const doc = new Doc(
    { key: "", id: "", kind: "", changed: 0, state: first, done: [], undone: [] },
    () => {},
  );
  let [states, at] = [[first], 0];
  for (let step = 0; step < 2000; step++) {
    const action = chance.pick(["edit", "undo", "redo"] as const);
    if (action === "edit") {
      const state = { title: String(step), value: anyValue(chance, 3) };
      doc.edit(state);
      states = [...states.slice(0, ++at), state];
    } else {
      doc.travel(action);
      at = Math.max(0, Math.min(states.length - 1, at + (action === "undo" ? -1 : 1)));
    }
    doc.follow(JSON.parse(JSON.stringify(doc.version)));
    assert.deepEqual(
      [doc.state, doc.can("undo"), doc.can("redo")],
      [states[at], at > 0, at < states.length - 1],
    );
  }
});
