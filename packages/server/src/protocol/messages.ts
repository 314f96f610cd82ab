import { z } from "zod";

/** A note to store as typed. */
export interface NoteRequest {
  readonly text: string;
  /** The one step that it is for, in a workflow with numbered steps. */
  readonly step?: number;
  /** Your name for this message. If it comes again, nothing more is stored, and the first result is returned. */
  readonly idempotencyKey?: string;
}

/** A question, or in `STEERING` mode a wish to turn into a note. */
export interface ChatRequest extends NoteRequest {
  /** `CHAT` by default. */
  readonly mode?: "CHAT" | "STEERING";
  /** Names a conversation of its own. By default a run has one, which everyone shares. */
  readonly thread?: string;
  /** Answers a keyed message of a thread afresh. */
  readonly regenerate?: boolean;
}

/** Something that the model is looking up, or has. It never holds the result. */
export interface ChatLookUp {
  /** Unique within one answer. */
  readonly id: string;
  readonly operation: string;
  readonly input: unknown;
  readonly status: "running" | "done" | "failed";
}

/** A change that the model suggests. Nothing has been done: it is for a person to confirm. */
export interface ChatProposal {
  readonly operation: string;
  readonly input: unknown;
}

/** The reply to a `ChatRequest`. */
export interface ChatReply {
  /** The whole answer, or the note as stored. It replaces any text that was streamed. */
  readonly content: string;
  /** The note that was added. */
  readonly noteId: string | null;
  /** The note came after the run's end, so nothing will act on it. */
  readonly late: boolean;
  /** Something to tell the person beside the answer, such as that it was cut short. */
  readonly notice: string | null;
  /** Present if the model was offered tools. */
  readonly proposals?: readonly ChatProposal[];
  readonly lookUps?: readonly ChatLookUp[];
}

/** Why a request was refused or failed. */
export interface Problem {
  /** Stable, in lower snake case. */
  readonly code: string;
  /** For people. */
  readonly message: string;
  readonly retryAfterMs?: number;
}

type Fields<Shape> = {
  [Key in keyof Shape]-?: undefined extends Shape[Key]
    ? z.ZodOptional<z.ZodType<NonNullable<Shape[Key]>>>
    : z.ZodType<Shape[Key]>;
};

const name = z.string().min(1).max(512).optional();
const noteFields = { text: z.string(), step: z.int().min(1).optional(), idempotencyKey: name };
const callFields = { operation: z.string(), input: z.unknown() };

/** The fields of a `ChatRequest`, which a socket's frame has too. */
export const chatFields: Fields<ChatRequest> = {
  ...noteFields,
  mode: z.enum(["CHAT", "STEERING"]).optional(),
  thread: name,
  regenerate: z.boolean().optional(),
};

/** Validates a `ChatLookUp`. */
export const chatLookUpSchema: z.ZodType<ChatLookUp> = z.object({
  id: z.string(),
  ...callFields,
  status: z.enum(["running", "done", "failed"]),
});

/** Validates a `NoteRequest`. */
export const noteRequestSchema: z.ZodType<NoteRequest> = z.strictObject(noteFields);

/** Validates a `ChatRequest`. An unknown field is refused: a misspelt `mode` would turn guidance into a question. */
export const chatRequestSchema: z.ZodType<ChatRequest> = z.strictObject(chatFields);

/** Validates a `ChatReply`. */
export const chatReplySchema: z.ZodType<ChatReply> = z.object({
  content: z.string(),
  noteId: z.string().nullable(),
  late: z.boolean(),
  notice: z.string().nullable(),
  proposals: z.array(z.object(callFields)).optional(),
  lookUps: z.array(chatLookUpSchema).optional(),
});

/** Validates a `Problem`. */
export const problemSchema: z.ZodType<Problem> = z.object({
  code: z.string(),
  message: z.string(),
  retryAfterMs: z.number().optional(),
});
