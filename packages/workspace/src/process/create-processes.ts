import { Child } from "./child.js";
import type { Processes } from "./processes.js";

/** Where children are recorded, and what they inherit. */
export interface ProcessesOptions {
  /** A folder in which each running child has a file, so that `endRecordedProcesses` finds it after a crash. */
  readonly recordDir?: string;
  /** What children inherit, less `CORREX_DATABASE_URL`, `CLAUDECODE` and git's repository variables. By default `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Takes secrets out of transcripts. It is given whole lines. */
  readonly hideSecrets?: (text: string) => string;
}

/** Starts real processes. Each leads a session of its own, so it has no terminal on which to prompt. */
export function createProcesses({
  recordDir,
  env = process.env,
  hideSecrets,
}: ProcessesOptions = {}): Processes {
  const running = new Set<Child>();
  const killAll = (): void => {
    for (const child of running) child.kill();
  };
  const forget = (child: Child): void => {
    running.delete(child);
    if (running.size === 0) process.off("exit", killAll);
  };
  return {
    async endServices() {
      const serving = [...running].filter((child) => child.hasServices);
      await Promise.all(serving.map((child) => child.endServices().finally(() => forget(child))));
    },
    start(spec) {
      const child = new Child(spec, env, recordDir, hideSecrets);
      if (running.size === 0) process.on("exit", killAll);
      running.add(child);
      return {
        write: (text) => child.write(text),
        closeInput: () => child.closeInput(),
        stop: () => child.stop("aborted"),
        result: child.run().finally(() => {
          if (!child.hasServices) forget(child);
        }),
      };
    },
  };
}
