import { stageId } from "@correx/events";
import { RouterError } from "./errors.js";
import type { ChatOptions } from "./facade.js";
import { checkTools } from "./tools.js";

const MAX_TEXT_LENGTH = 65_536;
const MAX_ACTOR_LENGTH = 256;
const MAX_NAME_LENGTH = 512;

/** Whether a person is asking about the workflow or giving it guidance. */
export type ChatMode = "CHAT" | "STEERING";

/** The values of `ChatMode`, by name. */
export const ChatMode: { readonly [Mode in ChatMode]: Mode } = { CHAT: "CHAT", STEERING: "STEERING" };

/** What a person can say about a note besides its text. */
export interface NoteOptions {
  /** The stage that the person has in mind. It does not limit where a note applies. */
  readonly stageId?: string | null;
  /** The one step that a note is for, from 1, in a workflow with numbered steps. */
  readonly step?: number;
  /** Who is adding the note. */
  readonly actor?: string;
  /** Your name for this message. If it comes again, nothing more is stored, and the first result is returned. */
  readonly idempotencyKey?: string;
}

/** Refuses text that shows nothing or is too long. */
export function checkText(kind: "message" | "note", text: string): void {
  if (typeof text !== "string" || !/[^\s\p{Cc}\p{Cf}]/u.test(text)) {
    throw new RouterError("empty_text", `The ${kind} is empty. Give it some text.`);
  }
  if (text.length > MAX_TEXT_LENGTH) {
    throw new RouterError(
      "text_too_long",
      `The ${kind} has ${text.length} characters, and the limit is ${MAX_TEXT_LENGTH}. Shorten it.`,
    );
  }
}

/** Refuses options that a note's event could not hold, before a model is paid to write the note. */
export function checkNoteOptions(options: NoteOptions): void {
  // A bare "STEERING" would pass for no options, and lose the person's guidance.
  if (typeof options !== "object" || options === null) refuse("The options", "an object", options);
  const { stageId: stage, step, actor } = options;
  if (stage !== undefined && stage !== null) stageId(stage);
  checkName("idempotencyKey", options.idempotencyKey);
  if (step !== undefined) checkCount("step", step);
  if (actor !== undefined && (typeof actor !== "string" || actor.length > MAX_ACTOR_LENGTH)) {
    throw new RouterError(
      "invalid_argument",
      `actor must be a string of at most ${MAX_ACTOR_LENGTH} characters.`,
    );
  }
}

/** Refuses bad options of a message, before a model is asked. */
export function checkChatOptions(options: ChatOptions): void {
  checkNoteOptions(options);
  const { mode = "CHAT", thread, tools, regenerate, idempotencyKey } = options;
  checkMode(mode);
  checkName("thread", thread);
  if (tools !== undefined) checkTools(tools);
  if (regenerate && (thread === undefined || idempotencyKey === undefined)) {
    throw new RouterError("invalid_argument", "regenerate needs the message's thread and idempotencyKey.");
  }
}

function checkName(name: string, value: string | undefined): void {
  if (value === undefined || (typeof value === "string" && value !== "" && value.length <= MAX_NAME_LENGTH))
    return;
  refuse(name, `a string of 1 to ${MAX_NAME_LENGTH} characters`, value);
}

/** Refuses a mode that would otherwise pass for `CHAT`, and lose the person's guidance. */
export function checkMode(mode: string): void {
  if (!Object.hasOwn(ChatMode, mode)) refuse("mode", '"CHAT" or "STEERING"', mode);
}

/** Refuses anything but a whole number from 1. */
export function checkCount(name: string, value: number): void {
  if (!Number.isSafeInteger(value) || value < 1) refuse(name, "a whole number, 1 or more", value);
}

/** Refuses anything but a number from 0 to `max`. */
export function checkRange(name: string, value: number, max: number): void {
  if (typeof value !== "number" || !(value >= 0 && value <= max))
    refuse(name, `a number from 0 to ${max}`, value);
}

function refuse(name: string, rule: string, value: unknown): never {
  const got = typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
  throw new RouterError("invalid_argument", `${name} must be ${rule}; got ${got}.`);
}
