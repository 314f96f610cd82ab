import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { wholeRun } from "../whole-run.js";

const IGNORED = { ".gitignore": ".env\ndeps/\nout/\n" };
const INSTALL = 'mkdir -p deps out && echo >> "$HOME/installs" && touch deps/lib out/cache';
const countOf = (path: string) => readFileSync(path, "utf8").length;

it.each(["develop", "review"])(
  "copy and set-up are done again after git clean in a %s call",
  async (cleaner) => {
    const { run, repo, work, root, roles } = wholeRun(({ role, step }) => {
      if (role === cleaner && step?.number === 1) work.sh("git clean -fdxq");
      return undefined;
    }, IGNORED);
    repo.sh("echo A=1 > .env");
    const checks = [{ run: "test -e .env && test -e deps/lib" }];
    const view = await run({ task: "- [ ] One\n- [ ] Two", setup: [INSTALL], copy: [".env"], checks });
    expect([view.status, view.counts.done]).toEqual(["COMPLETED", 2]);
    expect(roles()).not.toContain("fix");
    // The third is on the clean checkout.
    expect(countOf(join(root, "installs"))).toBe(3);
  },
);

it("a service that set-up starts lives while the run is driven, and starts again on a resume", async () => {
  const { run, pipeline, root, roles } = wholeRun();
  const pid = () => Number(readFileSync(join(root, "pid"), "utf8"));
  const hasEnded = () => vi.waitFor(() => expect(() => process.kill(pid(), 0)).toThrow(), 30_000);
  const setup = ['sleep 300 & echo $! > "$HOME/pid"; echo >> "$HOME/starts"'];
  const first = await run({
    task: "- [ ] One",
    setup,
    checks: [{ run: 'kill -0 "$(cat "$HOME/pid")"' }],
    budget: { maxCostUsd: 0.001 },
  });
  expect([first.status, first.warnings]).toEqual(["PAUSED", []]);
  await hasEnded();
  expect((await pipeline.drive("run", { budget: { maxCostUsd: null } })).status).toBe("COMPLETED");
  expect(roles()).not.toContain("fix");
  // At the start, at the resume and on the clean checkout.
  expect(countOf(join(root, "starts"))).toBe(3);
  await hasEnded();
});

it("a reload mends a run that failed in set-up, and replaces a copied file", async () => {
  const { run, pipeline, repo, work } = wholeRun(undefined, IGNORED);
  repo.sh("echo wrong > .env");
  const setup = ["grep right .env"];
  expect((await run({ task: "- [ ] One", setup })).reason).toContain("--reload");
  expect((await pipeline.drive("run", { reload: { copy: [".env"] } })).status).toBe("FAILED");
  repo.sh("echo right > .env");
  expect((await pipeline.drive("run", { reload: {} })).status).toBe("COMPLETED");
  expect(work.sh("git ls-files")).not.toContain(".env");
});

it("a reloaded check gets its baseline on the last commit, so it holds back the work that breaks it", async () => {
  const { run, pipeline, roles, work, repo } = wholeRun(({ role, write }) => {
    if (role === "develop") write("bug", "");
    if (role === "fix") work.sh("rm bug");
    return undefined;
  });
  await run({ task: "- [ ] One", checks: [{ run: "true" }], budget: { maxCostUsd: 0.001 } });
  const reload = { checks: [{ run: "test ! -e bug" }, { run: "true" }] };
  const view = await pipeline.drive("run", { reload, budget: { maxCostUsd: null } });
  expect(view).toMatchObject({ status: "COMPLETED", commitCount: 1, checks: ["test ! -e bug", "true"] });
  expect(roles()).toEqual(["develop", "fix", "review"]);
  expect(repo.sh("git ls-tree --name-only correx/run")).not.toContain("bug");
});

it("a reload with a bad setting is refused, and logs nothing", async () => {
  const { create, pipeline } = wholeRun();
  await create();
  for (const reload of [{ setup: [" "] }, { copy: ["../x"] }])
    await expect(pipeline.drive("run", { reload })).rejects.toMatchObject({ code: "invalid_request" });
  expect((await pipeline.view("run")).sequence).toBe(1);
});
