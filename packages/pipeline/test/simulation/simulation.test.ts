import type { EventStore, StoredEvent } from "@correx/events";
import { simulate, sweepCrashes, type Trial } from "@correx/testing";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { RunState } from "../../src/core/state/state.js";
import { pipelineEvents } from "../../src/index.js";
import { parallelWorld } from "./parallel.js";
import { type PipelineWorld, pipelineWorld } from "./scenario.js";
import { STORIES } from "./stories.js";
import { SimulatedGit } from "./world/git.js";

/** A scenario with part of its world replaced. */
function changed(
  scenario: (trial: Trial) => PipelineWorld,
  change: (world: PipelineWorld) => Partial<PipelineWorld>,
) {
  return (trial: Trial): PipelineWorld => {
    const world = scenario(trial);
    return { ...world, ...change(world) };
  };
}

/** No decision follows these, and the tests on real git have them. */
const AFTER_THE_END = ["correx.RunContinued", "correx.RunLanded"];

// `npm run simulate` sweeps every story and runs many more seeds.
it("the pipeline keeps its promises through crashes, faults and mischief that reach each of its events", async () => {
  const seen = new Set<string>(AFTER_THE_END);
  const recording = ({ check, store }: PipelineWorld): Partial<PipelineWorld> => ({
    async check(end) {
      // Children have logs of their own.
      for (const { sessionId } of (await store?.listSessions()) ?? [])
        for (const { payload } of (await store?.read(sessionId)) ?? []) seen.add(payload.type);
      for (const { payload } of end.events) seen.add(payload.type);
      return check?.(end);
    },
  });
  await sweepCrashes(changed(STORIES["one step"], recording));
  for (const story of Object.values(STORIES)) await sweepCrashes(changed(story, recording), { boundary: 0 });
  await simulate(changed(pipelineWorld, recording), { trials: 120 });
  await simulate(changed(parallelWorld, recording), { trials: 30 });
  expect(pipelineEvents.map(({ type }) => type).filter((type) => !seen.has(type))).toEqual([]);
}, 600_000);

describe("the simulation fails a pipeline", () => {
  it("with no fencing", async () => {
    const isClaim = ({ payload }: StoredEvent) => payload.type === "RunClaimed";
    const connect = (store: EventStore): EventStore => ({
      ...store,
      append: (events) => store.append(events),
      async *subscribe(options) {
        for await (const event of store.subscribe(options)) if (!isClaim(event)) yield event;
      },
    });
    const weights = { note: 0, pause: 0, cancel: 0, lostReply: 0 };
    await expect(
      simulate(
        changed(STORIES["one step"], () => ({ connect })),
        { weights },
      ),
    ).rejects.toThrow("A fenced owner appended");
  });

  it("with no commit recovery", async () => {
    const forgetful = changed(STORIES["one step"], ({ handler }) => ({
      handler(process) {
        const real = handler(process);
        return {
          execute: async (effect, ctx) =>
            effect.type === "FindCommit"
              ? { events: [{ type: "CommitNotFound" }] }
              : real.execute(effect, ctx),
        };
      },
    }));
    await expect(sweepCrashes(forgetful)).rejects.toThrow("A commit was doubled");
  });

  it("with no check on a clean checkout", async () => {
    const trusting = changed(pipelineWorld, ({ workflow }) => ({
      workflow: {
        ...workflow,
        next: (state) => workflow.next(state && { ...state, spec: { ...state.spec, cleanCheck: false } }),
      },
    }));
    await expect(simulate(trusting)).rejects.toThrow("fails on a fresh clone");
  });

  it.each([
    ["no copy", (git: SimulatedGit) => vi.spyOn(git, "keepCopy").mockResolvedValue()],
    ["no word", (git: SimulatedGit) => vi.spyOn(git, "flushNotices").mockResolvedValue()],
  ])("that undoes edits with %s", async (_, disable) => {
    const spy = disable(SimulatedGit.prototype);
    onTestFinished(() => spy.mockRestore());
    await expect(simulate(pipelineWorld)).rejects.toThrow("destroyed without a copy and a word");
  });

  const queue = (change: (state: RunState) => RunState) =>
    changed(STORIES["parallel steps with a conflict and a pair that breaks together"], ({ workflow }) => ({
      workflow: { ...workflow, next: (state) => workflow.next(state?.work.merging ? change(state) : state) },
    }));

  it("whose merge queue skips its checks", async () => {
    const trusting = queue((state) => ({
      ...state,
      checks: state.checks.map((check) => ({
        ...check,
        passedTrees: [state.worktree.checkpoint?.tree ?? ""],
      })),
    }));
    await expect(sweepCrashes(trusting, { boundary: 0 })).rejects.toThrow("did not pass on the merged tree");
  });

  it("whose merge queue skips its gate", async () => {
    const deaf = queue((state) => {
      const seen = state.work.review?.notes.map(({ id }) => id);
      return seen ? { ...state, notes: state.notes.filter(({ id }) => seen.includes(id)) } : state;
    });
    const weights = { crash: 0, freeze: 0, cancel: 0, withdrawal: 0, note: 20 };
    await expect(simulate(deaf, { weights })).rejects.toThrow(/The steering rule is broken: .* is unseen/);
  });

  it("with no steering gate", async () => {
    const deaf = changed(pipelineWorld, ({ workflow }) => ({
      workflow: {
        ...workflow,
        // Once there is a review, it decides as if no note had come since.
        next(state) {
          const seen = state?.work.review?.notes.map(({ id }) => id);
          return workflow.next(
            state && seen ? { ...state, notes: state.notes.filter(({ id }) => seen.includes(id)) } : state,
          );
        },
      },
    }));
    await expect(simulate(deaf)).rejects.toThrow(/The steering rule is broken: .* is unseen/);
  });
});
