import type { Budget, SandboxSpec, Team } from "../core/contract/run-spec.js";

/** What an edit did to a plan, by the steps' numbers. */
export interface PlanChanges {
  readonly added: readonly number[];
  readonly changed: readonly number[];
  /** These are now skipped. */
  readonly removed: readonly number[];
  readonly reordered: boolean;
}

/** The settings of the continuation that a finished run needs in order to go back to a step. */
export type RevisitOptions = Pick<ContinueRequest, "id" | "team" | "budget" | "parallel" | "allowSecretsIn">;

/** The steps that a retry or an undo put in a plan, and the run that has them: a new one, if the old had finished. */
export interface Revisit {
  readonly run: string;
  readonly steps: readonly number[];
}

/** What a person asks of a run that goes on from a finished one. With no task and no steps, it rebases and verifies. */
export interface ContinueRequest {
  readonly id?: string;
  /** As for a new run. With `steps`, it only says what they are about. */
  readonly task?: string;
  readonly taskFile?: string;
  readonly plan?: "auto" | "items" | "agent";
  readonly tick?: boolean;
  /** The plan, ready made. A step that is stuck is parked, as an item of a list is. */
  readonly steps?: readonly {
    readonly title: string;
    readonly detail?: string;
    readonly sourceId?: string;
  }[];
  readonly approve?: boolean;
  /** By default, the earlier run's. Limits count from nothing again. */
  readonly team?: Team;
  readonly budget?: Partial<Budget>;
  readonly parallel?: number;
  /** Confines a run whose forerunner was not confined. */
  readonly sandbox?: Partial<SandboxSpec>;
  readonly allowSecretsIn?: readonly string[];
}
