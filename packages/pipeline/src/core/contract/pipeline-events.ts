import type { EventDefinition } from "@correx/events";
import type { AgentEvent } from "./agent-events.js";
import * as agent from "./agent-events.js";
import type { BranchEvent } from "./branch-events.js";
import * as branch from "./branch-events.js";
import type { LaneEvent } from "./lane-events.js";
import * as lane from "./lane-events.js";
import { RunOpenedEvent } from "./opening.js";
import type { PlanEvent } from "./plan-events.js";
import * as plan from "./plan-events.js";
import type { RequestEvent } from "./request-events.js";
import * as request from "./request-events.js";
import type { WorktreeEvent } from "./worktree-events.js";
import * as worktree from "./worktree-events.js";

/** The payloads that the pipeline adds to the core's and the engine's. */
export type PipelineEvent =
  RunOpenedEvent | RequestEvent | PlanEvent | AgentEvent | WorktreeEvent | BranchEvent | LaneEvent;

/** Their definitions, for a store's `events` option. Those files export no other value. */
export const pipelineEvents: readonly EventDefinition<PipelineEvent>[] = [
  RunOpenedEvent,
  ...Object.values({ ...request, ...plan, ...agent, ...worktree, ...branch, ...lane }),
];
