import { setTimeout as sleep } from "node:timers/promises";
import { Aim } from "./aim.js";
import { killProcesses } from "./processes.js";
import { type Mark, RunLog } from "./run-log.js";
import type { Command, Site } from "./site.js";
import { RUN } from "./story.js";

const POLL_MS = 4;
const NOTE_CHANCE = 0.25;

/** What is done to a run. */
export interface Torment {
  readonly random: () => number;
  readonly maxKills: number;
  /** How long each type of effect takes when undisturbed. */
  readonly durationsMs: ReadonlyMap<string, number>;
}

/** A run that has been driven to its end. */
export interface Ordeal {
  readonly log: RunLog;
  /** What each kill cut short. */
  readonly kills: readonly (readonly string[])[];
  /** The notes that `steer` acknowledged. */
  readonly notes: readonly string[];
}

/** Starts the site's run, and kills and resumes it until it completes. */
export async function torment(site: Site, { random, maxKills, durationsMs }: Torment): Promise<Ordeal> {
  const log = new RunLog(site.database);
  const kills: string[][] = [];
  const steering: Promise<string[]>[] = [];
  try {
    while (!log.has("WorkflowCompleted")) {
      const [since, begun] = [log.mark(), log.entries.length > 0];
      const aim = kills.length < maxKills ? new Aim(random, durationsMs, site.story) : undefined;
      if (aim && begun && random() < NOTE_CHANCE)
        steering.push(steer(site, `Keep part ${steering.length + 1} tidy`, random() * 1000));
      const runner = site.correx(begun ? ["resume", RUN] : site.story.start);
      await watch(site, runner, log, aim);
      const { code, stdout, stderr } = await runner.ended;
      if (runner.child.signalCode === "SIGKILL") kills.push(placesOf(log, since));
      else if (code !== 0) throw new Error(`The runner exited with ${code}:\n${stderr}\n${stdout}`);
      else if (!log.has("WorkflowCompleted"))
        throw new Error("The runner exited with 0 before the run's end.");
    }
    return { log, kills, notes: (await Promise.all(steering)).flat() };
  } finally {
    await log.close();
  }
}

/** Follows the log until the runner ends, by itself or by the aim. */
async function watch(site: Site, { child }: Command, log: RunLog, aim: Aim | undefined): Promise<void> {
  for (let alive = true; alive; await sleep(POLL_MS)) {
    alive = child.exitCode === null && child.signalCode === null;
    if (alive && aim?.isDue && !child.killed) {
      child.kill("SIGKILL");
      if (aim.withChildren) killProcesses(site);
    }
    const seen = log.mark();
    await log.refresh();
    if (seen.get(RUN) === 0 && log.entries.length > 0) site.moveBase();
    for (const { type, time } of log.inFlight(seen)) aim?.consider(type, time, log.has("WorktreeOpened"));
  }
}

function placesOf(log: RunLog, since: Mark): string[] {
  const places = log.inFlight(since).map(({ place }) => place);
  return places.length > 0 ? places : [log.has("WorkflowCompleted") ? "(exiting)" : "(no effect)"];
}

/** Resolves to the note if it was acknowledged. It may come too late, or be killed with the runner. */
async function steer(site: Site, text: string, delayMs: number): Promise<string[]> {
  await sleep(delayMs);
  const { code, stdout, stderr } = await site.correx(["steer", RUN, text]).ended;
  if (code === 0) return [text];
  return code === null || /too late/i.test(stdout + stderr) ? [] : [`${text}, refused with: ${stderr}`];
}
