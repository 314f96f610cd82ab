import type { Workflow } from "@correx/engine";
import type { PipelineEffect, PipelineTask } from "./contract/effects.js";
import { decideRun } from "./orchestrator.js";
import { slotTasks } from "./parallel/queue.js";
import { reduceRun } from "./reducer.js";
import type { RunState } from "./state/state.js";

/** The coding workflow, pure. */
export const pipelineWorkflow: Workflow<RunState | null, PipelineEffect | PipelineTask> = {
  initialState: null,
  reduce: reduceRun,
  next: decideRun,
  tasks: slotTasks,
  reportStage: (state) => state?.stageReport ?? undefined,
};
