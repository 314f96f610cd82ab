import { createMemoryEventStore } from "@correx/events";
import { expect, it } from "vitest";
import { blocking, counted, counter, counting, deferred, id, openLock, rig } from "../test/rig.js";
import { createEngine } from "./index.js";

it.each(["the store's lock", "no lock of the store's"])(
  "of two runners at once, one drives and the other says who, with %s",
  async (kind) => {
    const store = { ...createMemoryEventStore(), ...(kind !== "the store's lock" && { runLock: undefined }) };
    const { handler } = blocking();
    const first = createEngine({ store, identity: { host: "alpha", pid: 41 } }).run(id, counter(1), handler);
    await expect(createEngine({ store }).run(id, counter(1), handler)).rejects.toMatchObject({
      code: "run_locked",
      message: expect.stringContaining("process 41 on alpha"),
    });
    await createEngine({ store }).cancel(id);
    expect((await first).status).toBe("FAILED");
  },
);

it("stops an owner that meets a newer epoch, and lets it append nothing", async () => {
  const { engine, types } = rig({ lock: openLock });
  const [started, thaw] = [deferred(), deferred()];
  let emitted: unknown;
  const frozen = engine.run(id, counter(1), {
    async execute(_effect, ctx) {
      started.resolve();
      await thaw.promise;
      emitted = await ctx.emit({ type: "Stale" }).catch((error) => [error.code, ctx.signal.aborted]);
      return counted;
    },
  });
  await started.promise;
  await engine.run(id, counter(1), counting);
  const log = await types();
  thaw.resolve();
  await expect(frozen).rejects.toMatchObject({ code: "run_lost" });
  expect(emitted).toEqual(["run_lost", true]);
  expect(await types()).toEqual(log);
});

it("stops an owner whose lease is lost", async () => {
  const lost = new AbortController();
  const lock = {
    ...openLock,
    acquire: async () => ({ lost: lost.signal, release: () => Promise.reject(new Error("Gone")) }),
  };
  const { engine, types } = rig({ lock });
  const { handler, started } = blocking();
  const running = engine.run(id, counter(1), handler);
  await started;
  lost.abort();
  await expect(running).rejects.toMatchObject({ code: "run_lost" });
  expect((await types()).at(-1)).toBe("EffectStarted");
});
