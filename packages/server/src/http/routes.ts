import { type SessionId, sessionId } from "@correx/events";
import { z } from "zod";
import { ServerError } from "../errors.js";
import { chatReplySchema, chatRequestSchema, noteRequestSchema } from "../protocol/messages.js";
import { eventPageSchema, noteSchema, runStateSchema, runSummarySchema } from "../protocol/runs.js";
import { PROTOCOL_VERSION } from "../protocol/version.js";
import type { Runs } from "../runs.js";
import type { WorkflowAdapter } from "../workflow-adapter.js";

/** One request, checked. `run` is set if the path names one. */
export interface RouteCall<Input> {
  readonly run: SessionId;
  readonly params: Readonly<Record<string, string>>;
  readonly input: Input;
  readonly signal: AbortSignal;
}

/** One operation. Both the dispatch and the OpenAPI document are made from these. */
export interface Route<Input = unknown> {
  readonly name: string;
  readonly method: "GET" | "POST" | "DELETE";
  readonly path: string;
  readonly summary: string;
  /** The body of a POST, or the query of a GET. */
  readonly input?: z.ZodType<Input>;
  /** Absent where it is the workflow's own JSON or text. */
  readonly output?: z.ZodType;
  readonly status?: number;
  handle(call: RouteCall<Input>): Promise<unknown> | AsyncIterable<string>;
}

const RUN = "/api/runs/{run}";
const route = <Input>(definition: Route<Input>): Route => definition;

/** The answer to a health check. */
export const HEALTHY: { readonly ok: true; readonly protocol: number } = {
  ok: true,
  protocol: PROTOCOL_VERSION,
};

/** Every route of a server. */
export function routesOf(runs: Runs, workflow: WorkflowAdapter): Route[] {
  return [
    ...reading(runs),
    ...talking(runs),
    ...controlling(runs),
    ...starting(runs, workflow),
    ...workflowRoutes(workflow),
  ];
}

function reading(runs: Runs): Route[] {
  return [
    route({
      name: "health",
      method: "GET",
      path: "/api/health",
      summary: "Check the server, its store and the token",
      output: z.object({ ok: z.literal(true), protocol: z.int() }),
      handle: () => runs.checkStore().then(() => HEALTHY),
    }),
    route({
      name: "listRuns",
      method: "GET",
      path: "/api/runs",
      summary: "List the runs, newest first",
      output: z.array(runSummarySchema),
      handle: () => runs.list(),
    }),
    route({
      name: "getRun",
      method: "GET",
      path: RUN,
      summary: "Get a run's state",
      output: runStateSchema,
      handle: ({ run }) => runs.state(run),
    }),
    route({
      name: "getEvents",
      method: "GET",
      path: `${RUN}/events`,
      summary: "Read a page of a run's events",
      input: z.strictObject({
        afterSequence: z.coerce.number().int().min(0).default(0),
        limit: z.coerce.number().int().min(1).max(1000).default(200),
      }),
      output: eventPageSchema,
      handle: ({ run, input }) => runs.page(run, input.afterSequence, input.limit),
    }),
  ];
}

function talking(runs: Runs): Route[] {
  return [
    route({
      name: "chat",
      method: "POST",
      path: `${RUN}/chat`,
      summary: "Ask about a run, or steer it through a model",
      input: chatRequestSchema,
      output: chatReplySchema,
      handle: ({ run, input, signal }) => runs.chat(run, input, { signal }),
    }),
    route({
      name: "addNote",
      method: "POST",
      path: `${RUN}/notes`,
      summary: "Add a note as typed",
      input: noteRequestSchema,
      output: noteSchema,
      status: 201,
      handle: ({ run, input }) => runs.addNote(run, input),
    }),
    route({
      name: "withdrawNote",
      method: "DELETE",
      path: `${RUN}/notes/{note}`,
      summary: "Withdraw a note",
      status: 204,
      handle: ({ run, params }) => runs.withdrawNote(run, params.note ?? ""),
    }),
  ];
}

function controlling(runs: Runs): Route[] {
  const stop = (how: "pause" | "cancel", summary: string): Route =>
    route({
      name: how,
      method: "POST",
      path: `${RUN}/${how}`,
      summary,
      input: z.strictObject({ reason: z.string().max(1000).optional() }),
      output: runStateSchema,
      handle: ({ run, input, signal }) => runs.stop(run, how, { ...input, signal }),
    });
  return [
    stop("pause", "Stop a run for now"),
    stop("cancel", "Stop a run for good"),
    route({
      name: "resume",
      method: "POST",
      path: `${RUN}/resume`,
      summary: "Start a stopped run again",
      input: z.strictObject({}),
      output: runStateSchema,
      handle: ({ run, signal }) => runs.resume(run, { signal }),
    }),
  ];
}

function starting(runs: Runs, { start }: WorkflowAdapter): Route[] {
  if (!start) return [];
  return [
    route({
      name: "startRun",
      method: "POST",
      path: "/api/runs",
      summary: "Start a run",
      input: start.input,
      output: z.intersection(runStateSchema, z.object({ notice: z.string().nullable() })),
      status: 201,
      async handle({ input, signal }) {
        const { id, notice = null } = await start.perform(input, { signal });
        return { ...(await runs.state(sessionId(id))), notice };
      },
    }),
    route({
      name: "startOptions",
      method: "GET",
      path: "/api/start-options",
      summary: "Get what a new run may choose from",
      handle: async () => (await start.options?.()) ?? {},
    }),
  ];
}

function workflowRoutes({ views = {}, actions = {} }: WorkflowAdapter): Route[] {
  const odd = Object.keys({ ...views, ...actions }).find((name) => !/^[\w-]+$/.test(name));
  if (odd !== undefined) {
    throw new ServerError(
      "invalid_argument",
      `"${odd}" cannot name a view or an action. Use letters, digits, _ and -.`,
    );
  }
  return [
    ...Object.entries(views).map(([name, view]) =>
      route({
        name: `view-${name}`,
        method: "GET",
        path: `${RUN}/views/${name}`,
        summary: `Read the workflow's "${name}" view`,
        input: z.record(z.string(), z.string()),
        handle: ({ run, input, signal }) => view(run, { query: input, signal }),
      }),
    ),
    ...Object.entries(actions).map(([name, action]) =>
      route({
        name: `action-${name}`,
        method: "POST",
        path: `${RUN}/actions/${name}`,
        summary: action.summary,
        input: action.input,
        output: z.object({ result: z.unknown() }),
        handle: async ({ run, input, signal }) => ({
          result: (await action.perform(run, input, { signal })) ?? null,
        }),
      }),
    ),
  ];
}
