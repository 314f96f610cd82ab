import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { STORIES, type Story } from "./story.js";

const USAGE =
  "Usage: npm run soak -- [--kills 20] [--seed 1] [--jobs 1] [--only serial|parallel] [--command BIN]";

/** How long to soak, from which seed, how many runs at once, which stories and which build. Exits with the usage if they are wrong. */
export function readOptions(): {
  kills: number;
  seed: number;
  jobs: number;
  stories: Story[];
  command?: string;
} {
  const text = (fallback: string) => ({ type: "string", default: fallback }) as const;
  try {
    if (process.platform !== "linux") throw new Error("The soak needs Linux, to find processes in /proc.");
    const options = {
      kills: text("20"),
      seed: text("1"),
      jobs: text("1"),
      only: { type: "string" },
      command: { type: "string" },
    } as const;
    const { command, only, ...values } = parseArgs({ options }).values;
    const stories = STORIES.filter(({ name }) => name === (only ?? name));
    if (stories.length === 0) throw new Error(`--only takes serial or parallel, not "${only}".`);
    const wrong = Object.entries(values).find(([, value]) => !/^[1-9]\d{0,8}$/.test(value));
    if (wrong) throw new Error(`--${wrong[0]} takes a whole number from 1, not "${wrong[1]}".`);
    return {
      kills: Number(values.kills),
      seed: Number(values.seed),
      jobs: Number(values.jobs),
      stories,
      command: command && resolve(command),
    };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}
