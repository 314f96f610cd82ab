import { CorrexError } from "@correx/events";

/** Why a request to a model failed. */
export type InferenceErrorCode =
  | "rate_limited"
  | "auth"
  | "context_overflow"
  | "timeout"
  | "unavailable"
  | "invalid_request"
  | "empty_reply"
  | "broken_reply"
  | "tools_unsupported"
  | "no_provider";

/** What is known about a failure besides its code. */
export interface InferenceErrorOptions extends ErrorOptions {
  readonly providerId?: string;
  readonly retryAfterMs?: number;
}

/** A request to a model failed. The message has the server's own words and never a key. */
export class InferenceError extends CorrexError<InferenceErrorCode> {
  protected static override readonly kind: string = "InferenceError";
  /** The provider that failed. */
  readonly providerId: string | undefined;
  /** How long to wait before trying this provider again: always for `rate_limited`, else if the server said. */
  readonly retryAfterMs: number | undefined;

  constructor(code: InferenceErrorCode, message: string, options: InferenceErrorOptions = {}) {
    super(code, message, options);
    this.providerId = options.providerId;
    this.retryAfterMs = options.retryAfterMs;
  }
}
