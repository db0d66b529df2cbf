// in_node.mjs POSITIONS PACKAGE PEER: the best processor time of each over the positions, in seconds, as JSON.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [file, ownModule, peerModule] = process.argv.slice(2);
const known = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
const positions = known.map(({ expect, ...position }) => position);
const ninefold = await import(pathToFileURL(ownModule).href);
// The peer imports a clock and random numbers, which its odds do not use.
const unused = new Proxy({}, { get: () => new Proxy({}, { get: () => assert.fail }) });
const peer = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(peerModule)), unused).exports;

const UNDECIDED = 10;
const boards = positions.map(({ clues }) => Array.from(clues.join(""), (clue) => (clue === "." ? UNDECIDED : +clue)));
const calls = {
  ours: (index) => ninefold.odds(positions[index]).odds,
  theirs(index) {
    const start = peer.cells();
    new Int32Array(peer.memory.buffer, start).set(boards[index]);
    const odds = peer.odds(positions[index].mines);
    return new Float64Array(peer.memory.buffer, odds, boards[index].length);
  },
};

known.forEach(({ expect }, index) => {
  const [ours, theirs] = [calls.ours(index).flat(), calls.theirs(index)];
  expect.odds.flat().forEach((chance, cell) => {
    assert.ok(Math.abs(ours[cell] - chance) < 1e-9, `our odds of position ${index + 1}`);
    assert.ok(boards[index][cell] !== UNDECIDED || Math.abs(theirs[cell] - chance) < 1e-3, `theirs of ${index + 1}`);
  });
});

const best = { ours: Infinity, theirs: Infinity };
for (let round = 0; round < 50; round++) {
  for (const [name, call] of Object.entries(calls)) {
    const start = process.cpuUsage();
    positions.forEach((_, index) => call(index));
    const { user, system } = process.cpuUsage(start);
    best[name] = Math.min(best[name], (user + system) / 1e6);
  }
}
console.log(JSON.stringify({ ...best, positions: positions.length }));
