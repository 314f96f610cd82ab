import type { Workflow } from "@correx/engine";
import type { PipelineEffect, RunStep } from "./contract/effects.js";
import { decideRun } from "./orchestrator.js";
import { childTasks } from "./parallel/queue.js";
import { reduceRun } from "./reducer.js";
import type { RunState } from "./state/state.js";

/** The coding workflow, pure. */
export const pipelineWorkflow: Workflow<RunState | null, PipelineEffect | RunStep> = {
  initialState: null,
  reduce: reduceRun,
  next: decideRun,
  tasks: childTasks,
  reportStage: (state) => state?.stageReport ?? undefined,
};
