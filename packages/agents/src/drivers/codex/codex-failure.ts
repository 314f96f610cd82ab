import type { AgentFailure, AgentFailureKind } from "../../agent.js";
import { type Fields, fields, text } from "../../call/json-lines.js";
import { classify, kindOfStatus, kindOfText } from "../../failure/classify.js";

const KINDS = new Map<unknown, AgentFailureKind>([
  ["contextWindowExceeded", "context_overflow"],
  ["sessionBudgetExceeded", "budget"],
  ["usageLimitExceeded", "usage_limit"],
  ["rateLimitExceeded", "usage_limit"],
  ["unauthorized", "auth"],
  ["apiKeySpendLimitExceeded", "auth"],
  ["projectSpendLimitExceeded", "auth"],
  ["organizationSpendLimitExceeded", "auth"],
  ["serverOverloaded", "server"],
  ["internalServerError", "server"],
  ["flexUnavailable", "server"],
  ["sandboxError", "denied"],
  ["tooManyDenials", "denied"],
]);

/** Classifies a turn's error by its `codexErrorInfo`: a name, or an object that holds an HTTP status. */
export function codexFailure(error: Fields, resetsAtSeconds?: number): AgentFailure {
  const info = error.codexErrorInfo;
  const status = fields(Object.values(fields(info))[0]).httpStatusCode;
  const kind = KINDS.get(info) ?? (status === null ? "server" : kindOfStatus(status));
  const message = [error.message, error.additionalDetails]
    .map(text)
    .filter((part) => part !== "" && !/^Reconnecting\.\.\. \d/.test(part));
  const words = message.join(" ") || "Codex ended its turn without finishing it.";
  // Codex also calls an empty account a usage limit, though it never lifts.
  const noCredit = kind === "usage_limit" && resetsAtSeconds === undefined && kindOfText(words) === "auth";
  return classify(words, noCredit ? "auth" : kind, resetsAtSeconds);
}
