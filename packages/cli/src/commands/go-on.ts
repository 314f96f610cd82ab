import {
  approvePlan,
  continueFromPullRequest,
  continueRun,
  type Decided,
  type DrivingOptions,
  findRun,
  goOn,
  operationNamed,
  prepareResume,
  type Run,
  type RunChanges,
  readTask,
  retryStep,
  runAndTask,
  undoStep,
} from "@correx/control";
import type { Call, Outcome } from "../call.js";
import type { ExitCode } from "../exit-code.js";
import { printEvents } from "../terminal/progress.js";
import { printResult, printWarnings } from "../terminal/results.js";
import { type DisplayFlags, driveRun } from "./drive.js";
import { wordInput } from "./perform.js";

interface Flags extends DrivingOptions, DisplayFlags {
  readonly answer: string;
  readonly id: string;
  readonly file: string;
  readonly approve: boolean;
  readonly fromPr: boolean;
}

type Decide = (run: Run, changes: RunChanges) => Promise<Decided>;

/** `correx approve`, `retry`, `undo` and `continue`: logs the change, then drives the run unless something does already. */
export async function execute(call: Call<Flags>): Outcome {
  const { io, out, err, flags } = call;
  const { name, decide } = await (call.command.name === "continue" ? readFollowUp(call) : readWords(call));
  const run = await findRun(await call.runs(), name);
  const { changes, warnings } = await prepareResume(run, flags);
  const { sequence } = await run.pipeline.view(run.id);
  io.interruption();
  const decided = await decide(run, changes);
  printWarnings(err, warnings);
  if (flags.json) await printEvents(out, decided.run, decided.run.id === run.id ? sequence : 0);
  let exitCode: ExitCode | undefined;
  const result = await goOn(decided, {
    onProgress: (text) => err.line(`${text}\n`),
    async drive(next, given) {
      exitCode = await driveRun(call, next, given);
    },
  });
  printResult({ out: flags.json ? err : out, err }, result);
  return exitCode;
}

async function readWords(call: Call<Flags>): Promise<{ name?: string; decide: Decide }> {
  const { command, flags } = call;
  const { run, step } = await wordInput(call, operationNamed(command.name));
  const name = typeof run === "string" ? run : undefined;
  if (typeof step !== "number") return { name, decide: approvePlan };
  const revisit = command.name === "retry" ? retryStep : undoStep;
  return { name, decide: (found, changes) => revisit(found, step, { ...changes, id: flags.id }) };
}

async function readFollowUp(call: Call<Flags>): Promise<{ name?: string; decide: Decide }> {
  const { io, args, flags } = call;
  const [name, typed] = await runAndTask(await call.runs(), args, flags.file !== undefined);
  const task =
    typed === undefined && flags.file === undefined ? {} : await readTask(typed, flags.file, io, "continue");
  const { id, approve } = flags;
  return {
    name,
    decide: (run, { team, budget, parallel }) =>
      (flags.fromPr ? continueFromPullRequest : continueRun)(run, {
        ...task,
        id,
        approve,
        team,
        budget,
        parallel,
      }),
  };
}
