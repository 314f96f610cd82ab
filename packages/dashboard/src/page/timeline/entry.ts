import type { Role } from "@correx/pipeline";

/** One thing that happened in a run, for a while or in an instant. */
export interface Entry {
  readonly kind: "agent" | "check" | "wait" | "stop" | "commit" | "note" | "remark";
  /** The sequence of its first event. */
  readonly key: number;
  /** The sequence of its last event: where a fork from it starts. */
  sequence: number;
  /** Such as `plan` or `step-3`. */
  readonly phase: string;
  readonly title: string;
  readonly start: number;
  /** Null while it goes on. */
  end: number | null;
  /** `held` is work that was sound, but did not let the run go on, such as a review that objects. */
  outcome: "ok" | "held" | "failed" | "cut";
  verdict?: string;
  detail?: string;
  costUsd?: number | null;
  readonly agent?: string;
  readonly role?: Role;
  /** The agent that made the last call for this role, if it was another. */
  readonly after?: string;
  /** It is a review, and gave a result. */
  reviewed?: boolean;
  readonly retry?: boolean;
  readonly commit?: string;
}
