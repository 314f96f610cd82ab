import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ISSUE_SAMPLE, TASK_SAMPLES } from "../../../../packages/pipeline/test/task-samples.js";
import { createSandbox, exited } from "../support/sandbox.js";
import { scriptedAgent } from "../support/scripted-agent.js";

const { beads, ...marked } = TASK_SAMPLES;

function setUp() {
  const sandbox = createSandbox();
  const agent = sandbox.agent();
  return {
    ...{ ...sandbox, agent },
    read: (path: string) => readFileSync(join(sandbox.repo, path), "utf8"),
    run: (id: string, path: string, ...flags: string[]) =>
      sandbox.correx(["run", "--file", path, "--id", id, "--agent", agent.spec, ...flags]),
  };
}

// Every other file is committed, so both ways of marking meet Markdown and JSON.
test.each(Object.entries(marked).map(([name, sample], index) => [name, index % 2 === 0, sample] as const))(
  "the %s file (committed: %s) is landed with its items marked, and a second run finds nothing to do",
  async (_, committed, { path, text, titles, plan, marked }) => {
    const { run, read, agent, commit, write, output, git } = setUp();
    (committed ? commit : write)(path, text);

    const first = await run("one", path, "--review", "end");
    expect(first).toMatchObject(exited(0, `\n${plan}\n`));
    expect(agent.roles()).toEqual([...titles.map(() => "develop"), "review"]);
    expect(agent.calls()[0].prompt).toContain(path);
    expect(read(path)).toBe(text);

    const landed = await output("land");
    expect(landed.includes(`${titles.length} items are marked as done in`)).toBe(!committed);
    expect(git("log", "--reverse", "--format=%s", `-${titles.length}`).split("\n")).toEqual(titles);
    expect(read(path)).toBe(marked);
    expect(await run("two", path)).toMatchObject(exited(2, "nothing to do"));
  },
);

test("beads issues are landed with the command that closes them, and then there is nothing to do", async () => {
  const { run, read, commit, write, output, json } = setUp();
  commit(beads.path, beads.text);
  expect(await run("one", beads.path)).toMatchObject(exited(0, beads.plan));
  expect((await json("status")).steps).toMatchObject([
    { sourceId: "shop-1.2", after: [], detail: expect.stringContaining("A code is unique.") },
    { sourceId: "shop-1.1" },
    { sourceId: "shop-2", after: expect.arrayContaining([1, 2]) },
  ]);
  expect(await output("land")).toContain("To close the finished issues: bd close shop-1.2 shop-1.1 shop-2");
  expect(read(beads.path)).toBe(beads.text);

  write(beads.path, beads.text.replace(/"(open|in_progress)"/g, '"closed"'));
  expect((await run("two", beads.path)).stderr).toContain("nothing to do");
});

test("the flags and settings choose the plan, the reviews, the model and the checks, and can leave the file alone", async () => {
  const { run, read, agent, commit, write, output, events, correx, root } = setUp();
  commit("issue.md", ISSUE_SAMPLE);
  write(
    "correx.toml",
    'review = "end"\ntick = false\n[[checks]]\nrun = "true"\npaths = ["docs/**"]\n[prompts]\nall = "Mind the gap."',
  );
  for (const [flag, words] of [
    ["--plan", "auto, items, agent"],
    ["--review", "each, end"],
  ])
    expect(await run("bad", "issue.md", flag, "never")).toMatchObject(exited(2, words));

  const reviewer = scriptedAgent(root);
  const { stderr } = await run(
    "items",
    "issue.md",
    "--plan",
    "items",
    "--model",
    "small",
    "--reviewer",
    reviewer.spec,
  );
  expect(stderr).toContain("Found a checklist: 1 step");
  const told = { prompt: expect.stringContaining("Mind the gap.") };
  expect(agent.calls()).toMatchObject([{ ...told, role: "develop", env: { CORREX_MODEL: "small" } }]);
  expect(reviewer.calls()).toMatchObject([{ ...told, role: "review", step: null }]);
  expect(reviewer.calls()[0].env).not.toHaveProperty("CORREX_MODEL");
  expect((await events("items"))[0].payload.spec.checks).toMatchObject([{ paths: ["docs/**"] }]);

  expect((await run("planned", "issue.md", "--review", "each")).stderr).toContain("Found an issue");
  expect(agent.roles().slice(1)).toEqual(["plan", "develop", "review"]);
  await output("land", "items");
  expect(read("issue.md")).toBe(ISSUE_SAMPLE);
  expect((await correx(["run", "issue.md"])).stderr).toContain("correx run --file issue.md");
});
