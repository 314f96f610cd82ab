import { expect, it } from "vitest";
import { wholeRun } from "../../test/whole-run.js";

it("tells each step's history and files, and reads only the files that the run has saved", async () => {
  const world = wholeRun(({ role, step, write }) => {
    if (role === "develop" && step?.number === 1) write("broken.txt", "Broken\n");
    if (role === "fix") write("broken.txt", "Fixed\n");
    if (role !== "develop" || step?.number !== 2) return undefined;
    write("image.bin", "\0");
    return { status: "blocked", summary: "Which port?" };
  });
  const { id } = await world.run({
    task: "- [ ] One\n- [ ] Two",
    checks: [{ run: "! grep -s Broken broken.txt" }],
  });
  const { pipeline } = world;

  const [outside, first, second] = await pipeline.steps(id, { files: true });
  expect(outside).toMatchObject({ step: null, files: [] });
  expect(first).toMatchObject({
    step: 1,
    fixes: 1,
    files: expect.arrayContaining([{ path: "broken.txt", added: 1, removed: 0 }]),
  });
  expect(first.entries.map(({ kind }) => kind).join()).toMatch(/^work,(check,)+work,check,review,outcome$/);
  expect(first.entries[1]).toMatchObject({ text: expect.stringMatching(/failed\.$/), output: "Broken" });
  expect(second.files).toContainEqual({ path: "image.bin", added: null, removed: null });
  expect(second.entries[0]).toMatchObject({ kind: "question", text: expect.stringContaining("Which port?") });
  expect(await pipeline.steps(id, { step: 2 })).toEqual([{ ...second, files: undefined }]);
  const { costUsd, workingMs } = await pipeline.view(id);
  expect(outside.workingMs + first.workingMs + second.workingMs).toBe(workingMs);
  expect((outside.costUsd ?? 0) + (first.costUsd ?? 0) + (second.costUsd ?? 0)).toBeCloseTo(costUsd ?? 0);

  expect(await pipeline.file(id, "./broken.txt")).toBe("Fixed\n");
  expect(await pipeline.file(id, ".")).toContain("broken.txt\n");
  await expect(pipeline.file(id, ".git/config")).rejects.toThrow("is not among the files");
  for (const path of ["/etc/hosts", "a/../../b"])
    await expect(pipeline.file(id, path)).rejects.toThrow("outside the repository");
});

it("reads the children of a parallel run, while they work and after", async () => {
  let during: unknown;
  const world = wholeRun(async ({ role, step, write }) => {
    if (step?.number !== 2) return undefined;
    if (role === "develop") write("broken.txt", "Broken\n");
    if (role !== "fix") return undefined;
    during = await world.pipeline.steps("run", { step: 2, files: true });
    write("broken.txt", "Fixed\n");
    return undefined;
  });
  const { costUsd } = await world.run({
    task: "- [ ] T001 [P] One\n- [ ] T002 [P] Two",
    checks: [{ run: "! grep -s Broken broken.txt" }],
    parallel: 2,
  });
  expect((await world.store.listSessions()).map(({ sessionId }) => sessionId)).toContain("run/step-2");
  const files = expect.arrayContaining([expect.objectContaining({ path: "broken.txt" })]);
  expect(during).toMatchObject([
    { files, entries: expect.arrayContaining([expect.objectContaining({ output: "Broken" })]) },
  ]);
  const histories = await world.pipeline.steps("run", { files: true });
  expect(histories.at(-1)).toMatchObject({ step: 2, fixes: 1, files });
  expect(histories.at(-1).entries.filter(({ kind }) => kind === "outcome")).toHaveLength(1);
  expect(histories.reduce((sum, each) => sum + (each.costUsd ?? 0), 0)).toBeCloseTo(costUsd);
});
