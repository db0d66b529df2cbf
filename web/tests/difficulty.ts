import assert from "node:assert/strict";
import { command, shown, visit } from "./site";
import { downloaded, fill, inspect, marks, play, press, reload } from "./user";

visit("Play makes the command's puzzle of a difficulty, or the nearest", "#play", async (page) => {
  await fill(page, { Difficulty: "4.5", Width: "9", Height: "8", Seed: "5" });
  await press(page, "Generate");
  const made = JSON.parse(command("generate puzzle --difficulty 4.5 --size 9x8 --seed 5".split(" ")).stdout);
  await shown(page, "#play-detail", `${made.level} · difficulty ${made.difficulty.toFixed(1)} · seed 5`);
  assert.deepEqual(JSON.parse(await downloaded(page, "Download JSON")).clues, made.clues);

  await fill(page, { Difficulty: "10", Width: "2", Height: "2" });
  await press(page, "Generate");
  await shown(page, "#notice", "the nearest found is");
  await shown(page, "#play-detail", "2×2");
});

visit("Make keeps a difficulty, and meets it", "#make", async (page) => {
  await press(page, "Try an example");
  await shown(page, "#make-sampling");
  await fill(page, { Difficulty: "3" });
  await reload(page);
  await press(page, "Make the puzzle");
  const found = /difficulty ([\d.]+)/.exec(await shown(page, "#make-detail", "difficulty"))?.[1];
  const grade = JSON.parse(command(["explain", "--grade"], await downloaded(page, "Download JSON")).stdout);
  assert.ok(grade.difficulty === Number(found) && Math.abs(grade.difficulty - 3) <= 0.5);
});

visit("a case argument is followed on the grid a line at a time, and back", "#play", async (page) => {
  await play(page, { rules: "mines", clues: ["1.1", "...", ".1."] });
  const before = await marks(page);
  await press(page, "Hint");
  await press(page, "Show why");
  await shown(page, "#play-advice", "line 1 of 5");
  assert.match(await inspect(page, [1, 0]), /to be filled/);
  for (const _ of [2, 3, 4]) await press(page, "Next line");
  await shown(page, "#play-lines li:last-child", "But now the 1 at r1c3");
  assert.match(await inspect(page, [0, 2]), /broken/);
  assert.match(await inspect(page, [1, 2]), /to be empty/);

  await press(page, "Suppose r2c1 is a mine.");
  assert.equal(await inspect(page, [1, 2]), "undecided");
  for (const _ of [2, 3, 4, 5]) await press(page, "Next line");
  assert.match(await inspect(page, [1, 0]), /to be empty/);
  assert.equal(await inspect(page, [1, 2]), "undecided");
  assert.deepEqual(await marks(page), before);
  await press(page, "Do it");
  assert.equal((await marks(page))[1], ".??");
});
