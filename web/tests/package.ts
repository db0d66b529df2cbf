// The package, in Node and in a browser, beside the command.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import type { GridRecord } from "ninefold/types";
import type { Page } from "playwright-core";
import { build, createServer } from "vite";
import { imported, PROJECT, serve, TARBALL } from "./installed";
import { BOARD } from "./minefield";
import { browse, command, fixture, hosts, SITE, shown } from "./site";
import { press, SMALL } from "./user";

const ninefold = await imported<typeof import("ninefold/index")>("ninefold");
const pictures = await imported<typeof import("ninefold/pictures")>("ninefold/pictures");

function answerOf(call: string, record?: object): GridRecord {
  return JSON.parse(command([...call.split(" "), "--to", "json"], JSON.stringify(record) ?? "").stdout);
}

const POSITION: GridRecord = {
  id: 7,
  rules: "mines",
  clues: ["1..", "...", "..2"],
  marks: [".??", "?X?", "??."],
  mines: 2,
};
const DEALT = ninefold.generateBoard({ preset: "intermediate", deal: "safe", seed: 3 });
const PLAYED = {
  ...BOARD,
  clicks: [
    [2, 2],
    [0, 0],
  ],
} as unknown as GridRecord;

test("the package's answers are the command's JSON", () => {
  const [puzzle, impossible] = [
    answerOf("generate puzzle --size 9x7 --level expert --seed 1"),
    { ...SMALL, clues: ["40"] },
  ];
  const answers: [unknown, string, object?][] = [
    [
      ninefold.generatePuzzle({ size: [7, 9], level: "expert", seed: 1 }),
      "generate puzzle --size 9x7 --level expert --seed 1",
    ],
    [
      ninefold.generateBoard({ preset: "expert", seed: 2n ** 64n - 1n }),
      `generate board --preset expert --seed ${2n ** 64n - 1n}`,
    ],
    [ninefold.solve(puzzle), "solve", puzzle],
    [ninefold.solve(impossible), "solve", impossible],
    [
      ninefold.solve({ clues: ["1.."] }, { rules: "mines", forced: true }),
      "solve --rules mines --forced",
      { clues: ["1.."] },
    ],
    [ninefold.explain(puzzle), "explain", puzzle],
    [ninefold.explain(DEALT, { grade: true }), "explain --grade", DEALT],
    [ninefold.hint(POSITION, { safe: true }), "explain --next --safe", POSITION],
    [ninefold.odds(POSITION, { exact: true, trust_flags: true }), "odds --exact --trust-flags", POSITION],
    [ninefold.guess(POSITION), "guess", POSITION],
    [ninefold.autoplay(DEALT), "autoplay", DEALT],
    [ninefold.review(PLAYED), "review", PLAYED],
    [ninefold.summarise([{ id: "a", ...PLAYED }]), "review --summary", { id: "a", ...PLAYED }],
    [
      ninefold.count(["X..", "..X"], { rules: "mosaic" }),
      "count --rules mosaic",
      { solution: ["X..", "..X"] },
    ],
    [ninefold.read(readFileSync("../examples/game.mine"))[0], "convert ../examples/game.mine"],
    [ninefold.read(fixture("link-v1.txt").replace(/^/, SITE))[0], `convert ${SITE}${fixture("link-v1.txt")}`],
    [
      pictures.read(readFileSync("../examples/screenshot.png"), { on_note() {} })[0],
      "convert ../examples/screenshot.png",
    ],
  ];
  for (const [answer, call, record] of answers) assert.deepEqual(answer, answerOf(call, record), call);
  const written = (...flags: string[]) => command(["convert", ...flags], JSON.stringify(SMALL)).stdout;
  assert.equal(ninefold.write(SMALL, "link", { site: SITE }), written("--to", "link", "--site", SITE));
  assert.equal(
    pictures.svg(SMALL, { title: "<b>", solution: true }),
    written("--to", "svg", "--title", "<b>", "--solution"),
  );
  assert.deepEqual(ninefold.read(ninefold.write({ solution: ["X.."] }, "mbf"))[0]?.solution, ["X.."]);
  const picture = pictures.sample(readFileSync("../examples/cat.png"), { size: 12 });
  assert.deepEqual(
    ninefold.generatePuzzle({ picture, seed: 1 }),
    answerOf("generate puzzle --picture ../examples/cat.png --size 12 --seed 1"),
  );
  assert.deepEqual(pictures.read(pictures.png(SMALL), { on_note() {} })[0]?.clues, SMALL.clues);
  for (const file of [pictures.pdf(SMALL), pictures.book([SMALL], { sheet: true })])
    assert.match(Buffer.from(file).toString("latin1"), /^%PDF.*%%EOF\s*$/s);
});

test("bad input throws its kind and its place, and the module goes on", () => {
  const loop: Record<string, unknown> = {};
  loop.clues = loop;
  const faults: [() => unknown, object][] = [
    [
      () => ninefold.solve({ rules: "mosaic", clues: ["1..", ".z."] }),
      { kind: "malformed", cell: [1, 1], message: /^`clues` at r2c2/ },
    ],
    [() => ninefold.solve({ rules: "mosaic", clues: ["1..", ".."] }), { kind: "malformed", cell: [1, 2] }],
    [() => ninefold.solve({ clues: ["1."] }), { kind: "rules-unknown" }],
    [() => ninefold.read("2 2\n*.\n.\n0 0\n", { format: "uva" }), { kind: "malformed", line: 3, column: 2 }],
    [
      () => ninefold.read(readFileSync("../examples/cat.png")),
      { kind: "binary", message: /ninefold\/pictures/ },
    ],
    [() => ninefold.odds(POSITION, { exct: true } as object), { kind: "invalid", message: /exct/ }],
    [() => ninefold.generateBoard({ seed: 0.5 }), { kind: "invalid" }],
    [() => ninefold.generatePuzzle({ size: [1e5, 1e5] }), { kind: "too-large" }],
    [() => new ninefold.Game(["X."]).open(3, 0), { kind: "invalid", cell: [3, 0] }],
    ...[null, undefined, 5, loop].map((odd): [() => unknown, object] => [
      () => ninefold.solve(odd as never),
      { kind: "invalid" },
    ]),
  ];
  for (const [call, expected] of faults) {
    assert.throws(call, { name: "NinefoldError", ...expected }, String(call));
    assert.equal(ninefold.solve(SMALL).verdict, "unique");
  }
});

test("work stops at a limit of time or of memory", () => {
  const lattice = Array.from({ length: 41 }, (_, row) => (row % 2 ? `${".3".repeat(20)}.` : ".".repeat(41)));
  const wide: GridRecord = { rules: "mines", clues: lattice, mines: 600 };
  assert.equal(ninefold.odds(wide, { memory_limit: 1 }).shortfall, "out-of-memory");
  assert.equal(ninefold.odds(wide, { time_limit: 0.01 }).shortfall, "stopped");
  assert.throws(() => ninefold.generatePuzzle({ size: 300, level: "expert", time_limit: 0.01 }), {
    kind: "stopped",
  });
});

test("the manual's example gives what its comments say", async () => {
  const code = /```js\n(.*?)```/s.exec(readFileSync("../docs/javascript.md", "utf8"))?.[1] ?? assert.fail();
  const checked = code.replace(/^(.*); \/\/ (["[].*)$/gm, "assert.deepEqual($1, $2);");
  assert.notEqual(checked, code);
  writeFileSync(join(PROJECT, "manual.js"), `import assert from "node:assert/strict";${checked}`);
  await import(pathToFileURL(join(PROJECT, "manual.js")).href);
});

test("two games go on side by side, and each undoes its own moves", () => {
  const [game, other] = [new ninefold.Game(["..X.", "...."], { start: [0, 0] }), new ninefold.Game(DEALT)];
  assert.deepEqual([game.open(0, 2), game.status, game.cells], [[[0, 2]], "lost", ["01!.", "01.."]]);
  assert.deepEqual(ninefold.odds(other), answerOf("odds", { ...other.position }));
  assert.deepEqual([game.undo(), game.undo(), other.undo()], [true, false, false]);
  assert.deepEqual([game.flag([0, 2]), game.minesLeft, game.chord(1, 1)], [true, 0, [[1, 2]]]);
  game.chord(1, 2);
  assert.deepEqual([game.status, ninefold.review(game)], ["won", answerOf("review", game)]);
});

test("the tarball passes the checkers, and its types suit a strict program", async () => {
  writeFileSync(
    join(PROJECT, "typed.ts"),
    `import { Game, generateBoard, odds } from "ninefold";
     import "ninefold/element";
     export const chance: number | null | undefined = odds(new Game(generateBoard())).odds?.[0]?.[0];
     document.createElement("ninefold-puzzle").puzzle = "";
     // @ts-expect-error
     generateBoard({ preset: "huge" });`,
  );
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(program, args, { cwd: PROJECT }).catch((error) =>
      assert.fail(error.stdout + error.stderr),
    );
  await run("publint", "--strict", TARBALL);
  await run("attw", "--profile", "esm-only", TARBALL);
  await run("tsc", "--noEmit", "--strict", "--module", "nodenext", "typed.ts");
});

const EXAMPLE = readFileSync("../examples/minesweeper.html", "utf8");

async function followHint(page: Page): Promise<void> {
  await press(page, "Hint");
  await page.locator("#board .safe").click();
}

browse("with no bundler, hints win the example game, and no picture is loaded", async (page) => {
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  serve("", EXAMPLE.replace('"beginner" }', '"beginner", seed: 1 }'));
  await page.goto(SITE);
  await shown(page, "#words", "10 to flag");
  while ((await page.locator("#words").innerText()) !== "You won.") await followHint(page);
  assert.deepEqual(
    asked.filter((address) => address.includes("pictures")),
    [],
  );
});

browse("Vite serves and builds the example, with every part of the package", async (page) => {
  const more = `<ninefold-puzzle>${JSON.stringify(SMALL)}</ninefold-puzzle>
    <script type="module">
      import "ninefold/element";
      import { svg } from "ninefold/pictures";
      document.title = svg(["X."]).slice(0, 4);
    </script>`;
  writeFileSync(join(PROJECT, "index.html"), EXAMPLE.replace(/<script type="importmap">.*/, more));
  const works = async (address: string) => {
    await page.goto(address);
    await shown(page, "#words", "10 to flag");
    await shown(page, ".player", "12 cells to go");
    await page.waitForFunction(() => document.title.startsWith("<"));
  };
  const config = { root: PROJECT, logLevel: "error" } as const;
  const server = await (await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } })).listen();
  try {
    hosts.push(...(server.resolvedUrls?.local ?? []));
    await works(server.resolvedUrls?.local[0] ?? assert.fail());
    await page.goto("about:blank");
  } finally {
    await server.close();
  }
  await build({ ...config, base: "./" });
  serve("dist");
  await works(SITE);
});
