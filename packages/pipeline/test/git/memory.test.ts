import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { renderReport } from "../../src/index.js";
import { wholeRun } from "../whole-run.js";

const NOISY_CHECK = `test ! -e bug || { seq 4000; echo "not ok 7 - totals add up"; seq 4000; exit 1; }`;

it("tells each agent what the run has found out, and reports it", async () => {
  let wholeOutput = "";
  const machine = wholeRun(({ role, step, write, cwd, prompt }) => {
    const nth = machine.calls.filter((call) => call.role === role).length;
    if (role === "plan")
      return { summary: "Store, then show.", steps: [{ title: "Store" }, { title: "Show", after: [1] }] };
    if (role === "develop" && nth === 1) return { status: "blocked", summary: "Which currency?" };
    if (role === "develop" && step?.number === 1) {
      write("store.js", "cents\n");
      write("bug", "");
      return { status: "completed", summary: "Stored cents.", learned: ["Run tests with -x."] };
    }
    if (role === "fix" && nth === 1) {
      wholeOutput = readFileSync(/whole output is in (.*)/.exec(prompt)?.[1] ?? "", "utf8");
      rmSync(join(cwd, "bug"));
      return { status: "completed", summary: "Rounded the total." };
    }
    if (role === "fix") return { status: "completed", summary: "The caller validates it." };
    if (role === "review" && nth === 1)
      return { summary: "No.", issues: [{ severity: "blocking", description: "No validation." }] };
    if (role === "review" && nth === 2)
      return { summary: "Yes.", issues: [{ severity: "minor", description: "A vague name." }] };
    return undefined;
  });
  const { pipeline, calls } = machine;
  expect((await machine.run({ checks: [{ run: NOISY_CHECK }] })).question).toBe("Which currency?");
  expect((await pipeline.drive("run", { answer: "Euros only." })).status).toBe("COMPLETED");

  const prompts = (role: string) => calls.filter((call) => call.role === role).map(({ prompt }) => prompt);
  const expectAll = (prompt: string | undefined, ...facts: string[]) =>
    expect(facts.filter((fact) => !prompt?.includes(fact))).toEqual([]);
  expectAll(prompts("fix")[0], "round 1 of 5", "totals add up\n", "Stored cents.", "store.js (+1 -0)");
  expect(wholeOutput.split("\n").length).toBeGreaterThan(8000);
  expectAll(prompts("fix")[1], "round 2 of 5", "Rounded the total.", "No validation.");
  expectAll(prompts("review")[1], "No validation.", "The caller validates it.");
  const known = ["Store, then show.", "Stored cents.", "Euros only.", "Run tests with -x.", "A vague name."];
  expectAll(prompts("develop")[2], ...known);
  expectAll(prompts("review")[3], "Review the whole branch", ...known);

  const report = await pipeline.report("run");
  expect(report.reviews?.map(({ held }) => held)).toEqual([true, false, false, false]);
  expect(report.minorIssues).toEqual([]);
  expectAll(renderReport(report), "Step 1: Which currency?", "Answer: Euros only.", "- Run tests with -x.");
});

it("gives an item of a list its own text, its heading and the text around the list, and no later item", async () => {
  const { run, calls } = wholeRun();
  const task = "Use tabs.\n\n## Basket\n\n- [ ] Add apples\n  Red ones.\n- [ ] Add pears\n\nShip by May.";
  await run({ task, prompts: { all: "Be brief.", review: "Be kind." } });
  for (const fact of ["Use tabs.", "Basket", "Add apples", "Red ones.", "Ship by May.", "Be brief."])
    expect(calls[0]?.prompt).toContain(fact);
  expect(calls[0]?.prompt).not.toContain("pears");
  expect(calls[1]?.prompt).toContain("Be brief.\n\nBe kind.");
});

it("runs a check with paths only for the steps that touch them, and at the finish", async () => {
  const files = ["docs/a.md", "src/deep/a.ts", "src/notes.md", "old/moved.txt"];
  const { run, root } = wholeRun(({ role, step, write }) => {
    if (role !== "develop") return undefined;
    write(files[(step?.number ?? 0) - 1] ?? "", "text\n");
    return { status: "completed", summary: "Done.", commit: { subject: "Work" } };
  });
  const check = { run: `git rev-list --count HEAD >> "$HOME/ran"`, paths: ["src", "!**/*.md"] };
  await run({ task: files.map((file) => `- [ ] ${file}`).join("\n"), checks: [check], cleanCheck: false });
  expect(readFileSync(join(root, "ran"), "utf8")).toBe("1\n2\n5\n");
});

it("takes a note and its withdrawal, and refuses those that nothing would act on", async () => {
  const { create, pipeline } = wholeRun();
  await create({ task: "- [ ] One" });
  const note = await pipeline.steer("run", "Use tabs", { step: 1 });
  expect(note).toMatchObject({ text: "Use tabs", state: "queued", step: 1 });
  expect((await pipeline.withdraw("run", note.id)).state).toBe("withdrawn");
  await expect(pipeline.withdraw("run", note.id)).rejects.toMatchObject({ code: "refused" });
  await expect(pipeline.steer("run", " ")).rejects.toMatchObject({ code: "invalid_request" });
  await expect(pipeline.steer("run", "x", { step: 2 })).rejects.toThrow("has no step 2");
  await pipeline.drive("run");
  await expect(pipeline.steer("run", "Late")).rejects.toMatchObject({ code: "run_finished" });
});
