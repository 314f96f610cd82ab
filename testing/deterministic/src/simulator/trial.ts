import { isDeepStrictEqual } from "node:util";
import { createEngine, engineEvents, type Workflow } from "@correx/engine";
import { CorrexError, createMemoryEventStore, type StoredEvent, sessionId } from "@correx/events";
import { seededIds } from "../seeded-ids.js";
import {
  checkChildren,
  checkEffects,
  checkFencing,
  checkNotes,
  checkSignals,
  checkTasks,
  type Log,
} from "./checks.js";
import { type FaultPlan, Faults } from "./faults.js";
import { isFinal, Ledger } from "./ledger.js";
import type { Machine } from "./machine.js";
import { Person } from "./person.js";
import { seededRandom } from "./random.js";
import type { Fault, Scenario, World } from "./scenario.js";
import { type Ending, supervise, type TrialLimits } from "./supervise.js";
import { Timeline } from "./timeline.js";

/** A trial broke a promise. The message says how to run that trial alone; `cause` is what was thrown. */
export class SimulationError extends CorrexError<"simulation_failed"> {
  protected static override readonly kind: string = "SimulationError";
  readonly seed: number;
  readonly faults: readonly Fault[];
  /** The trial's log. It is not enumerable, so that a test runner does not print it. */
  declare readonly events: readonly StoredEvent[];

  constructor(
    seed: number,
    again: string,
    faults: readonly Fault[],
    events: readonly StoredEvent[],
    cause: unknown,
  ) {
    const problem = cause instanceof Error ? cause.message : String(cause);
    const struck = faults
      .map(({ kind, boundary, at }) => `\n  ${kind} at boundary ${boundary}, ${at}`)
      .join("");
    super(
      "simulation_failed",
      `Seed ${seed} failed: ${problem}\nFaults:${struck || " none"}\nRun it alone with ${again}.`,
      { cause },
    );
    this.seed = seed;
    this.faults = faults;
    Object.defineProperty(this, "events", { value: events });
  }
}

/** One trial: its seed, its faults, and the call that repeats it. */
export interface TrialPlan extends TrialLimits {
  readonly seed: number;
  readonly faultPlan: FaultPlan;
  readonly again: string;
}

/** Runs a fresh world to its end under a plan of faults, and checks it. */
export async function runTrial<State>(
  scenario: Scenario<State>,
  { seed, faultPlan, again, ...limits }: TrialPlan,
): Promise<Ledger> {
  const timeline = new Timeline();
  const id = sessionId("simulation");
  const ledger = new Ledger(id, timeline);
  let events: readonly StoredEvent[] = [];
  try {
    const world = await scenario({
      seed,
      sessionId: id,
      random: seededRandom(`world:${seed}`),
      ids: seededIds(`world:${seed}`),
    });
    const { store = createMemoryEventStore({ events: engineEvents }), connect = (direct) => direct } = world;
    const machine: Machine = {
      sessionId: id,
      store,
      connect,
      ids: seededIds(seed),
      timeline,
      ledger,
      order: seededRandom(`order:${seed}`),
      lockHolders: new Map(),
      wakeRunner() {},
      lastPid: 0,
    };
    const person = new Person(machine);
    const faults = new Faults(machine, person, faultPlan, seededRandom(`faults:${seed}`), world.note);
    try {
      await person.append(world.openingEvents ?? []);
      const logs: Log[] = [];
      const ending = await timeline
        .runUntil(supervise(machine, world, person, faults, limits))
        .finally(async () => {
          for (const sessionId of new Set([id, ...ledger.workflows.keys()]))
            logs.push({ sessionId, events: await store.read(sessionId) });
          events = logs[0]?.events ?? [];
          // A fenced owner's append derails the run in many ways, so it is named before any of them.
          for (const log of logs) checkFencing(log.events, ledger);
        });
      await checkEnd(machine, world, ending, logs);
    } finally {
      await store.close();
    }
  } catch (error) {
    throw new SimulationError(seed, again, ledger.faults, events, error);
  }
  return ledger;
}

async function checkEnd<State>(
  { store, ledger }: Machine,
  world: World<State>,
  ending: Ending<State>,
  logs: readonly Log[],
): Promise<void> {
  const events = logs[0]?.events ?? [];
  checkNotes(events, ledger);
  checkSignals(events, ledger);
  checkChildren(logs, ledger);
  for (const log of logs) {
    const workflow = ledger.workflows.get(log.sessionId);
    if (!workflow || log.events.length === 0) continue;
    checkEffects(log, ledger);
    checkTasks(log, workflow, ledger);
    const replay = await createEngine({ store }).replay(log.sessionId, workflow);
    if (replay.matches) continue;
    const { sequence, recorded, decided } = replay;
    throw new Error(
      `Replay differs at event ${sequence} of ${log.sessionId}: the log has ${JSON.stringify(recorded)}, the workflow decides ${JSON.stringify(decided)}. Is it pure?`,
    );
  }
  const state = foldAndCompare(world.workflow, ending, events);
  await world.check?.({ outcome: { ...ending.outcome, state }, events, faults: ledger.faults });
}

function foldAndCompare<State>(
  { initialState, reduce }: Workflow<State>,
  { outcome, sequence: lastSeen }: Ending<State>,
  events: readonly StoredEvent[],
): State {
  // The engine folds nothing after the event that ends a run for good.
  const sequence = Math.min(lastSeen, events.find(isFinal)?.sequence ?? lastSeen);
  const seen = events.slice(0, sequence).reduce((state, event) => reduce(state, event), initialState);
  if (!isDeepStrictEqual(seen, outcome.state))
    throw new Error("The runner's state is not the fold of the log. Is the reducer pure?");
  return events.slice(sequence).reduce((state, event) => reduce(state, event), seen);
}
