import type { Synchronous } from "./durability.js";
import type { Figures } from "./suite.js";
import { timed } from "./workload.js";

/** How many tasks of a fan-out run at once. */
export const AT_ONCE = 50;

/** How many steps a loop or a fan-out takes, and how durably. */
export interface StepsOptions {
  readonly synchronous: Synchronous;
  readonly steps: number;
}

/** A fan-out's options. */
export interface FanOutOptions extends StepsOptions {
  /** How many of the items that are left Correx's workflow lists at a time. All of them by default. */
  readonly listed?: number;
}

/** Runs a loop twice and times the second run, so that no contender is charged for loading and compiling its code. */
export async function stepRate(steps: number, runLoop: (runId: string) => Promise<void>): Promise<Figures> {
  await runLoop("warm-up");
  const before = process.cpuUsage();
  const { ms } = await timed(() => runLoop("timed"));
  const { user, system } = process.cpuUsage(before);
  return { perSecond: (steps / ms) * 1000, ms, cpuMs: (user + system) / 1000 };
}
