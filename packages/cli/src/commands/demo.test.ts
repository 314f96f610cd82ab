import { readdir } from "node:fs/promises";
import { expect, test } from "vitest";
import { desk } from "../../test/desk.js";

test("on a terminal the demo's story fits 80 columns", async () => {
  const { start } = await desk();
  const { code, out } = await start(["demo"], { terminal: true, env: { NO_COLOR: "1" } }).done;

  expect(code).toBe(0);
  expect(out).toMatch(
    /Commit held back[\s\S]*goes back[\s\S]*Looking up: output, step 2[\s\S]*export named 'words'[\s\S]*Committed/,
  );
  // A path is as long as the machine makes it, and must stay whole to be pasted.
  expect(out.split("\n").filter((line) => line.length > 80 && !/ \/|=\S*\//.test(line))).toEqual([]);
});

test("an interrupted demo leaves nothing behind", async () => {
  const { start, root } = await desk();
  const demo = start(["demo"]);
  demo.interrupt();

  expect((await demo.done).code).toBe(130);
  expect((await readdir(root)).filter((name) => name.startsWith("correx-demo"))).toEqual([]);
});
