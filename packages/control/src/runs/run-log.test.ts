import { expect, test, vi } from "vitest";
import { person } from "../../test/person.js";
import { followRun } from "./follow-run.js";
import { type LogLine, RunLog } from "./run-log.js";

test("a log and a view that follow a run each get its progress and its agent's activity, once", async () => {
  const { perform, runs } = await person();
  const run = { ...runs, id: "live" };
  await perform("start", { task: "Ask, Hang", id: run.id });
  const [seen, stop] = [new Set<string>(), new AbortController()];
  const following = followRun(
    run,
    0,
    {
      onEvent: ({ payload }) => seen.add(payload.type),
      onView: ({ status }) => seen.add(status),
      onActivity: ({ text }) => seen.add(text),
    },
    stop.signal,
  );
  const driving = perform("resume", { answer: "Turquoise" });
  await vi.waitUntil(() => seen.has("Hanging"), 100_000);
  const lines: LogLine[] = [];
  const log = new RunLog(run, (line) => lines.push(line));
  await log.catchUp();
  await Promise.all([log.follow(stop.signal), perform("pause", { reason: "Lunch." }), driving]);
  stop.abort();
  await following;

  expect([...seen]).toEqual(expect.arrayContaining(["CommitCreated", "RUNNING"]));
  expect(lines.filter(({ text }) => text === "Hanging")).toHaveLength(1);
  expect(lines.at(-1)?.text).toMatch(/^Paused\. .*Lunch/);
});
