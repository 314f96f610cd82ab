import type { Entry } from "./entry.js";

/** The chart's width in its own units. Marks that fall on the same unit are drawn once. */
export const WIDTH = 1000;

/** No wait or stop takes more than this share of the time spent working. */
const MAX_IDLE_SHARE = 0.15;
const MIN_BAR = 4;

/** A timeline's geometry. Its size does not grow with the run's length. */
export interface Layout {
  /** Each lane's bars as one SVG path for each kind of bar. */
  readonly lanes: ReadonlyMap<string, ReadonlyMap<string, string>>;
  readonly phases: readonly { readonly name: string; readonly x: number; width: number }[];
  /** The cost so far, at the end of each call. */
  readonly costs: readonly { readonly x: number; readonly usd: number }[];
  /** For each unit, the index of the last entry that begins there. */
  readonly starts: ReadonlyMap<number, number>;
  readonly shortened: boolean;
}

const isIdle = ({ kind }: Entry): boolean => kind === "wait" || kind === "stop";

/** Lays entries end to end, but for those that overlap, with a lane for each agent and track. `now` ends the one that is still open. */
export function layOut(entries: readonly Entry[], now: number): Layout {
  const lengthOf = ({ start, end }: Entry): number => Math.max(0, (end ?? now) - start);
  const maxIdle = Math.max(
    1,
    entries.reduce((sum, entry) => sum + (isIdle(entry) ? 0 : lengthOf(entry)), 0) * MAX_IDLE_SHARE,
  );
  const shownOf = (entry: Entry): number =>
    isIdle(entry) ? Math.min(maxIdle, lengthOf(entry)) : lengthOf(entry);
  let [shownMs, latestEnd] = [0, -Infinity];
  const spans = entries.map((entry) => {
    const from = Math.max(0, shownMs - Math.max(0, latestEnd - entry.start));
    shownMs = Math.max(shownMs, from + shownOf(entry));
    latestEnd = Math.max(latestEnd, entry.start + shownOf(entry));
    return { entry, from, to: from + shownOf(entry) };
  });
  const unit = (ms: number): number => Math.round((ms * WIDTH) / (shownMs || 1));

  const bars = new Map<string, Map<string, Map<number, number>>>();
  const phases = new Map<number, Layout["phases"][number]>();
  const starts = new Map<number, number>();
  let phase: Layout["phases"][number] | undefined;
  for (const [index, { entry, from, to }] of spans.entries()) {
    const [x, end] = [unit(from), unit(to)];
    starts.set(x, index);
    if (entry.track === undefined) {
      if (phase?.name !== entry.phase) phase = { name: entry.phase, x, width: 0 };
      phase.width = end - phase.x;
      if (phase.width >= 12) phases.set(phase.x, phase);
    }
    const lane = laneOf(entry);
    if (lane === null) continue;
    const kinds = bars.get(lane) ?? new Map<string, Map<number, number>>();
    const kind = barKind(entry);
    bars.set(
      lane,
      kinds.set(
        kind,
        (kinds.get(kind) ?? new Map()).set(Math.min(x, WIDTH - MIN_BAR), Math.max(MIN_BAR, end - x - 2)),
      ),
    );
  }
  const costs = new Map<number, number>();
  let [usd, reached] = [0, 0];
  for (const { entry, from, to } of spans.toSorted((a, b) => a.to - b.to)) {
    if (typeof entry.costUsd !== "number") continue;
    const x = unit(Math.max(from, reached));
    costs.set(x, costs.get(x) ?? usd).set(unit(to), usd + entry.costUsd);
    [usd, reached] = [usd + entry.costUsd, to];
  }
  const rank = (name: string): number => ["Checks", "Waits"].indexOf(name);
  return {
    lanes: new Map(
      [...bars].sort(([a], [b]) => rank(a) - rank(b)).map(([lane, kinds]) => [lane, pathsOf(kinds)]),
    ),
    phases: [...phases.values()],
    costs: [...costs].map(([x, total]) => ({ x, usd: total })),
    starts,
    shortened: entries.some((entry) => shownOf(entry) < lengthOf(entry)),
  };
}

function laneOf(entry: Entry): string | null {
  if (entry.track !== undefined) return `Parallel ${entry.track}`;
  return entry.agent ?? (entry.kind === "check" ? "Checks" : isIdle(entry) ? "Waits" : null);
}

function barKind({ kind, outcome, role }: Entry): string {
  if (kind === "wait" || kind === "stop") return "idle";
  if (outcome === "failed" || outcome === "held") return outcome;
  return kind === "check" ? "passed" : role === "review" ? "review" : "work";
}

/** Trouble is drawn last, so that nothing covers it. */
function pathsOf(kinds: ReadonlyMap<string, ReadonlyMap<number, number>>): Map<string, string> {
  const rank = (kind: string): number => ["held", "failed"].indexOf(kind);
  const sorted = [...kinds].sort(([a], [b]) => rank(a) - rank(b));
  return new Map(
    sorted.map(([kind, bars]) => [
      kind,
      [...bars].map(([x, width]) => `M${x} 0h${width}v1h-${width}z`).join(""),
    ]),
  );
}
