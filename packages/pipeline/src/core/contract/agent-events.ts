import type { AgentFailureKind, AgentUsage } from "@correx/agents";
import type { EventDefinition } from "@correx/events";
import { z } from "zod";
import { lazyEvent } from "./lazy-event.js";
import { type Role, type RoleResult, roleResultSchema, roleSchema } from "./results.js";

const usage = z.object({
  inputTokens: z.number().nullable(),
  outputTokens: z.number().nullable(),
  costUsd: z.number().nullable(),
});
const failureKind = z.enum([
  "missing",
  "auth",
  "usage_limit",
  "server",
  "context_overflow",
  "denied",
  "budget",
  "idle",
  "timeout",
  "crash",
  "invalid_result",
]);

/** What a call in flight has come to, so that a crash loses neither its conversation nor its cost. */
export type InvocationProgressedEvent = {
  readonly type: "InvocationProgressed";
  readonly conversation?: string;
  /** This call's usage so far. */
  readonly usage?: AgentUsage;
};
export const InvocationProgressedEvent: EventDefinition<InvocationProgressedEvent> = lazyEvent(
  "InvocationProgressed",
  () => ({ conversation: z.string().optional(), usage: usage.optional() }),
);

/** The agent confirmed that it took a note in mid-call. */
export type NoteDeliveredEvent = { readonly type: "NoteDelivered"; readonly noteId: string };
export const NoteDeliveredEvent: EventDefinition<NoteDeliveredEvent> = lazyEvent("NoteDelivered", () => ({
  noteId: z.string(),
}));

/** An agent gave a valid result. */
export type InvocationSucceededEvent = {
  readonly type: "InvocationSucceeded";
  readonly agent: string;
  readonly result: RoleResult;
  readonly usage: AgentUsage;
  readonly conversation?: string;
  /** The file's name in the run's transcripts folder. */
  readonly transcript: string;
};
export const InvocationSucceededEvent: EventDefinition<InvocationSucceededEvent> = lazyEvent(
  "InvocationSucceeded",
  () => ({
    agent: z.string(),
    result: roleResultSchema,
    usage: usage,
    conversation: z.string().optional(),
    transcript: z.string(),
  }),
);

/** An agent gave no valid result. */
export type InvocationFailedEvent = {
  readonly type: "InvocationFailed";
  readonly agent: string;
  readonly role: Role;
  readonly kind: AgentFailureKind | "invalid_result";
  readonly message: string;
  /** Whether the same agent could succeed later with no help from a person. */
  readonly retriable: boolean;
  /** When a usage limit lifts, in ISO 8601. */
  readonly resetsAt?: string;
  readonly usage: AgentUsage;
  readonly conversation?: string;
  readonly transcript: string;
};
export const InvocationFailedEvent: EventDefinition<InvocationFailedEvent> = lazyEvent(
  "InvocationFailed",
  () => ({
    agent: z.string(),
    role: roleSchema,
    kind: failureKind,
    message: z.string(),
    retriable: z.boolean(),
    resetsAt: z.string().optional(),
    usage: usage,
    conversation: z.string().optional(),
    transcript: z.string(),
  }),
);

/** The runner stood still for this long in the running effect, as when a laptop's lid is closed. */
export type MachineSleptEvent = { readonly type: "correx.MachineSlept"; readonly ms: number };
export const MachineSleptEvent: EventDefinition<MachineSleptEvent> = lazyEvent("correx.MachineSlept", () => ({
  ms: z.number(),
}));

/** The payloads of calls to agents. */
export type AgentEvent =
  | InvocationProgressedEvent
  | NoteDeliveredEvent
  | InvocationSucceededEvent
  | InvocationFailedEvent
  | MachineSleptEvent;
