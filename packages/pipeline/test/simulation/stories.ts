import type { Trial } from "@correx/testing";
import { check, team } from "../handler-context.js";
import { parallelWorld } from "./parallel.js";
import { type PipelineWorld, pipelineWorld } from "./scenario.js";
import { plannedMischief } from "./world/mischief.js";
import { TICKED_LIST } from "./world/settings.js";

const items = (...titles: string[]) => titles.map((title) => ({ title }));
const publish = { remote: "origin", pullRequest: true };

/** Fixed runs that are crashed at every one of their boundaries. */
export const STORIES = {
  "one step": (trial) =>
    pipelineWorld(trial, { checklist: items("One"), checks: [check("no-bug")] }, plannedMischief({})),

  "a plan with failures, fixes and hooks": (trial) =>
    pipelineWorld(
      trial,
      {
        setup: ["install"],
        checks: [check("no-bug")],
        team: team("first", "second"),
        budget: { maxCostUsd: 0.4, maxTimeMs: null, until: null },
      },
      plannedMischief({
        ...{ crash: [2], usage_limit: [4], "invalid result": [1], partial: [2], bug: [3], "own commit": [2] },
        ...{
          "stray edit": [2, 4],
          "no message": [1, 2, 3],
          "hook refuses": [1],
          "hook rewrites": [2],
          "failed set-up": [1],
        },
      }),
    ),

  "a checklist with parked work, a lost worktree and a pull request": (trial) =>
    pipelineWorld(
      trial,
      { checklist: items("One", "Two", "Three"), publish },
      plannedMischief({ blocked: [1], "no change": [3], "lost worktree": [8], add: [2], skip: [2] }),
    ),

  "a marked list with a dependency, reviewed at the end": (trial) =>
    pipelineWorld(
      trial,
      {
        checklist: [...items("One", "Two", "Three"), { title: "Four", after: [1] }],
        source: TICKED_LIST,
        review: "end",
        checks: [{ ...check("no-bug"), paths: ["shared", "bug"] }],
      },
      plannedMischief({ blocked: [1], "no change": [3] }),
    ),

  "a pass that rests on an ignored file, a check that rewrites, and edits under a review": (trial) =>
    pipelineWorld(
      trial,
      { checklist: items("One"), checks: [check("no-bug")] },
      plannedMischief({ "ignored file": [1], "check rewrites": [2], "live edit": [2, 4] }),
    ),

  "an approved list that is edited, retried with a conflict and undone": (trial) =>
    pipelineWorld(
      trial,
      {
        checklist: [...items("One", "Two", "Three"), { title: "Four", after: [1] }],
        source: TICKED_LIST,
        approve: true,
      },
      plannedMischief({
        blocked: [1],
        retry: [19],
        "markers left": [1],
        undo: [30],
        "pause after step": [12],
        "edit plan": [45],
        request: [9],
      }),
    ),

  "parallel steps with a conflict and a pair that breaks together": (trial) =>
    parallelWorld(
      trial,
      {
        checklist: ["One", "Two", "Three"].map((title) => ({ title, after: [] })),
        parallel: 3,
        checks: [check("no-bug")],
      },
      plannedMischief({ "half a pair": [1, 2, 3] }),
    ),

  "a rebase that is aborted and then resolved": (trial) =>
    pipelineWorld(
      trial,
      { checklist: items("One", "Two"), checks: [check("no-legacy", "finish")], publish },
      plannedMischief({
        "base clashes": [3],
        "markers left": [1],
        blocked: [4],
        "own commit": [5],
        "failed push": [1],
      }),
    ),
} satisfies Record<string, (trial: Trial) => PipelineWorld>;
