import {
  createRun,
  prepareRun,
  readIssue,
  readTask,
  type StartOptions,
  talkingHints,
  usageError,
} from "@correx/control";
import type { Call, Outcome } from "../call.js";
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
  const { issue, file, repo } = flags;
  if (issue !== undefined && (args[0] ?? file ?? flags.plan) !== undefined)
    throw usageError(
      "With --issue, the issue is the task and an agent plans it. Leave out any other task, and --plan.",
    );
  const task = issue === undefined ? await readTask(args[0], file, io) : await readIssue(issue, repo, io);
  const prepared = await prepareRun(io, { ...flags, ...task });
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
