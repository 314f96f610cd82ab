import { createReadStream, existsSync } from "node:fs";
import {
  createRun,
  prepareRun,
  readText,
  type StartOptions,
  shellWord,
  talkingHints,
  typedPath,
  usageError,
} from "@correx/control";
import type { Call, Outcome } from "../call.js";
import type { Io } from "../io.js";
import { liveTerminal } from "../live/terminal.js";
import { printEvents, printQueued } from "../terminal/progress.js";
import { aliasHints, printHints, printWarnings } from "../terminal/results.js";
import { type DisplayFlags, driveRun } from "./drive.js";

interface Flags extends Omit<StartOptions, "task" | "taskFile">, DisplayFlags {
  readonly file: string;
}

/** `correx run`: refuses what can be known to fail, then starts a run and drives it. */
export async function execute(call: Call<Flags>): Outcome {
  const { io, err, args, flags } = call;
  const prepared = await prepareRun(io, { ...flags, ...(await readTask(args[0], flags.file, io)) });
  const runs = await call.runs();
  // From here on there is a run to come back to, so an interruption must say how.
  io.interruption();
  const { run, lines, warnings } = await createRun(runs, prepared);
  for (const [index, line] of lines.entries()) err.line(index === 0 ? { bold: line } : line);
  printWarnings(err, warnings);
  if (flags.json) await printEvents(call.out, run);
  if (flags.queue) return printQueued(call, await run.pipeline.view(run.id));
  if (!flags.detach && !liveTerminal(call))
    printHints(err, "From another terminal:", [...aliasHints(io.env), ...talkingHints(run.id)]);
  err.line();
  return driveRun(call, run);
}

const MAX_TASK_KIB = 4096;
const HOW = 'as in: correx run "Make the failing test pass", or: correx run --file TODO.md';

/** The task, from the command line, a file or standard input. */
export async function readTask(
  typed: string | undefined,
  file: string | undefined,
  io: Io,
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

function typedTask(task: string | undefined, io: Io, command: string): string {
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
