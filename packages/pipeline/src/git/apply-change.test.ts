import { expect, test } from "vitest";
import { scratch } from "../../test/git/scratch.js";

const TASK = "- [ ] Add a\n- [ ] Add b";
const MARKED = "- [ ] Add a\n- [x] Add b\n";

/** A run of a committed checklist, and a change that is not in its worktree. */
async function offered(edit: string) {
  const place = scratch();
  place.repo.write({ "TODO.md": `${TASK}\n` });
  place.repo.sh("git add -A; git commit -qm Plan");
  const run = await place.opened({
    task: TASK,
    checklist: [{ title: "Add a" }, { title: "Add b" }],
    source: { format: "checklist", path: "TODO.md", context: "", tick: "commit" },
  });
  run.work.sh(edit);
  const { commit } = await run.save();
  await run.git.restore(run.start);
  const change = { type: "ApplyChange", commit, reverse: false, checkpoint: run.start } as const;
  return { ...place, ...run, change };
}

test("an item is marked after its change, and both checkpoints outlive git gc", async () => {
  const { git, repo, work, change, step, save } = await offered("echo b > b.txt");
  const onto = await save(await step({ "c.txt": "c\n" }));

  const { checkpoint, marked } = await git.apply({ ...change, checkpoint: onto }, 2);

  repo.sh("git reflog expire --expire=now --all; git gc -q --prune=now");
  expect(repo.git("diff", "--name-only", onto.head, checkpoint.commit)).toBe("b.txt");
  expect(repo.git("diff", "--name-only", checkpoint.commit, marked?.commit ?? "")).toBe("TODO.md");
  expect(repo.git("show", `${marked?.tree}:TODO.md`)).toBe(MARKED.trimEnd());
  expect(work.sh("cat TODO.md b.txt")).toBe(`${MARKED}b`);
  expect(await save(onto.head)).toMatchObject({ tree: marked?.tree });
});

test("a change with a conflict leaves its item open", async () => {
  const { git, work, change, step, save } = await offered("echo b > b.txt");
  const onto = await save(await step({ "b.txt": "other\n" }));

  const { conflicts, marked } = await git.apply({ ...change, checkpoint: onto }, 2);

  expect({ conflicts, marked }).toEqual({ conflicts: ["b.txt"], marked: undefined });
  expect(work.sh("cat TODO.md")).toBe(TASK);
});

test("a change that removes the task file has nothing to mark", async () => {
  const { git, change } = await offered("rm TODO.md");
  const { checkpoint, marked } = await git.apply(change, 2);
  expect(marked).toEqual(checkpoint);
});
