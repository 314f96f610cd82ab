import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder } from "../../test/temporary-folder.js";
import { createProcesses } from "./create-processes.js";
import { endRecordedProcesses } from "./process-records.js";

/** A service that goes on printing, and answers a file `ask` with a file `answer`. */
const SERVICE =
  "(until test -e ask; do echo waiting; sleep 0.05; done; echo heard; touch answer; sleep 300) &";

async function start(shell: string) {
  const cwd = temporaryFolder();
  const recordDir = join(cwd, "records");
  const processes = createProcesses({ recordDir });
  onTestFinished(() => processes.endServices?.());
  const { result } = processes.start({ command: { shell }, cwd, keepsServices: true });
  return { cwd, recordDir, processes, result: await result };
}

test("a service outlives the program that started it, and is on record", async () => {
  const { cwd, recordDir, processes, result } = await start(`${SERVICE} echo started`);
  expect(result).toMatchObject({
    exitCode: 0,
    leftServices: true,
    stdout: expect.stringContaining("started"),
  });
  await processes.start({ command: ["touch", "ask"], cwd }).result;
  await vi.waitFor(() => expect(existsSync(join(cwd, "answer"))).toBe(true), 30_000);
  expect(await endRecordedProcesses(recordDir)).toBeGreaterThan(0);
});

test("endServices ends it", async () => {
  const { processes, result } = await start("sleep 300 & echo $!");
  await processes.endServices?.();
  await vi.waitFor(() => expect(() => process.kill(Number(result.stdout), 0)).toThrow(), 30_000);
});

test.each(["true", `${SERVICE} exit 1`])("nothing is kept of %s", async (shell) => {
  const { recordDir, result } = await start(shell);
  expect(result.leftServices).toBeUndefined();
  expect(await endRecordedProcesses(recordDir)).toBe(0);
});
