import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type StoredEvent, sessionId } from "@correx/events";
import { expect } from "vitest";
import type { RunView } from "../../src/index.js";
import { FIXTURES, sampleMachine } from "./sample.js";

export const formats = readdirSync(FIXTURES);

export function logOf(format: string, id: string): StoredEvent[] {
  const lines = readFileSync(join(FIXTURES, format, "logs", `${id}.jsonl`), "utf8")
    .trimEnd()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** What the version that wrote them said of its runs. */
export function runsOf(
  format: string,
): { id: string; status: string; cancelled: boolean; stage: string | null }[] {
  return JSON.parse(readFileSync(join(FIXTURES, format, "runs.json"), "utf8"));
}

export const isStopped = (run: { status: string; cancelled: boolean }) =>
  run.status !== "COMPLETED" && !run.cancelled;

/** A new machine with a copy of the repository that the runs were in. */
export function machineOf(format: string) {
  const machine = sampleMachine();
  const bundle = join(FIXTURES, format, "objects.bundle");
  machine.git("fetch", "--quiet", "--update-head-ok", bundle, "+refs/*:refs/*");
  machine.git("reset", "--quiet", "--hard");
  return machine;
}

/** A resumed run did the sample task, and repeated no finished call. */
export async function expectFinished({ store, git, subjects }: ReturnType<typeof machineOf>, view: RunView) {
  expect(view).toMatchObject({ status: "COMPLETED", pullRequestUrl: "https://example.invalid/pull/1" });
  expect(subjects(view.branch)).toEqual(["Greet"]);
  expect(git("show", `${view.branch}:greeting.txt`)).toBe("Hello from both.");
  const results = (await store.read(sessionId(view.id))).flatMap(({ payload }) => payload.result ?? []);
  expect(results).toMatchObject(
    ["plan", "develop", "fix", "review", "resolve", "review"].map((role) => ({ role })),
  );
}
