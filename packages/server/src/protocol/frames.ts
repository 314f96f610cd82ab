import { z } from "zod";
import {
  type ChatLookUp,
  type ChatReply,
  type ChatRequest,
  chatFields,
  chatLookUpSchema,
  chatReplySchema,
  type Problem,
  problemSchema,
} from "./messages.js";
import { type RunEvent, type RunSummary, runEventSchema, runSummarySchema } from "./runs.js";

/** What a client sends on a socket. It chooses each request's `id`, and every answer carries it. */
export type ClientFrame = { readonly id: string } & (
  | ({
      readonly type: "chat";
      readonly run: string;
      /** Asks for `lookUp` frames. */
      readonly lookUps?: boolean;
    } & ChatRequest)
  | { readonly type: "events"; readonly run: string; readonly afterSequence?: number }
  | { readonly type: "runs" }
  | { readonly type: "feed"; readonly run: string; readonly name: string }
  | { readonly type: "stop" }
);

/** What the server sends on a socket. A request's last frame is `reply`, `end` or `error`. */
export type ServerFrame =
  | { readonly type: "hello"; readonly protocol: number; readonly heartbeatMs: number }
  | { readonly type: "heartbeat" }
  | { readonly type: "text"; readonly id: string; readonly text: string }
  | { readonly type: "lookUp"; readonly id: string; readonly lookUp: ChatLookUp }
  | { readonly type: "reply"; readonly id: string; readonly reply: ChatReply }
  | { readonly type: "events"; readonly id: string; readonly events: readonly RunEvent[] }
  | { readonly type: "runs"; readonly id: string; readonly runs: readonly RunSummary[] }
  | { readonly type: "feed"; readonly id: string; readonly items: readonly unknown[] }
  | { readonly type: "end"; readonly id: string }
  | { readonly type: "error"; readonly id: string | null; readonly error: Problem };

const id = z.string().min(1).max(64);
const run = z.string();

/** Validates a `ClientFrame`. */
export const clientFrameSchema: z.ZodType<ClientFrame> = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("chat"), id, run, ...chatFields, lookUps: z.boolean().optional() }),
  z.strictObject({ type: z.literal("events"), id, run, afterSequence: z.int().min(0).optional() }),
  z.strictObject({ type: z.literal("runs"), id }),
  z.strictObject({ type: z.literal("feed"), id, run, name: z.string() }),
  z.strictObject({ type: z.literal("stop"), id }),
]);

/** Validates a `ServerFrame`. */
export const serverFrameSchema: z.ZodType<ServerFrame> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("hello"), protocol: z.int(), heartbeatMs: z.number() }),
  z.object({ type: z.literal("heartbeat") }),
  z.object({ type: z.literal("text"), id, text: z.string() }),
  z.object({ type: z.literal("lookUp"), id, lookUp: chatLookUpSchema }),
  z.object({ type: z.literal("reply"), id, reply: chatReplySchema }),
  z.object({ type: z.literal("events"), id, events: z.array(runEventSchema) }),
  z.object({ type: z.literal("runs"), id, runs: z.array(runSummarySchema) }),
  z.object({ type: z.literal("feed"), id, items: z.array(z.unknown()) }),
  z.object({ type: z.literal("end"), id }),
  z.object({ type: z.literal("error"), id: id.nullable(), error: problemSchema }),
]);
