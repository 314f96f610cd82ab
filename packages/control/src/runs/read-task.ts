import { createReadStream, existsSync } from "node:fs";
import { usageError } from "../errors.js";
import { shellWord } from "../text/plain.js";
import { readText } from "../values/text-file.js";
import { runIds } from "./find-run.js";
import type { Runs } from "./open-runs.js";
import { type Place, typedPath } from "./places.js";
import type { StartOptions } from "./start-run.js";

const MAX_TASK_KIB = 4096;
const HOW = 'as in: correx run "Make the failing test pass", or: correx run --file TODO.md';

/** The task, from the command line, a file or standard input. */
export async function readTask(
  typed: string | undefined,
  file: string | undefined,
  io: Place & { readonly stdin: Parameters<typeof readText>[0] },
  command: string = "run",
): Promise<Pick<StartOptions, "task" | "taskFile">> {
  if (file === undefined) return { task: typedTask(typed, io, command) };
  if (typed !== undefined) throw usageError("Give the task either as text or with --file, not both.");
  const path = typedPath(file, io);
  const name = file === "-" ? "Standard input" : path;
  const task = await readText(file === "-" ? io.stdin : createReadStream(path), name, MAX_TASK_KIB);
  if (task.trim() === "")
    throw usageError(`${name} is empty, so there is no task. Write in it what should be done.`);
  return { task, taskFile: file === "-" ? undefined : path };
}

function typedTask(task: string | undefined, io: Place, command: string): string {
  if (!task?.trim())
    throw usageError(
      `The task is ${task === undefined ? "missing" : "empty"}. Say what should be done, ${HOW.replaceAll("run", command)}`,
    );
  if (/^\S+\.(md|markdown|txt|jsonl?)$/i.test(task) && existsSync(typedPath(task, io))) {
    throw usageError(
      `${task} is a file. To take the task from it: correx ${command} --file ${shellWord(task)}`,
    );
  }
  return task;
}

/** For `[run] [task]`: a single word is the run if it names one, or if the task is in a file. */
export async function runAndTask(
  runs: Runs,
  [first, second]: readonly (string | undefined)[],
  hasFile: boolean,
): Promise<[run?: string, task?: string]> {
  const alone = first !== undefined && second === undefined && !hasFile;
  if (!alone || (await runIds(runs)).some((id) => first !== "" && id.startsWith(first)))
    return [first, second];
  // A mistyped id must not become a task that is paid for.
  if (/^[\w.]+(-[\w.]+)+$|^\w+$/.test(first) && !/\.(md|txt|jsonl?)$/i.test(first))
    throw usageError(
      `There is no run "${first}". "correx list" shows the runs. If it is the task, name the run before it.`,
    );
  return [undefined, first];
}
