import type { SeededRandom } from "@correx/testing";

const KINDS = [
  ...["missing", "auth", "usage_limit", "server", "context_overflow", "denied", "idle", "timeout", "crash"],
  ...["invalid result", "partial", "blocked", "no change", "no message", "bug", "ignored note", "own commit"],
  ...[
    "stray edit",
    "objection",
    "omitted note",
    "pending note",
    "markers left",
    "flaky check",
    "failed set-up",
  ],
  ...[
    "hook refuses",
    "hook rewrites",
    "full disk",
    "lost worktree",
    "failed push",
    "base moves",
    "base clashes",
  ],
  ...["skip", "add", "hand edit", "database down", "closed lid", "half a pair", "impatience"],
  ...["edit plan", "retry", "undo", "pause after step", "request"],
  ...["ignored file", "check rewrites", "live edit", "touched base"],
  ...["git clean", "service", "reload", "locked key", "secret"],
] as const;

export type MischiefKind = (typeof KINDS)[number];

/** What may go on for ever, and must then stop the run rather than keep it busy. A usage limit is rightly waited out. */
const ENDLESS: readonly [MischiefKind, ...MischiefKind[]] = [
  "crash",
  "timeout",
  "invalid result",
  "partial",
  "blocked",
  "bug",
  "ignored note",
  "objection",
  "pending note",
  "markers left",
  "flaky check",
  "hook refuses",
  "hook rewrites",
  "check rewrites",
  "secret",
];

/** Decides when the world misbehaves. */
export interface Mischief {
  /** Asked at each chance of that kind. `weight` scales the odds where such chances are many or few. */
  strikes(kind: MischiefKind, weight?: number): boolean;
  /** It never stops, so the run need not complete. */
  readonly endless: boolean;
}

/** Each seed has its own few kinds, so that they come often enough to pile up, and a supply that runs out. */
export function randomMischief(random: SeededRandom): Mischief {
  const odds = new Map(KINDS.map((kind) => [kind, random.chance(0.3) ? random.pick([0.05, 0.2, 0.6]) : 0]));
  const endless = random.chance(0.1) ? random.pick(ENDLESS) : null;
  let supply = random.pick([3, 8, 20]);
  return {
    endless: endless !== null,
    strikes(kind, weight = 1) {
      if (kind === endless) return true;
      return supply > 0 && random.chance((odds.get(kind) ?? 0) * weight) && supply-- > 0;
    },
  };
}

/** Each kind strikes at the listed chances of its own, counted from 1. */
export function plannedMischief(plan: Partial<Record<MischiefKind, readonly number[]>>): Mischief {
  const chances = new Map<MischiefKind, number>();
  return {
    endless: false,
    strikes(kind) {
      const chance = (chances.get(kind) ?? 0) + 1;
      chances.set(kind, chance);
      return plan[kind]?.includes(chance) ?? false;
    },
  };
}
