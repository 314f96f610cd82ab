import { existsSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createPipeline } from "../../src/index.js";
import { wholeRun } from "../whole-run.js";

const NO_SPACE = 'case "$(pwd -P)" in *" "*) exit 1; esac';

it("a home with a space in its path keeps new worktrees elsewhere, and clean finds them", async () => {
  const machine = wholeRun();
  const home = join(machine.root, "Library/Application Support/correx");
  const pipeline = createPipeline({ ...machine, home });
  await machine.create({ task: "- [ ] One", checks: [{ run: NO_SPACE }] });
  const { status, worktree } = await pipeline.drive("run");
  expect([status, worktree]).toEqual(["COMPLETED", expect.not.stringContaining(" ")]);
  expect(machine.git("worktree", "list").split("\n")).toHaveLength(2);
  expect(realpathSync(join(home, "runs/run/worktree"))).toBe(worktree);
  expect([await pipeline.clean(), await pipeline.clean(), existsSync(worktree)]).toEqual([
    ["run"],
    [],
    false,
  ]);
});

it("a worktree that is in such a home already stays there", async () => {
  const machine = wholeRun();
  const home = join(machine.root, "Application Support");
  await machine.create({ task: "- [ ] One", setup: [`test -e ${machine.root}/ready`] });
  await createPipeline({ ...machine, home, env: { ...machine.env, HOME: undefined } }).drive("run");
  const worktree = join(home, "runs/run/worktree");
  writeFileSync(join(machine.root, "ready"), "");
  expect(await createPipeline({ ...machine, home }).drive("run")).toMatchObject({
    status: "COMPLETED",
    worktree,
  });
});
