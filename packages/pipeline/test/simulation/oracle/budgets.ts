import { type Case, demand, startsOver } from "./evidence.js";

const ROUNDING_USD = 1e-6;
const ENDINGS = ["EffectCompleted", "EffectFailed", "EffectInterrupted"];

/** Each cost that reached the log is counted once, and no call starts, or may spend, beyond the budget. */
export function costIsIntact({ log, spec, countedUsd }: Case) {
  let { budget } = spec;
  let [spent, inFlight] = [0, 0];
  for (const entry of log) {
    if (entry.type === "SettingsChanged") budget = entry.budget ?? budget;
    if (entry.type === "InvocationProgressed") inFlight = entry.usage?.costUsd ?? inFlight;
    if (entry.type === "InvocationSucceeded" || entry.type === "InvocationFailed")
      inFlight = entry.deeds.billedUsd ?? 0;
    if (ENDINGS.includes(entry.type)) [spent, inFlight] = [spent + inFlight, 0];
    if (entry.type !== "EffectStarted" || entry.effect.type !== "CallAgent" || budget.maxCostUsd === null)
      continue;
    const left = budget.maxCostUsd - spent;
    demand(left > ROUNDING_USD, "A call began with the cost budget used up", entry);
    demand(
      (entry.effect.maxCostUsd ?? Infinity) <= left + ROUNDING_USD,
      "A call may spend more than is left",
      entry,
    );
  }
  demand(
    Math.abs(spent - countedUsd) < ROUNDING_USD,
    `The run counts $${countedUsd} of the $${spent} spent.`,
  );
}

/** No call starts, or may last, beyond the time budget, and only work uses that budget up. */
export function timeIsIntact({ log, spec }: Case) {
  let { budget } = spec;
  let [worked, since, lastSeen, reported] = [0, 0, 0, 0];
  for (const entry of log) {
    if (entry.type === "SettingsChanged") budget = entry.budget ?? budget;
    if (entry.type === "EffectStarted") [since, lastSeen, reported] = [entry.time, entry.time, 0];
    if (entry.type === "InvocationProgressed") lastSeen = entry.time;
    if (entry.type === "correx.MachineSlept")
      [since, lastSeen, reported] = [since + entry.ms, entry.time, reported + entry.ms];
    const { sleptMs } = entry.deeds;
    // The clock may also be set back, which hides some sleep, or forward during an append, which no handler sees.
    if (entry.type === "EffectCompleted" && sleptMs)
      demand(reported >= sleptMs || entry.time - since < sleptMs, "Sleep was counted as work", entry);
    const crashed = entry.type === "EffectInterrupted" && entry.cause === "crash";
    if (ENDINGS.includes(entry.type)) worked += Math.max(0, (crashed ? lastSeen : entry.time) - since);
    const left = (budget.maxTimeMs ?? Infinity) - worked;
    if (entry.type === "EffectStarted" && entry.effect.type === "CallAgent")
      demand(left > 0 && entry.effect.timeoutMs <= left, "A call may outlast the time budget", entry);
    if (entry.type === "OrchestrationPaused" && entry.reason?.includes("--max-time"))
      demand(left <= 0, "The run paused for time that it had not worked", entry);
  }
}

/** A crash gives back no retry and no round of fixes. Only a person does. */
export function retriesAreIntact({ log, spec: { policy } }: Case) {
  const mostFailures = policy.maxCycles * (policy.maxResultRetries + policy.maxCrashRetries + 1);
  let slept = false;
  let failures: string[] = [];
  let fixes: (number | undefined)[] = [];
  for (const entry of log) {
    if (entry.type === "OrchestrationResumed") [failures, fixes] = [[], []];
    if (["correx.WaitLifted", "InvocationSucceeded", "StepParked", "CommitCreated"].includes(entry.type))
      failures = [];
    if (entry.type === "WorktreeOpened" && entry.built) fixes.pop();
    fixes = fixes.filter((step) => !startsOver(entry, step));
    if (entry.type === "EffectStarted" || entry.type === "correx.MachineSlept")
      slept = entry.type === "correx.MachineSlept";
    if (entry.during?.type !== "CallAgent") continue;
    const step = entry.during.step?.number;
    if (
      entry.type === "InvocationFailed" &&
      entry.retriable &&
      !slept &&
      !["usage_limit", "server", "timeout"].includes(entry.kind)
    ) {
      const key = `${entry.agent} ${entry.role}`;
      failures.push(key);
      demand(
        failures.filter((each) => each === key).length <= mostFailures,
        "An agent had too many retries",
        entry,
      );
    }
    if (entry.type === "InvocationSucceeded" && entry.result.role === "fix" && step !== undefined) {
      if (entry.result.value.status === "completed") fixes.push(step);
      demand(
        fixes.filter((each) => each === step).length <= policy.maxFixRounds,
        "A step had too many fixes",
        entry,
      );
    }
  }
}
