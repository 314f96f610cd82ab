import { expect, it } from "vitest";
import { counted, counter, id, rig, runBlocked } from "../test/rig.js";
import { EffectAbortedError } from "./index.js";

it("a handler reads the state as of its decision, whatever is logged meanwhile", async () => {
  const seen: number[] = [];
  await rig().engine.run(id, counter(4), {
    async execute(_effect, ctx) {
      await ctx.emit({ type: "Counted" });
      seen.push(ctx.state);
      return counted;
    },
  });
  expect(seen).toEqual([0, 2]);
});

it("a context's own state comes before the workflow's", async () => {
  const seen: string[] = [];
  await rig().engine.run(
    id,
    counter(1),
    {
      async execute(_effect, { state }) {
        seen.push(state);
        return counted;
      },
    },
    { context: { state: "Ohio" } },
  );
  expect(seen).toEqual(["Ohio"]);
});

it.each([
  ["pause", "paused"],
  ["cancel", "cancelled"],
] as const)("a %s is the abort's reason", async (action, code) => {
  const { engine } = rig();
  const { running, signal } = await runBlocked(engine);
  await engine[action](id, { reason: "Lunch." });
  await running;
  expect(signal.reason).toBeInstanceOf(EffectAbortedError);
  expect(signal.reason).toMatchObject({ name: "AbortError", code, message: "Lunch." });
});

it.each([
  [undefined, "paused"],
  [{ waitsOverMs: 0 }, "handed_back"],
])("the caller's signal, with handBack %o, aborts as %s", async (handBack, code) => {
  const caller = new AbortController();
  const { running, signal } = await runBlocked(rig().engine, { signal: caller.signal, handBack });
  caller.abort();
  await running;
  expect(signal.reason.code).toBe(code);
});

it("another owner's claim aborts as run_lost", async () => {
  const { engine, append } = rig();
  const { running, signal } = await runBlocked(engine);
  await append({ type: "RunClaimed", epoch: 2, host: "other", pid: 2 });
  await expect(running).rejects.toMatchObject({ code: "run_lost" });
  expect(signal.reason.code).toBe("run_lost");
});
