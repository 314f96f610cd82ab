import { CorrexError } from "@correx/events";

/** Why the router refused or failed. Failures of a model are `InferenceError`s instead. */
export type RouterErrorCode =
  | "empty_text"
  | "text_too_long"
  | "invalid_argument"
  | "budget_too_small"
  | "workflow_ended"
  | "unknown_note"
  | "key_reused"
  | "store_busy"
  | "describe_failed";

/** The router refused a call, and appended nothing. */
export class RouterError extends CorrexError<RouterErrorCode> {
  protected static override readonly kind: string = "RouterError";
}

/** The instructions, the status and the person's text do not fit the budget. None of them is ever dropped. */
export class BudgetTooSmallError extends RouterError {
  protected static override readonly kind: string = "BudgetTooSmallError";
  /** The smallest budget that would do. */
  readonly neededTokens: number;
  readonly tokenBudget: number;

  constructor(neededTokens: number, tokenBudget: number) {
    super(
      "budget_too_small",
      `The message, with the instructions and the status, needs ${neededTokens} tokens, but the budget is ${tokenBudget}. Shorten the message or raise the token budget.`,
    );
    this.neededTokens = neededTokens;
    this.tokenBudget = tokenBudget;
  }
}
