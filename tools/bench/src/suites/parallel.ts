import { Backlog } from "../backlog.js";
import { readRun } from "../correx-run.js";
import type { Suite } from "../suite.js";

const WORKERS = 8;
const AT_ONCE = ["--parallel", String(WORKERS)];
const RALPH = { "ralph-tui": { node: 20, folder: "runners" } } as const;
/** Commits come in bursts, so each end of a long run is the mean of this many. */
const WINDOW = 40;

const items = (count: number): string[] => Array.from({ length: count }, (_, index) => `item-${index + 1}`);

/** 16 independent items, and an agent that waits 5 s a call. */
const sixteen = (home: string, tiny: boolean): Promise<Backlog> =>
  tiny ? Backlog.create(home, items(2), 0) : Backlog.create(home, items(16), 5);

const speedUp: Suite = {
  rounds: 1,
  rows: [
    {
      work: "16 items at 5 s a call, `--parallel 8`",
      unit: "items/min",
      correx: ["parallel", "perMinute"],
      baseline: { name: "`--parallel 1`", source: ["serial", "perMinute"] },
      target: { atLeast: 5.5 },
    },
  ],
  async prepare({ tiny }) {
    const at = (parallel: number) => async (home: string) => {
      const { seconds } = await (await sixteen(home, tiny)).withCorrex("--parallel", String(parallel));
      return { seconds, perMinute: (16 * 60) / seconds };
    };
    return { parallel: at(WORKERS), serial: at(1) };
  },
};

const peer: Suite = {
  rounds: 3,
  peers: RALPH,
  rows: [
    {
      work: "16 items at 5 s a call, `--parallel 8 --review end`",
      unit: "s",
      correx: ["correx", "seconds"],
      baseline: { name: "ralph-tui, 8 workers", source: ["ralph-tui", "seconds"] },
      target: { atMost: 1.5 },
    },
  ],
  prepare: async ({ tiny }) => ({
    correx: async (home) => (await sixteen(home, tiny)).withCorrex(...AT_ONCE, "--review", "end"),
    "ralph-tui": async (home) => (await sixteen(home, tiny)).withRalph(WORKERS),
  }),
};

const pair: Suite = {
  rounds: 1,
  peers: RALPH,
  rows: [
    {
      work: "Commits that fail the check, when 2 of 8 items break together",
      unit: "commits",
      correx: ["correx", "broken"],
      baseline: { name: "ralph-tui, 8 workers", source: ["ralph-tui", "broken"] },
      target: { atMost: 0 },
    },
  ],
  async prepare({ tiny }) {
    const judged = (runner: (backlog: Backlog) => Promise<unknown>) => async (home: string) => {
      const backlog = await Backlog.create(
        home,
        ["service-1", "service-2", ...items(tiny ? 0 : 6)],
        tiny ? 0 : 2,
      );
      await runner(backlog);
      return { broken: await backlog.brokenCommits() };
    };
    return {
      correx: judged((backlog) => backlog.withCorrex(...AT_ONCE, "--review", "end")),
      "ralph-tui": judged((backlog) => backlog.withRalph(WORKERS)),
    };
  },
};

const long: Suite = {
  rounds: 1,
  rows: [
    {
      work: "A late step of 200, `--parallel 8`",
      unit: "ms",
      correx: ["correx", "lateMs"],
      baseline: { name: "an early one", source: ["correx", "earlyMs"] },
      target: { atMost: 1.25 },
    },
    {
      work: "Peak resident memory of that run",
      unit: "MB",
      correx: ["correx", "peakMegabytes"],
      target: { atMost: 300 },
    },
  ],
  prepare: async ({ tiny }) => ({
    async correx(home) {
      const cost = await (await Backlog.create(home, items(tiny ? 2 : 200), 0)).withCorrex(...AT_ONCE);
      const all = await commitTimes(home);
      // While the slots fill and empty, the queue has more of the machine or less than it has in between.
      const steady = tiny ? all : all.slice(2 * WORKERS, -2 * WORKERS);
      return { ...cost, earlyMs: meanGap(steady.slice(0, WINDOW)), lateMs: meanGap(steady.slice(-WINDOW)) };
    },
  }),
};

/** Steps at once: against one at a time, against a peer, with two items that break together, and over a long run. */
export const parallel: Readonly<Record<string, Suite>> = {
  "parallel/speed-up": speedUp,
  "parallel/peer": peer,
  "parallel/pair": pair,
  "parallel/long": long,
};

async function commitTimes(home: string): Promise<number[]> {
  return (await readRun(home))
    .filter(({ payload }) => payload.type === "CommitCreated")
    .map(({ metadata }) => Date.parse(metadata.timestamp));
}

function meanGap(instants: readonly number[]): number {
  return (Math.max(...instants) - Math.min(...instants)) / (instants.length - 1);
}
