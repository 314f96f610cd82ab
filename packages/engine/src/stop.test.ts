import { sessionId } from "@correx/events";
import { describe, expect, it } from "vitest";
import {
  aborted,
  counted,
  counter,
  counting,
  crashInFirstEffect,
  deferred,
  hastyClock,
  id,
  rig,
  runBlocked,
  until,
} from "../test/rig.js";

describe("with a live owner", () => {
  it("pauses after the handler has stopped, and can be resumed at once", async () => {
    const { engine, payloads } = rig({ identity: { actor: "ops" } });
    const { running } = await runBlocked(engine);
    expect(await engine.isRunning(id)).toBe(true);
    expect(await engine.pause(id, { reason: "Lunch" })).toBe("PAUSED");
    expect(await engine.isRunning(id)).toBe(false);
    expect((await payloads()).slice(4)).toEqual([
      { type: "PauseRequested", reason: "Lunch", actor: "ops" },
      { type: "EffectInterrupted", effectType: "Count", cause: "stopped" },
      { type: "OrchestrationPaused", reason: "Lunch" },
    ]);
    expect((await engine.run(id, counter(1), counting)).status).toBe("COMPLETED");
    expect(await running).toEqual({ status: "PAUSED", state: 0, reason: "Lunch" });
  });

  it("waits for a handler that ignores its signal, and keeps what it emits and returns", async () => {
    const { engine, types } = rig();
    const [started, release] = [deferred<AbortSignal>(), deferred()];
    const running = engine.run(id, counter(2), {
      async execute(_effect, ctx) {
        started.resolve(ctx.signal);
        await release.promise;
        await ctx.emit({ type: "Spent" });
        return counted;
      },
    });
    const signal = await started.promise;
    const giveUp = new AbortController();
    const pausing = engine.pause(id, { signal: giveUp.signal });
    await aborted(signal);
    giveUp.abort(new Error("Gave up"));
    await expect(pausing).rejects.toThrow("Gave up");
    expect((await types()).at(-1)).toBe("PauseRequested");
    release.resolve();
    expect(await running).toMatchObject({ status: "PAUSED", state: 1 });
    expect((await types()).slice(5)).toEqual(["Spent", "Counted", "EffectCompleted", "OrchestrationPaused"]);
  });

  it("cancels for good, even among instant effects", async () => {
    const { engine, types } = rig();
    const running = engine.run(id, counter(Number.POSITIVE_INFINITY), counting);
    await until(async () => (await types()).includes("Counted"));
    expect(await engine.cancel(id)).toBe("FAILED");
    const outcome = await running;
    expect(outcome).toMatchObject({ status: "FAILED", code: "cancelled" });
    const log = await types();
    expect(await engine.run(id, counter(1), counting)).toEqual(outcome);
    expect(await engine.pause(id)).toBe("FAILED");
    expect(await types()).toEqual(log);
  });
});

describe("with no live owner", () => {
  it("claims the run to pause it, and then to cancel it", async () => {
    const { engine, store, types } = rig();
    await crashInFirstEffect(store);
    expect([await engine.pause(id), await engine.pause(id), await engine.cancel(id)]).toEqual([
      "PAUSED",
      "PAUSED",
      "FAILED",
    ]);
    expect((await types()).slice(4)).toEqual([
      "RunClaimed",
      "EffectInterrupted",
      "PauseRequested",
      "OrchestrationPaused",
      "RunClaimed",
      "CancelRequested",
      "StageFailed",
      "WorkflowFailed",
    ]);
  });

  it("takes over when the owner dies while the requester waits", async () => {
    const { engine, store, types } = rig({ clock: hastyClock });
    await crashInFirstEffect(store);
    const lease = await store.runLock?.acquire(id);
    const pausing = engine.pause(id);
    await until(async () => (await types()).includes("PauseRequested"));
    await lease?.release();
    expect(await pausing).toBe("PAUSED");
  });

  it.each([
    ["PauseRequested", "COMPLETED"],
    ["CancelRequested", "FAILED"],
  ])("resumes after a left-over %s as %s", async (type, status) => {
    const { engine, store, append } = rig();
    await crashInFirstEffect(store);
    await append({ type });
    expect((await engine.run(id, counter(1), counting)).status).toBe(status);
  });

  it("pauses a session that has never run", async () => {
    const { engine, append, types } = rig();
    await append({ type: "Queued" });
    expect(await engine.pause(id)).toBe("PAUSED");
    expect((await engine.run(id, counter(1), counting)).status).toBe("COMPLETED");
    expect(await types()).toContain("WorkflowStarted");
  });

  it("keeps a finished run finished, whatever is logged after its end", async () => {
    const { engine, append } = rig();
    await engine.run(id, counter(1), counting);
    await append({ type: "OrchestrationResumed" });
    expect(await engine.run(id, counter(2), counting)).toEqual({ status: "COMPLETED", state: 1 });
  });

  it("leaves a completed run alone, and refuses an unknown one", async () => {
    const { engine, types } = rig();
    await engine.run(id, counter(1), counting);
    expect([await engine.pause(id), await engine.cancel(id)]).toEqual(["COMPLETED", "COMPLETED"]);
    expect((await types()).at(-1)).toBe("WorkflowCompleted");
    await expect(engine.cancel(sessionId("typo"))).rejects.toMatchObject({ code: "session_not_found" });
  });
});
