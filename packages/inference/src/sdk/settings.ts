import { CorrexError } from "@correx/events";
import { z } from "zod";
import { ModelCapability } from "../provider.js";

const MAX_TIMER_MS = 2 ** 31 - 1;
const duration = z.number().positive().max(MAX_TIMER_MS);

const settings = z.object({
  model: z.string().trim().min(1),
  id: z.string().min(1).optional(),
  capabilities: z.array(z.enum(ModelCapability)).optional(),
  contextWindow: z.int().positive().optional(),
  timeoutMs: duration.optional(),
  idleTimeoutMs: duration.optional(),
  sampling: z.enum(["both", "temperature", "none"]).optional(),
  instructionsRole: z.enum(["system", "user"]).optional(),
  reasoning: z.enum(["auto", "unopened", "none"]).optional(),
  maxTokensField: z.enum(["max_tokens", "max_completion_tokens"]).optional(),
  jsonMode: z.enum(["schema", "object", "prompt"]).optional(),
});

/** A provider was set up wrongly. `problem` must not quote a value, which could be a key. */
export function invalidSetting(problem: string): CorrexError {
  return new CorrexError("invalid_argument", problem);
}

/** Refuses bad settings when a provider is made, since they often come from a file that no compiler saw. */
export function checkSettings(options: object): void {
  const issue = settings.safeParse(options).error?.issues[0];
  if (issue) throw invalidSetting(`Correct the provider's \`${issue.path.join(".")}\`. ${issue.message}.`);
}
