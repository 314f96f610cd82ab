// `npm run simulate`: the crash sweep and any number of seeds, shared out over the cores.
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { type SimulationReport, simulate, sweepCrashes } from "@correx/testing";
import { parallelWorld } from "./parallel.js";
import { pipelineWorld } from "./scenario.js";
import { STORIES } from "./stories.js";

const USAGE = "Usage: npm run simulate -- [--seeds 1000] [--from 1] [--jobs CORES] [--no-sweep] [--parallel]";
const SEEDS_PER_JOB = 50;

type Story = keyof typeof STORIES;
type Job = { story: Story } | { seed: number; trials: number; parallel: boolean };
type Reply = SimulationReport | { failure: string };

async function perform(job: Job): Promise<Reply> {
  try {
    return await ("story" in job
      ? sweepCrashes(STORIES[job.story])
      : simulate(job.parallel ? parallelWorld : pipelineWorld, { seed: job.seed, trials: job.trials }));
  } catch (error) {
    const { message, seed } = error as Error & { seed?: number };
    const again =
      "story" in job
        ? `The scenario is "${job.story}".`
        : `Or: npm run simulate -- --from ${seed} --seeds 1 --no-sweep${job.parallel ? " --parallel" : ""}`;
    return { failure: `${message}\n${again}` };
  }
}

function readOptions() {
  const text = (fallback: number) => ({ type: "string", default: String(fallback) }) as const;
  try {
    const { values } = parseArgs({
      options: {
        seeds: text(1000),
        from: text(1),
        jobs: text(availableParallelism()),
        "no-sweep": { type: "boolean" },
        parallel: { type: "boolean" },
      },
    });
    const count = (name: "seeds" | "from" | "jobs") => {
      if (!/^[1-9]\d{0,8}$/.test(values[name])) throw new Error(`--${name} must be a whole number from 1.`);
      return Number(values[name]);
    };
    return {
      seeds: count("seeds"),
      from: count("from"),
      workers: count("jobs"),
      sweep: !values["no-sweep"],
      parallel: values.parallel === true,
    };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

function storiesOf(parallel: boolean) {
  return (Object.keys(STORIES) as Story[]).filter((story) => story.startsWith("parallel") === parallel);
}

function* jobsFor({ seeds, from, sweep, parallel }: ReturnType<typeof readOptions>): Generator<Job> {
  if (sweep) for (const story of storiesOf(parallel)) yield { story };
  for (let done = 0; done < seeds; done += SEEDS_PER_JOB)
    yield { seed: from + done, trials: Math.min(SEEDS_PER_JOB, seeds - done), parallel };
}

async function main() {
  const options = readOptions();
  const jobs = jobsFor(options);
  const totals = { crashPoints: 0, seeds: 0, events: 0, faults: {} as Record<string, number> };
  const drain = async () => {
    const worker = new Worker(new URL(import.meta.url));
    for (const job of jobs) {
      worker.postMessage(job);
      const reply = await new Promise<Reply>((resolve) => worker.once("message", resolve));
      if ("failure" in reply) {
        console.error(reply.failure);
        process.exit(1);
      }
      totals.events += reply.events;
      if ("story" in job) {
        totals.crashPoints += reply.faults.crash;
        continue;
      }
      totals.seeds += reply.trials;
      for (const [kind, count] of Object.entries(reply.faults))
        totals.faults[kind] = (totals.faults[kind] ?? 0) + count;
      if (totals.seeds % 5000 === 0) console.error(`${totals.seeds} seeds passed`);
    }
    await worker.terminate();
  };
  await Promise.all(Array.from({ length: options.workers }, drain));

  const { user, system } = process.cpuUsage();
  const faults = Object.entries(totals.faults).map(([kind, count]) => `${kind} ${count}`);
  if (options.sweep) console.log(`Sweep: ${totals.crashPoints} crash points`);
  console.log(
    `Seeds: ${totals.seeds}, from ${options.from}\nFaults: ${faults.join(", ")}\nEvents: ${totals.events}`,
  );
  console.log(
    `No promise was broken. ${process.uptime().toFixed(0)} s, ${((user + system) / 1e6).toFixed(0)} s of CPU.`,
  );
}

if (isMainThread) await main();
else parentPort?.on("message", async (job: Job) => parentPort?.postMessage(await perform(job)));
