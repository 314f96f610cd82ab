import { expect, test } from "vitest";
import { gitMachine } from "./machine.js";

const bin = process.env.NEW_GIT_BIN;
if (!bin) throw new Error("Set NEW_GIT_BIN to the bin folder of git 2.55 or later.");

test("in a reftable repository, a cherry-pick that the agent leaves does not give the commit its author", async () => {
  const { sh, create, pipeline } = gitMachine("git cherry-pick theirs || echo resolved > a.txt", { bin });
  sh(`git init -q --ref-format=reftable; echo one > a.txt; git add .; git commit -qm Begin
    git checkout -qb theirs; echo theirs > a.txt; git commit -qam Theirs --author 'Other <other@example.com>'
    git checkout -q main; echo two > a.txt; git commit -qam Second`);
  await create({ checks: [{ run: "true" }] });

  expect(await pipeline().drive("run")).toMatchObject({ status: "COMPLETED", warnings: [] });
  expect(sh("git log -1 --format='%an %s' correx/run; git show correx/run:a.txt")).toBe(
    "Person Work\nresolved",
  );
  await pipeline().clean({ forget: true });
  expect(sh("git for-each-ref refs/correx")).toBe("");
});

test("hooks in git's configuration run for the step's commit, and for none of Correx's own work", async () => {
  const { root, sh, create, pipeline } = gitMachine("echo work > b.txt", { bin });
  sh("git init -q; git commit -q --allow-empty -m Begin");
  for (const event of ["pre-commit", "post-index-change", "reference-transaction"]) {
    // A hook inherits the settings that git was given, and with them whether hooks were meant to be off.
    sh(`git config hook.on-${event}.event ${event}
      git config hook.on-${event}.command 'echo ${event} $(git config core.hooksPath) >> ${root}/ran; :'`);
  }
  await create();

  expect((await pipeline().drive("run")).status).toBe("COMPLETED");
  expect(sh("grep -c pre-commit ../ran; grep -c /dev/null ../ran || true")).toBe("1\n0");
});
