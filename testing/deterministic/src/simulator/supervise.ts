import type { HandedBack, RunOutcome } from "@correx/engine";
import { CorrexError } from "@correx/events";
import { type Faults, LostMessage } from "./faults.js";
import { deadlineOf } from "./ledger.js";
import type { Machine } from "./machine.js";
import { type Person, SIMULATED_REASON } from "./person.js";
import { Process, type Striker } from "./process.js";
import type { World } from "./scenario.js";
import { Sender } from "./sender.js";

/** Bounds on a trial. Passing one means that the run does not come to an end. */
export interface TrialLimits {
  /** How often the workflow's own pauses and failures are resumed. 100 by default. */
  readonly maxResumes?: number;
  /** How many events the run and its children may have. 20,000 by default. */
  readonly maxEvents?: number;
}

/** The last runner's outcome, and how much of the log its state covers. */
export interface Ending<State, Outcome = RunOutcome<State>> {
  readonly outcome: Outcome;
  readonly sequence: number;
}

const DEFECTS = new Set<string | undefined>([
  "no_progress",
  "workflow_error",
  "invalid_decision",
  "invalid_result",
]);

/** Starts the runner, and starts it again after each crash and pause, until the run has come to an end. */
export async function supervise<State>(
  machine: Machine,
  world: World<State>,
  person: Person,
  faults: Faults,
  { maxResumes = 100, maxEvents = 20_000 }: TrialLimits,
): Promise<Ending<State>> {
  const { ledger } = machine;
  const frozenRuns: Promise<unknown>[] = [];
  const sender = new Sender(machine, world.signals ?? []);
  for (let resumes = 0; ; ) {
    const woken = new Promise<void>((resolve) => {
      machine.wakeRunner = resolve;
    });
    const strike: Striker = (self, boundary) =>
      ledger.events <= maxEvents ? faults.strike(self, boundary) : void self.halt();
    const process = new Process(machine, (self, boundary) => {
      const sending = sender.atBoundary();
      return sending
        ? sending.then(() => (self.isHalted ? undefined : strike(self, boundary)))
        : strike(self, boundary);
    });
    const running = live(machine, world, faults, process);
    const ending = await Promise.race([running, process.halted]);
    if (ledger.events > maxEvents) throw new Error(`The run did not end within ${maxEvents} events.`);
    if (faults.hasFrozen(process)) frozenRuns.push(running);
    await person.answered();
    if (ending === undefined) continue;

    const { outcome, sequence } = ending;
    if (outcome.status === "RUNNING") {
      const at = deadlineOf(outcome.resumeAt);
      const callOff = Number.isFinite(at) ? machine.timeline.setAlarm(at, machine.wakeRunner) : undefined;
      await woken;
      callOff?.();
      await person.answered();
      continue;
    }
    if (outcome.status === "FAILED" && DEFECTS.has(outcome.code))
      throw new Error(`The run failed with ${outcome.code}: ${outcome.reason}`);
    if (outcome.status !== "COMPLETED" && !(outcome.status === "FAILED" && outcome.code === "cancelled")) {
      if (person.hasCancelled || outcome.reason === SIMULATED_REASON) continue;
      const answer = world.resume?.(outcome) ?? outcome.status === "PAUSED";
      if (answer !== false) {
        if (++resumes > maxResumes)
          throw new Error(
            `The run did not end within ${maxResumes} resumes. It last stopped with: ${outcome.reason}`,
          );
        if (answer !== true) await person.append(answer);
        continue;
      }
    }
    faults.thawAll();
    await Promise.all(frozenRuns);
    await sender.finish();
    return { outcome, sequence };
  }
}

/** One life of the runner. It has no ending if the run was taken from it, or the store stayed out of reach. */
async function live<State>(
  { sessionId, order }: Machine,
  world: World<State>,
  faults: Faults,
  process: Process,
): Promise<Ending<State, RunOutcome<State> | HandedBack<State>> | undefined> {
  let sequence = Number.POSITIVE_INFINITY;
  // Some runners of tasks and signals are queue workers, which let go of a run that waits.
  const handsBack = (world.workflow.tasks !== undefined || world.signals !== undefined) && order.chance(0.3);
  try {
    const outcome = await process.engine.run(sessionId, world.workflow, world.handler(process), {
      context: world.context?.(process),
      input: world.input,
      signal: process.interrupt.signal,
      handBack: handsBack ? { waitsOverMs: 0 } : undefined,
      onEvent(event) {
        sequence = event.sequence;
      },
    });
    return { outcome, sequence };
  } catch (error) {
    const wasFenced = faults.hasFrozen(process) && error instanceof CorrexError && error.code === "run_lost";
    if (!wasFenced && !(error instanceof LostMessage)) throw error;
    process.excuse();
    return undefined;
  }
}
