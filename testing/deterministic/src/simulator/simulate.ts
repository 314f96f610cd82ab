import type { Effect } from "@correx/engine";
import { CorrexError } from "@correx/events";
import type { FaultPlan } from "./faults.js";
import { seededRandom } from "./random.js";
import type { FaultKind, Scenario } from "./scenario.js";
import type { TrialLimits } from "./supervise.js";
import { runTrial, type TrialPlan } from "./trial.js";

/** How `sweepCrashes` is set up. */
export interface SweepOptions extends TrialLimits {
  /** Seeds the world, the same way in every trial. 1 by default. */
  readonly seed?: number;
  /** Runs only the trial that crashes at this boundary. */
  readonly boundary?: number;
}

/** How `simulate` is set up. */
export interface SimulateOptions extends TrialLimits {
  /** The first seed. 1 by default. */
  readonly seed?: number;
  /** How many seeds in a row to try. 100 by default, or 1 if `seed` is given. */
  readonly trials?: number;
  /** How often each kind strikes, relative to the others. 0 turns one off. */
  readonly weights?: Partial<Record<FaultKind, number>>;
  /** The most faults in one trial. 12 by default. */
  readonly maxFaults?: number;
}

/** What was tried. Every trial passed, or the call would have thrown. */
export interface SimulationReport {
  readonly trials: number;
  readonly events: number;
  readonly faults: Readonly<Record<FaultKind, number>>;
}

const WEIGHTS: Record<FaultKind, number> = {
  crash: 10,
  lostRequest: 5,
  lostReply: 10,
  freeze: 6,
  note: 10,
  withdrawal: 4,
  pause: 6,
  cancel: 0.5,
  clockJump: 3,
};
const KINDS = Object.keys(WEIGHTS) as FaultKind[];
/** Each seed has one of these: low rates reach the end of a long run, and high ones pile faults on recoveries. */
const FAULT_RATES = [0.005, 0.02, 0.05, 0.2] as const;

/** Runs a scenario undisturbed, and then with a crash at boundary 1, 2 and so on, until none is left. */
export async function sweepCrashes<State, E extends Effect, Extra extends object = object>(
  scenario: Scenario<State, E, Extra>,
  { seed = 1, boundary, ...limits }: SweepOptions = {},
): Promise<SimulationReport> {
  checkCounts({ seed, boundary, ...limits });
  const tally = new Tally(scenario);
  const crashAt = (target: number) =>
    tally.run({
      ...limits,
      seed,
      faultPlan: (reached) => (reached === target ? "crash" : undefined),
      again: `sweepCrashes(scenario, { seed: ${seed}, boundary: ${target} })`,
    });
  const { boundaries } = await crashAt(boundary ?? 0);
  for (let target = 1; boundary === undefined && target <= boundaries; target++) await crashAt(target);
  return tally.report;
}

/** Runs a scenario once for each seed, with random faults. It throws a `SimulationError` at the first that fails. */
export async function simulate<State, E extends Effect, Extra extends object = object>(
  scenario: Scenario<State, E, Extra>,
  options: SimulateOptions = {},
): Promise<SimulationReport> {
  const {
    seed: firstSeed = 1,
    trials = options.seed === undefined ? 100 : 1,
    weights,
    maxFaults = 12,
    ...limits
  } = options;
  checkCounts({ seed: firstSeed, maxFaults, ...limits });
  checkCounts({ trials }, 1);
  const tally = new Tally(scenario);
  for (let seed = firstSeed; seed < firstSeed + trials; seed++) {
    const faultPlan = randomPlan(seed, { ...WEIGHTS, ...weights }, maxFaults);
    await tally.run({
      ...limits,
      seed,
      faultPlan,
      again: `simulate(scenario, { ...options, seed: ${seed}, trials: 1 })`,
    });
  }
  return tally.report;
}

function randomPlan(seed: number, weights: Record<FaultKind, number>, maxFaults: number): FaultPlan {
  const random = seededRandom(`plan:${seed}`);
  const rate = random.pick(FAULT_RATES);
  let left = maxFaults;
  return (_boundary, isPossible) => {
    if (left === 0 || !random.chance(rate)) return undefined;
    const possible = KINDS.filter(isPossible);
    let roll = random.next() * possible.reduce((sum, kind) => sum + weights[kind], 0);
    for (const kind of possible) {
      roll -= weights[kind];
      if (roll >= 0) continue;
      left -= 1;
      return kind;
    }
    return undefined;
  };
}

/** A count that is NaN would run no trial, and pass. */
function checkCounts(counts: Record<string, number | undefined>, least = 0): void {
  for (const [name, value] of Object.entries(counts)) {
    if (value === undefined || (Number.isSafeInteger(value) && value >= least)) continue;
    throw new CorrexError("invalid_argument", `${name} must be a whole number from ${least}; got ${value}.`);
  }
}

class Tally<State, E extends Effect, Extra extends object> {
  readonly report = {
    trials: 0,
    events: 0,
    faults: Object.fromEntries(KINDS.map((kind) => [kind, 0])) as Record<FaultKind, number>,
  };
  readonly #scenario: Scenario<State>;

  constructor(scenario: Scenario<State, E, Extra>) {
    // A trial only passes effects and context from one part of the world to another, so it needs neither type.
    this.#scenario = scenario as unknown as Scenario<State>;
  }

  async run(plan: TrialPlan): Promise<{ boundaries: number }> {
    const ledger = await runTrial(this.#scenario, plan);
    this.report.trials += 1;
    this.report.events += ledger.events;
    for (const { kind } of ledger.faults) this.report.faults[kind] += 1;
    return ledger;
  }
}
