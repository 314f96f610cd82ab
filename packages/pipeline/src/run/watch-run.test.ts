import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newEvent, sessionId } from "@correx/events";
import { expect, it, vi } from "vitest";
import { untilAborted, wholeRun } from "../../test/whole-run.js";

it("follows a run that another caller drives, with its activity as plain text", async () => {
  const world = wholeRun((call) => {
    call.context.onActivity({ kind: "tool", text: "\u001b[31mnpm\ntest" });
    return untilAborted(call);
  });
  await world.create();
  const stop = new AbortController();
  const driving = world.pipeline.drive("run");
  for await (const line of world.pipeline.activity("run", { follow: stop.signal })) {
    expect(line).toMatchObject({ kind: "tool", text: "npm test", stage: "plan" });
    break;
  }
  const seen = [];
  for await (const view of world.pipeline.watch("run", { signal: stop.signal })) {
    if (seen.push(view) === 1) void world.pipeline.pause("run", { reason: "Lunch" });
    if (view.status === "PAUSED") stop.abort();
  }
  expect(seen[0]).toMatchObject({
    status: "RUNNING",
    runnerAlive: true,
    doing: { kind: "agent", role: "plan" },
  });
  expect(seen.at(-1)).toMatchObject({ reason: "Lunch", runnerAlive: false, doing: null });
  await driving;

  appendFileSync(join(world.home, "runs/run/activity.jsonl"), '{"torn\n');
  const lines = [];
  for await (const line of world.pipeline.activity("run")) lines.push(line.text);
  expect(lines).toEqual(["npm test"]);
});

it("notices a runner's death, which logs nothing", async () => {
  const { create, store, pipeline } = wholeRun();
  await create();
  const lease = await store.runLock?.acquire(sessionId("run"));
  const alive = [];
  for await (const view of pipeline.watch("run", { signal: new AbortController().signal })) {
    if (alive.push(view.runnerAlive) === 2) break;
    await lease?.release();
  }
  expect(alive).toEqual([true, false]);
});

it("lists runs newest first, the same with a cache, a stale one or a broken one, and passes over other sessions", async () => {
  const { create, store, pipeline, home } = wholeRun();
  await create({ id: "old" });
  await store.append(newEvent(sessionId("other"), { type: "Something" }));
  await create({ id: "new" });
  const first = await pipeline.list();
  expect(first.map(({ id, status }) => `${id} ${status}`)).toEqual(["new IDLE", "old IDLE"]);
  expect(await pipeline.list()).toEqual(first);
  await pipeline.drive("old");
  const second = await pipeline.list();
  expect(second[1]).toMatchObject({ status: "COMPLETED", stepsDone: 1 });
  const [cache] = readdirSync(join(home, "cache"));
  writeFileSync(join(home, "cache", cache), "[[");
  expect(await pipeline.list()).toEqual(second);
});

it("does not take a run that stops while it is being listed for one whose runner died", async () => {
  const { create, store, pipeline, roles } = wholeRun(untilAborted);
  await create();
  const driving = pipeline.drive("run");
  await expect.poll(roles, { timeout: 30_000 }).toEqual(["plan"]);
  const { isHeld } = store.runLock;
  vi.spyOn(store.runLock, "isHeld").mockImplementationOnce(async (id) => {
    await Promise.all([pipeline.pause("run"), driving]);
    return isHeld(id);
  });
  expect(await pipeline.list()).toMatchObject([{ status: "PAUSED", runnerAlive: false }]);
});
