import {
  type CommandLine,
  findCheckout,
  findRun,
  operationNamed,
  type Run,
  readIssue,
  readTask,
  runAndTask,
  talkingHints,
  usageError,
} from "@correx/control";
import type { RunView } from "@correx/pipeline";
import type { Call, Outcome } from "../call.js";
import type { ExitCode } from "../exit-code.js";
import { liveTerminal } from "../live/terminal.js";
import { printEvents } from "../terminal/progress.js";
import { aliasHints, printHints, printResult, printWarnings } from "../terminal/results.js";
import { type DisplayFlags, driveRun } from "./drive.js";
import { wordInput } from "./perform.js";

type GoingCall = Call<
  CommandLine["flags"] & DisplayFlags & { readonly file: string; readonly fromPr: boolean }
>;

/** What a command's words ask of its operation. */
interface Request {
  /** Absent for a new run. */
  readonly run?: Run;
  readonly input: object;
  /** What reading the task adds to the flags. */
  readonly task?: CommandLine["flags"];
}

/** The commands that set a run going: each performs its operation, and drives the run if that leaves it to this process. */
export async function execute(call: GoingCall): Outcome {
  const { io, out, err, flags, command } = call;
  const { run, input, task } = await (READERS[command.name] ?? readWords)(call);
  const target = run ?? { env: io.env, cwd: io.cwd, open: call.runs };
  const before = await run?.pipeline.view(run.id);
  const printLogged = async (id: string): Promise<void> => {
    if (flags.json)
      await printEvents(out, { ...(await call.runs()), id }, id === before?.id ? before.sequence : 0);
  };
  let exitCode: ExitCode | undefined;
  const result = await operationNamed(run ? command.name : "start").perform(target, input, {
    commandLine: {
      flags: { ...flags, ...task },
      // From here on there is a run to come back to, so an interruption must say how.
      onAccepted: () => void io.interruption(),
      announce({ text, warnings = [] }) {
        const [headline = ""] = text.split("\n");
        if (text !== "") err.line({ bold: headline }, text.slice(headline.length));
        printWarnings(err, warnings);
      },
    },
    async drive(going, changes) {
      await printLogged(going.id);
      if (!run && !flags.detach && !liveTerminal(call))
        printHints(err, "From another terminal:", [...aliasHints(io.env), ...talkingHints(going.id)]);
      if (command.name !== "resume") err.line();
      exitCode = await driveRun(call, going, changes);
    },
  });
  if (exitCode === undefined) await printLogged((result.data as RunView).id);
  printResult({ out: flags.json ? err : out, err }, result);
  return exitCode;
}

const READERS: Readonly<Record<string, (call: GoingCall) => Promise<Request>>> = {
  async run({ io, args: [typed], flags: { issue, file, plan, repo } }) {
    if (issue !== undefined && (typed ?? file ?? plan) !== undefined)
      throw usageError(
        "With --issue, the issue is the task and an agent plans it. Leave out any other task, and --plan.",
      );
    const task = await (issue === undefined ? readTask(typed, file, io) : readIssue(issue, repo, io));
    return { input: { task: task.task }, task };
  },
  async resume({ io, args, flags: { answer, repo }, runs }) {
    if (answer?.trim() === "") throw usageError("--answer is empty. Give it your answer, or leave it out.");
    // A run that is not named is looked for in the repository's new place.
    const cwd = repo === undefined ? io.cwd : (await findCheckout(repo, io)).top;
    return { run: { ...(await findRun({ ...(await runs()), cwd }, args[0])), cwd: io.cwd }, input: {} };
  },
  async continue({ io, args, flags: { file, id, fromPr }, runs }) {
    const [name, typed] = await runAndTask(await runs(), args, file !== undefined);
    const task = (typed ?? file) === undefined ? undefined : await readTask(typed, file, io, "continue");
    return { run: await findRun(await runs(), name), input: { task: task?.task, id, fromPr }, task };
  },
};

async function readWords(call: GoingCall): Promise<Request> {
  const { run, ...words } = await wordInput(call, operationNamed(call.command.name));
  const { id } = call.flags;
  return { run: await findRun(await call.runs(), run), input: { ...words, ...(id !== undefined && { id }) } };
}
