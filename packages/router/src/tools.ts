import type { SessionId } from "@correx/events";
import type { ToolDefinition } from "@correx/inference";
import type { z } from "zod";
import { RouterError } from "./errors.js";

/** Whom a tool is called for. */
export interface ToolContext {
  readonly sessionId: SessionId;
  readonly actor: string | undefined;
  /** Aborts when the caller does, or when the tool's time is up. */
  readonly signal: AbortSignal;
}

/** A tool that changes nothing, so the router runs it when the model asks. */
export interface ReadTool<Input = unknown> extends ToolDefinition {
  readonly kind: "read";
  readonly input: z.ZodType<Input>;
  /** The model is shown what it returns, as text or JSON, or the message of what it throws. */
  perform(input: Input, context: ToolContext): unknown;
}

/** A tool that changes something, so the router never runs it, and returns a call as a proposal. */
export interface ChangeTool<Input = unknown> extends ToolDefinition {
  readonly kind: "change";
  readonly input: z.ZodType<Input>;
  /** Throws to refuse the proposal. The model is shown the message. */
  check?(input: Input, context: ToolContext): unknown;
}

/** Something that a chat model can look up or propose. */
export type Tool<Input = unknown> = ReadTool<Input> | ChangeTool<Input>;

/** Gives `perform` and `check` the type of `input`. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

/** A change that the model suggests. Nothing has been done: it is for a person to confirm. */
export interface Proposal {
  /** The tool's name. */
  readonly operation: string;
  /** What the tool's schema made of the model's arguments. */
  readonly input: unknown;
}

/** One call of a reading tool. It never holds the result. */
export interface LookUp {
  /** Unique within one answer. */
  readonly id: string;
  /** The tool's name. */
  readonly operation: string;
  readonly input: unknown;
  readonly status: "running" | "done" | "failed";
}

/** Refuses tools that a model could not call, or of which it is unclear whether they may be run. */
export function checkTools(tools: readonly Tool[]): void {
  if (!Array.isArray(tools)) throw new RouterError("invalid_argument", "tools must be an array.");
  const names = new Set<string>();
  for (const tool of tools) {
    const need = names.has(tool?.name) ? "a name of its own" : needOf(tool);
    if (need) throw new RouterError("invalid_argument", `The tool "${tool?.name}" needs ${need}.`);
    names.add(tool.name);
  }
}

function needOf(tool: Tool): string | undefined {
  if (!/^[\w-]{1,64}$/.test(tool?.name ?? "")) return "a name of up to 64 letters, digits, _ or -";
  if (typeof tool.summary !== "string") return "a summary";
  if (typeof tool.input?.safeParseAsync !== "function") return "a zod schema as its input";
  if (tool.kind === "read") return typeof tool.perform === "function" ? undefined : "a perform function";
  return tool.kind === "change" ? undefined : 'a kind, "read" or "change"';
}
