import { describe, expect, expectTypeOf, it } from "vitest";
import { counter, counting, crashInFirstEffect, id, rig, runBlocked, splitClock } from "../test/rig.js";
import { complete, defineWorkflow, wait } from "./index.js";

const HOUR_MS = 3_600_000;
const alarm = defineWorkflow({
  initialState: false,
  reduce: (rung, { payload }) => rung || payload.type === "WaitEnded" || payload.type === "CalledOff",
  next: (rung) => (rung ? complete() : wait(HOUR_MS, { reason: "Too early", stage: "sleep" })),
});

describe("a wait", () => {
  it("goes by the clock, not by its timers", async () => {
    const clock = splitClock();
    const { engine, types } = rig({ clock });
    const running = engine.run(id, alarm, counting);
    clock.time = -HOUR_MS;
    await clock.fire();
    await clock.sleeping();
    expect((await types()).slice(3)).toEqual(["WaitStarted"]);
    clock.time = 9 * HOUR_MS;
    await clock.fire();
    expect((await running).status).toBe("COMPLETED");
    expect(clock.sleeps).toEqual([10_000, 10_000]);
  });

  it("is decided again on others' events, and goes on unless they change the decision", async () => {
    const clock = splitClock();
    const { engine, types, note, append } = rig({ clock });
    const running = engine.run(id, alarm, counting);
    await clock.sleeping();
    await note("No matter");
    await clock.sleeping();
    await append({ type: "CalledOff" });
    await running;
    expect((await types()).slice(3)).toEqual([
      "WaitStarted",
      "SteeringNoteAdded",
      "CalledOff",
      "StageCompleted",
      "WorkflowCompleted",
    ]);
  });

  it.each(["request", "signal"])("ends at once on a pause by %s", async (how) => {
    const clock = splitClock();
    const { engine, types } = rig({ clock });
    const stop = new AbortController();
    const running = engine.run(id, alarm, counting, { signal: stop.signal });
    await clock.sleeping();
    if (how === "signal") stop.abort("Bedtime");
    else await engine.pause(id, { reason: "Bedtime" });
    expect(await running).toMatchObject({ status: "PAUSED", reason: "Bedtime" });
    expect(await types()).not.toContain("WaitEnded");
  });
});

describe("handing a run back", () => {
  const worker = { handBack: { waitsOverMs: 60_000 }, resume: false };

  it("releases it before a long wait, whose deadline the next owner keeps", async () => {
    const clock = splitClock();
    const { engine, types } = rig({ clock });
    const handedBack = { status: "RUNNING", state: false, resumeAt: new Date(HOUR_MS).toISOString() };
    expect(await engine.run(id, alarm, counting, worker)).toEqual(handedBack);
    expect(await engine.isRunning(id)).toBe(false);
    clock.time = HOUR_MS - 5;
    const running = engine.run(id, alarm, counting, worker);
    await clock.sleeping();
    clock.time = HOUR_MS;
    await clock.fire();
    await running;
    expect(clock.sleeps).toEqual([5]);
    expect((await types()).slice(3, 6)).toEqual(["WaitStarted", "RunClaimed", "WaitEnded"]);
  });

  it("releases it on an abort, without a pause", async () => {
    const { engine, payloads } = rig({ clock: splitClock() });
    const stop = new AbortController();
    const { running } = await runBlocked(engine, { ...worker, signal: stop.signal });
    stop.abort();
    expect(await running).toEqual({ status: "RUNNING", state: 0, resumeAt: new Date(0).toISOString() });
    expect((await payloads()).at(-1)).toMatchObject({ type: "EffectInterrupted", cause: "stopped" });
    const outcome = await engine.run(id, counter(1), counting);
    expectTypeOf(outcome.status).toEqualTypeOf<"COMPLETED" | "PAUSED" | "FAILED">();
    expect(outcome.status).toBe("COMPLETED");
  });

  it("honours a pause asked of a dead owner, and never undoes one", async () => {
    const { engine, store, append, types } = rig();
    await crashInFirstEffect(store);
    await append({ type: "PauseRequested", reason: "Hold on" });
    expect(await engine.run(id, counter(1), counting, worker)).toMatchObject({
      status: "PAUSED",
      reason: "Hold on",
    });
    const log = await types();
    expect((await engine.run(id, counter(1), counting, worker)).status).toBe("PAUSED");
    expect(await types()).toEqual(log);
  });
});
