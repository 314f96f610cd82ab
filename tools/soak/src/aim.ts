import { createHash } from "node:crypto";
import type { Story } from "./story.js";

/** Numbers from 0 up to 1 that depend only on a seed. */
export function seededRandom(seed: number): () => number {
  let drawn = 0;
  return () => createHash("sha256").update(`${seed}:${drawn++}`).digest().readUInt32LE() / 2 ** 32;
}

/** The chance that an effect is struck. Those that are rare in a run, or change git's state, get more. */
const ODDS: Readonly<Record<string, number>> = {
  OpenWorktree: 0.08,
  RunSetup: 0.15,
  SaveCheckpoint: 0.1,
  CreateCommit: 0.35,
  FindCommit: 0.2,
  FetchBase: 0.2,
  ReplayCommits: 0.35,
  ConcludeConflict: 0.35,
  ReleaseWorktree: 0.3,
  ApplyChange: 0.3,
  MoveQueue: 0.15,
  RemoveSlots: 0.7,
};
const OTHER_ODDS = 0.05;
const BUILDING_ODDS = 0.45;
/** A parallel run has more effects, and its kills must last to its end. */
const PARALLEL_SHARE = 0.5;
/** This share of kills falls at a random time after the command starts, whatever it is doing. */
const BLIND_SHARE = 0.15;
const BLIND_WITHIN_MS = 1_500;

/** Chooses when one runner dies. */
export class Aim {
  /** Whether its children die with it. If not, they are orphans that the next runner must end. */
  readonly withChildren: boolean;
  readonly #random: () => number;
  readonly #durationsMs: ReadonlyMap<string, number>;
  readonly #share: number;
  #at: number;

  constructor(random: () => number, durationsMs: ReadonlyMap<string, number>, story: Story) {
    this.#share = story.name === "parallel" ? PARALLEL_SHARE : 1;
    this.#random = random;
    this.#durationsMs = durationsMs;
    this.withChildren = random() < 0.5;
    this.#at = random() < BLIND_SHARE ? Date.now() + random() * BLIND_WITHIN_MS : Infinity;
  }

  /** Perhaps picks a moment inside an effect that has just begun. */
  consider(effect: string, startedAt: number, hasWorktree: boolean): void {
    const odds = hasWorktree ? (ODDS[effect] ?? OTHER_ODDS) : BUILDING_ODDS;
    if (this.#at === Infinity && this.#random() < odds * this.#share)
      this.#at = startedAt + this.#random() * (this.#durationsMs.get(effect) ?? 10);
  }

  get isDue(): boolean {
    return Date.now() >= this.#at;
  }
}
