import { execFile } from "node:child_process";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Figures } from "./suite.js";

/** The folder of this package. */
export const benchFolder: string = dirname(import.meta.dirname);

/** An environment with none of the person's settings, keys or tracing, and `home` for all that is kept. */
export function environment(home: string): NodeJS.ProcessEnv {
  return {
    PATH: process.env.PATH,
    HOME: home,
    CORREX_HOME: join(home, "correx"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Benchmark",
    GIT_AUTHOR_EMAIL: "benchmark@example.com",
    GIT_COMMITTER_NAME: "Benchmark",
    GIT_COMMITTER_EMAIL: "benchmark@example.com",
    MASTRA_TELEMETRY_DISABLED: "1",
  };
}

/** Where a program runs, and what it reads. */
export interface Place {
  readonly home: string;
  readonly cwd?: string;
  readonly input?: string;
  /** Its PATH, in place of ours. */
  readonly path?: string;
}

/** Runs a program to its end and resolves to what it printed. Rejects if it fails. */
export async function run(program: string, args: readonly string[], place: Place): Promise<string> {
  const { home, cwd = home, input, path } = place;
  const env = { ...environment(home), ...(path && { PATH: path }) };
  const running = promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 28 });
  running.child.stdin?.end(input);
  return (await running).stdout;
}

/** Runs one of `workloads/` in a new process. */
export function runWorkload<Options>(name: string, home: string, options: Options): Promise<Figures> {
  return runScript(join(benchFolder, "dist/workloads", `${name}.js`), home, options);
}

/** Runs one of the peers' workloads in a new process. */
export function runPeer<Options>(name: string, home: string, options: Options): Promise<Figures> {
  return runScript(join(benchFolder, "peers/dist", `${name}.js`), home, options);
}

async function runScript(script: string, home: string, options: unknown): Promise<Figures> {
  return JSON.parse(await run(process.execPath, [script, JSON.stringify(options)], { home }));
}
