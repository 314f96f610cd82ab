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
