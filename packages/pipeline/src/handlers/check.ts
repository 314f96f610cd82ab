import type { EffectResult } from "@correx/engine";
import { type ProcessResult, plainText } from "@correx/workspace";
import type { MatchPaths, ProbeCheck, RunCheck } from "../core/contract/effects.js";
import { CheckFinishedEvent, CheckProbedEvent, PathsMatchedEvent } from "../core/contract/worktree-events.js";
import { clip } from "../core/text.js";
import { invalid } from "../errors.js";
import { OutputExcerpt } from "./output-excerpt.js";
import type { PipelineContext } from "./pipeline-context.js";
import { runSetup } from "./worktree.js";

/** How dash, bash and BusyBox begin to say that they could not start a program, which is captured. */
const SHELL_COMPLAINT = /^\/bin\/sh: (?:(?:line )?\d+: )?(?:exec: )?([^:\n]+): /gm;

/** Reports which checks have `paths` that a step's work does not touch. */
export async function matchPaths({ from, tree }: MatchPaths, ctx: PipelineContext): Promise<EffectResult> {
  const untouched: number[] = [];
  for (const [index, { paths }] of ctx.run.checks.entries())
    if (paths && !(await ctx.git.touches(from, tree, paths))) untouched.push(index);
  return { events: [PathsMatchedEvent.create({ tree, untouched })] };
}

/** What running a check or a set-up command takes. */
export type CommandContext = Pick<
  PipelineContext,
  "processes" | "confine" | "signal" | "paths" | "environment" | "transcriptName" | "onActivity"
>;

/** A check or a set-up command, in the worktree or clean checkout at `top`. */
interface Command {
  readonly kind: "check" | "setup";
  readonly command: string;
  /** Names its transcript. */
  readonly label: string;
  readonly top: string;
  readonly cwd: string;
  readonly timeoutMs: number;
}

type Judged = Pick<CheckFinishedEvent, "outcome" | "output" | "transcript">;

/** Runs one check once. */
export async function runCheck(
  { index, tree, checkpoint }: RunCheck,
  ctx: PipelineContext,
): Promise<EffectResult> {
  if (checkpoint) await ctx.git.restore(checkpoint);
  return { events: [CheckFinishedEvent.create({ index, tree, ...(await tryCheck(index, ctx)) })] };
}

/** Runs a check on an earlier commit, in the same worktree, so that only the code differs. */
export async function probeCheck(
  { index, checkpoint, setUp }: ProbeCheck,
  ctx: PipelineContext,
): Promise<EffectResult> {
  await ctx.git.restore(checkpoint);
  // If the set-up fails, so will the check, and the run's own set-up comes next and says why.
  if (setUp) await runSetup({ type: "RunSetup" }, ctx);
  const { outcome, ...said } = await tryCheck(index, ctx);
  return { events: [CheckProbedEvent.create({ index, passed: outcome === "passed", ...said })] };
}

async function tryCheck(index: number, ctx: PipelineContext): Promise<Judged> {
  const check = ctx.run.checks[index];
  if (!check) throw invalid(`This run has no check number ${index + 1}.`);
  const { worktree: top, cwd } = ctx.paths;
  const { run: command, timeoutMs } = check;
  const run = () =>
    runCommand({ kind: "check", command, label: `check-${index + 1}`, top, cwd, timeoutMs }, ctx);
  return check.exclusive ? ctx.exclusively(run) : run();
}

/** Runs a command through the shell, with its standard input closed and no path into the person's checkout, and judges it. */
export async function runCommand(
  { kind, command, label, top, cwd, timeoutMs }: Command,
  ctx: CommandContext,
): Promise<Judged & { readonly leftServices?: true }> {
  const transcript = ctx.transcriptName(label);
  const { env, ci, removed } = await ctx.environment(top);
  ctx.onActivity({ kind: "tool", text: command });
  const streamed = new OutputExcerpt();
  const result = await (ctx.confine?.({ kind, top }) ?? ctx.processes).start({
    command: { shell: command },
    cwd,
    env: { ...env, ...(kind === "check" && ci) },
    signal: ctx.signal,
    timeoutMs,
    transcriptPath: `${ctx.paths.transcripts}/${transcript}`,
    keepsServices: kind === "setup",
    onStdout: (text) => streamed.add(text),
    onStderr: (text) => streamed.add(text),
  }).result;
  const outcome = outcomeOf(result, command);
  if (outcome === "passed")
    return { outcome, output: "", transcript, ...(result.leftServices && { leftServices: true }) };
  // A failure during an abort may be the abort's doing.
  ctx.signal.throwIfAborted();
  return { outcome, output: failureOutput(result, streamed, timeoutMs) + removedRemark(removed), transcript };
}

/** Explains, after a failure's output, why a program or a module of the person's may be missing. */
function removedRemark(removed: readonly string[]): string {
  const which = clip(removed.join(", "), 400);
  return (
    which &&
    `\n[Correx left out ${which}: it leads into the person's checkout. Set-up can make it in the worktree.]`
  );
}

function outcomeOf(
  { ending, exitCode, stderr }: ProcessResult,
  command: string,
): CheckFinishedEvent["outcome"] {
  if (ending === "not-started") return "unstartable";
  if (ending === "timeout") return "timeout";
  if (ending === "exited" && exitCode === 0) return "passed";
  return (exitCode === 126 || exitCode === 127) && blamesCommand(stderr, command) ? "unstartable" : "failed";
}

/** `npm test` also exits 127 when its script lacks a tool, but that is a failure which an agent can mend. */
function blamesCommand(stderr: string, command: string): boolean {
  const words = new Set(command.split(/[\s;&|()"'/]+/));
  return [...plainText(stderr).matchAll(SHELL_COMPLAINT)].some(
    ([, program = ""]) => command.includes("$") || words.has(program.split(/[ /]/).at(-1) ?? ""),
  );
}

function failureOutput(
  { ending, exitCode, output, outputTruncated }: ProcessResult,
  streamed: OutputExcerpt,
  timeoutMs: number,
): string {
  // The result has the whole of a short output, and also the cause if the program did not start.
  const excerpt = outputTruncated ? streamed : new OutputExcerpt();
  if (!outputTruncated) excerpt.add(output.trimEnd());
  let remark = "";
  if (ending === "timeout") remark = `\n[The command timed out after ${timeoutMs / 1000} s and was stopped.]`;
  else if (ending === "exited" && exitCode === null) remark = "\n[The command was ended by a signal.]";
  else if (plainText(output).trim() === "")
    remark = `[The command printed nothing and exited with code ${exitCode}.]`;
  excerpt.add(remark);
  return excerpt.text();
}
