import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { untilAborted, wholeRun } from "../../test/whole-run.js";

it("keeps and verifies what a person edits after pausing a review, and not what the reviewer left", async () => {
  const world = wholeRun((call) => {
    if (call.role !== "review" || world.calls.length > 2) return undefined;
    call.write("reviewer.txt", "Stray\n");
    void world.pipeline.pause("run");
    return untilAborted(call);
  });
  const { worktree } = await world.run({ task: "- [ ] One" });
  writeFileSync(join(worktree, "mine.txt"), "By hand\n");
  expect(await world.pipeline.drive("run")).toMatchObject({
    status: "COMPLETED",
    warnings: [expect.stringContaining("Undid changes to reviewer.txt")],
  });
  expect(world.git("diff", "--name-only", "main", "correx/run")).toBe("mine.txt\nstep-1.txt");
  expect(world.calls.at(-1)?.prompt).toContain("+By hand");
  expect(await world.pipeline.replay("run")).toMatchObject({ difference: null });
});

it("names the edits that it must undo after a review that broke off", async () => {
  const world = wholeRun(({ role }) => {
    if (role === "review" && world.calls.length === 2) throw new Error("The driver broke.");
    return undefined;
  });
  const { worktree, status } = await world.run({ task: "- [ ] One" });
  expect(status).toBe("FAILED");
  writeFileSync(join(worktree, "mine.txt"), "By hand\n");
  const { warnings } = await world.pipeline.drive("run");
  expect(world.git("diff", "--name-only", "main", "correx/run")).toBe("step-1.txt");
  const ref = /refs\/correx\/run\/undone\/\w+/.exec(warnings.join())?.[0];
  expect(world.git("show", `${ref}:mine.txt`)).toBe("By hand");
});
