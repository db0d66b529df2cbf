// Debian's Firefox and WebKit, which Playwright cannot drive. Each speaks its own form of WebDriver.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

export interface Driver {
  goto(url: string): Promise<unknown>;
  /** The value of a JavaScript expression, which must suit JSON. */
  evaluate(expression: string): Promise<unknown>;
  /** Takes WebDriver's list of input sources. */
  perform(actions: object[]): Promise<unknown>;
}

/** Asks again until `probe` gives something, and fails with its last error if it never does. */
export async function eventually<T>(probe: () => Promise<T>, what: string): Promise<NonNullable<T>> {
  let cause: unknown;
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await pause(150)) {
    try {
      const found = await probe();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`gave up waiting for ${what}`, { cause });
}

/** A home folder, and the means to start programs in it. All of them end with the test. */
function sandbox(test: TestContext) {
  const home = mkdtempSync(join(tmpdir(), "ninefold-"));
  const started: ChildProcess[] = [];
  test.after(async () => {
    for (const child of started.reverse()) {
      if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) continue;
      process.kill(-child.pid);
      await once(child, "exit");
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  const start = async (program: string, args: string[], env: Record<string, string> = {}) => {
    const child = spawn(program, args, {
      env: { PATH: process.env.PATH, HOME: home, ...env },
      detached: true,
    });
    started.push(child);
    let said = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (said += text));
    await once(child, "spawn");
    return (pattern: RegExp) => eventually(async () => pattern.exec(said)?.[1], `${program} to start`);
  };
  return { home, start };
}

export async function firefox(test: TestContext): Promise<Driver> {
  const { home, start } = sandbox(test);
  // Firefox's own services are left with nowhere to connect to; the site is on loopback, which needs no name.
  writeFileSync(join(home, "user.js"), 'user_pref("network.dns.disabled", true);\n');
  const args = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0"];
  const said = await start(process.env.FIREFOX ?? "firefox-esr", args);
  const socket = new WebSocket(`${await said(/BiDi listening on (ws:\S+)\s/)}/session`);
  await once(socket, "open");
  const replies = new EventTarget();
  socket.onmessage = ({ data }) =>
    replies.dispatchEvent(new MessageEvent(String(JSON.parse(data).id), { data }));
  let id = 0;
  const send = async (method: string, params: object) => {
    socket.send(JSON.stringify({ id: ++id, method, params }));
    const reply = JSON.parse((await once(replies, String(id)))[0].data);
    if (reply.error || reply.result.type === "exception") throw new Error(JSON.stringify(reply));
    return reply.result;
  };
  await send("session.new", { capabilities: {} });
  const [{ context }] = (await send("browsingContext.getTree", {})).contexts;
  return {
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(expression) {
      const asked = {
        expression: `JSON.stringify((${expression}) ?? null)`,
        target: { context },
        awaitPromise: false,
      };
      return JSON.parse((await send("script.evaluate", asked)).result.value);
    },
    perform: (actions) => send("input.performActions", { context, actions }),
  };
}

export async function webkit(test: TestContext): Promise<Driver> {
  const { start } = sandbox(test);
  const display = await (await start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24"]))(
    /^(\d+)\n/m,
  );
  const port = await freePort();
  await start("WebKitWebDriver", [`--port=${port}`], {
    DISPLAY: `:${display}`,
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  });
  const send = async (path: string, body: object) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  };
  await eventually(() => fetch(`http://127.0.0.1:${port}/status`), "WebKit's driver");
  const { sessionId } = await send("", { capabilities: {} });
  return {
    goto: (url) => send(`/${sessionId}/url`, { url }),
    evaluate: (expression) =>
      send(`/${sessionId}/execute/sync`, { script: `return ${expression}`, args: [] }),
    perform: (actions) => send(`/${sessionId}/actions`, { actions }),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
