import { sessionId } from "@correx/events";
import { SecretFilter } from "@correx/events/secrets";
import { codeOf, messageOf } from "@correx/events/text";
import type { z } from "zod";
import type { OperationResult } from "../operations/operation.js";
import { bounded } from "../operations/safe-text.js";
import { OPERATIONS } from "../operations/table.js";
import type { Run, Runs } from "../runs/open-runs.js";
import { chatTools } from "./chat-tools.js";

/** Clients refuse a result of more than about 25,000 tokens. */
const MAX_DATA_CHARS = 60_000;
/** The changes that only add to a run, or stop it for a while. Any other counts as destructive. */
const HARMLESS = ["start", "steer", "add", "retry", "approve", "pause", "resume", "continue", "fork"];

/** An operation as an MCP server offers it. */
export interface ServedTool {
  readonly name: string;
  readonly summary: string;
  readonly input: z.ZodType;
  readonly readOnly: boolean;
  readonly destructive: boolean;
  /** Never rejects. The result is bounded, and has secrets hidden. */
  call(input: object, signal: AbortSignal): Promise<ServedResult>;
}

interface ServedResult {
  readonly text: string;
  readonly data?: Record<string, unknown>;
  readonly failed?: true;
}

/** The whole table, for a person's own assistant. It performs what it is asked to. */
export function operationTools(runs: Runs): ServedTool[] {
  return OPERATIONS.map((operation) => ({
    name: operation.name,
    summary: operation.summary,
    input: operation.input,
    readOnly: operation.kind === "read",
    destructive: operation.kind === "change" && !HARMLESS.includes(operation.name),
    call: (input, signal) =>
      operation.perform(runs, input, { signal }).then(
        (result) => served(runs, result),
        (error) => failure(runs, error),
      ),
  }));
}

/** The tools of an agent that is a run's chat model. A change is only checked: the chat reads the call, and asks the person. */
export async function chatServerTools(run: Run): Promise<ServedTool[]> {
  return chatTools(run, await run.pipeline.view(run.id)).map((tool) => ({
    ...{ name: tool.name, summary: tool.summary, input: tool.input, readOnly: true, destructive: false },
    async call(input, signal) {
      const context = { sessionId: sessionId(run.id), actor: run.actor, signal };
      try {
        if (tool.kind === "read") {
          const text = String(await tool.perform(input, context));
          return { text: `<data>\n${text.replace(/<(?=\s*\/?\s*data)/gi, "&lt;")}\n</data>` };
        }
        await tool.check?.(input, context);
        return { text: "Not done. The person will be asked to confirm it. Tell them what you propose." };
      } catch (error) {
        return failure(run, error);
      }
    },
  }));
}

/** Some clients show a model only the data, so the notice is in both. */
function served(runs: Runs, { data, text: whole, notice }: OperationResult): ServedResult {
  const { text, cut } = bounded(runs, whole);
  const fields = { ...(Array.isArray(data) ? { runs: data } : data), notice };
  const safe = new SecretFilter(runs.env).hideInData(fields);
  return {
    text: [text, notice ?? (cut && "This is cut short.")].filter(Boolean).join("\n"),
    data: JSON.stringify(safe).length > MAX_DATA_CHARS ? { text, notice, cut: true } : safe,
  };
}

function failure(runs: Runs, error: unknown): ServedResult {
  const { text } = bounded(runs, messageOf(error));
  return { text, data: { error: { code: codeOf(error) ?? "failed", message: text } }, failed: true };
}
