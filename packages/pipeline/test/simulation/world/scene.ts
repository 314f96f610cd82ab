import type { SeededRandom } from "@correx/testing";
import type { Mischief } from "./mischief.js";
import type { Repository } from "./repository.js";

/** What really happened in one attempt at an effect, whatever the log says of it. */
export interface Deeds {
  /** The files that an agent or a check found in the worktree. */
  sawTree?: string;
  /** They found it without something that the set-up gave it. */
  unprepared?: boolean;
  prompt?: string;
  /** The line, unlike any other, that an agent wrote as its work. */
  wrote?: string;
  billedUsd?: number;
  sleptMs?: number;
  committed?: string;
}

/** What the simulated git, agents and programs act on during one attempt. */
export interface Scene {
  readonly repository: Repository;
  readonly random: SeededRandom;
  readonly strikes: Mischief["strikes"];
  readonly deeds: Deeds;
  /** The runner may crash here. It rejects once another has taken over, which ends the old one's children. */
  point(label: string): Promise<void>;
  /** Lets simulated time pass, with a crash point. */
  spend(ms: number): Promise<void>;
  now(): number;
}
