// `npm run soak`: kills real runs of the built command, and compares each with an undisturbed one.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { seededRandom } from "./aim.js";
import { readOptions } from "./options.js";
import { killProcesses } from "./processes.js";
import { Site } from "./site.js";
import type { Story } from "./story.js";
import { type Ordeal, torment } from "./torment.js";
import { type Result, verify } from "./verify.js";

const MAX_KILLS_PER_RUN = 12;

type Trial = Ordeal & { readonly result: Result };

/** One run, from an empty folder. A run that fails keeps its folder. */
async function trial(story: Story, seed: number, maxKills: number, undisturbed?: Trial): Promise<Trial> {
  const site = new Site(story, options.command);
  try {
    const durationsMs = undisturbed?.log.durationsMs() ?? new Map();
    const ordeal = await torment(site, { random: seededRandom(seed), maxKills, durationsMs });
    const result = await verify(site, ordeal);
    if (undisturbed) assert.deepEqual(result, undisturbed.result);
    rmSync(site.root, { recursive: true });
    return { ...ordeal, result };
  } catch (error) {
    killProcesses(site);
    const which = undisturbed
      ? `The run with --only ${story.name} --seed ${seed}`
      : `The undisturbed ${story.name} run`;
    throw new Error(`${which} failed. Its repository and Correx home are in ${site.root}.`, { cause: error });
  }
}

const options = readOptions();
const undisturbed = new Map<Story, Trial>();
for (const story of options.stories) undisturbed.set(story, await trial(story, 0, 0));
const landed: (readonly string[])[] = [];
const totals = { runs: 0, notes: 0 };
let unclaimed = options.kills;
let nextSeed = options.seed;

async function work(): Promise<void> {
  while (unclaimed > 0 && !process.exitCode) {
    const [seed, share] = [nextSeed++, Math.min(unclaimed, MAX_KILLS_PER_RUN)];
    unclaimed -= share;
    const story = options.stories[seed % options.stories.length] as Story;
    const { kills, notes } = await trial(story, seed, share, undisturbed.get(story));
    unclaimed += share - kills.length;
    landed.push(...kills);
    totals.runs += 1;
    totals.notes += notes.length;
    console.error(`Seed ${seed} passed, ${story.name}; ${landed.length} of ${options.kills} kills`);
  }
}

function report(error: Error): void {
  console.error(`${error.message}\n${(error.cause as Error).message}`);
  process.exitCode = 1;
}

await Promise.all(Array.from({ length: options.jobs }, () => work().catch(report)));
if (!process.exitCode) {
  for (const place of [...new Set(landed.flat())].sort())
    console.log(`${String(landed.filter((each) => each.includes(place)).length).padStart(5)}  ${place}`);
  console.log(
    `${landed.length} kills and ${totals.notes} notes in ${totals.runs} runs, each with the commits of an undisturbed run. ${process.uptime().toFixed(0)} s.`,
  );
}
