import {
  formatClock,
  type LogLine,
  noChange,
  oneLine,
  operationNamed,
  parseDuration,
  parseWholeNumber,
  RunLog,
  readFlag,
  safeJson,
  withoutSecrets,
} from "@correx/control";
import { plural } from "@correx/events/text";
import type { RunView } from "@correx/pipeline";
import { plainText } from "@correx/workspace";
import type { Call, Outcome } from "../call.js";
import { ExitCode } from "../exit-code.js";
import { closeRun, exitCodeFor, printEvents, printTranscriptHosts } from "../terminal/progress.js";
import { printResult } from "../terminal/results.js";
import { chooseRun, flagInput } from "./perform.js";

/** `correx diff`: a run's changes. A terminal gets them plain and with secrets hidden; a pipe or a file, as `git apply` takes them. */
export async function diff(call: Call): Outcome {
  const { out, err, flags } = call;
  const operation = operationNamed("diff");
  const input = flagInput(call, operation);
  const run = await chooseRun(call);
  const { id } = run;
  const patch = operation.stream?.(run, input) ?? [];
  const opening = `{"run":${safeJson(id)},"patch":"`;
  let started = false;
  for await (const piece of out.isTerminal && !flags.json
    ? withoutSecrets(run, patch, { prepare: plainText })
    : patch) {
    if (piece === "") continue;
    if (flags.json) out.verbatim((started ? "" : opening) + safeJson(piece).slice(1, -1));
    else out.verbatim(piece);
    started = true;
    if (!(await out.ready())) return;
  }
  if (flags.json) out.verbatim(`${started ? "" : opening}"}\n`);
  else if (!started) err.line(noChange(id, input));
}

/** `correx logs`: progress and the agents' activity, in order of time. */
export async function logs(call: Call<{ readonly follow: boolean }>): Outcome {
  const { out, flags } = call;
  const print = (line: LogLine): void => {
    if (flags.json) out.jsonLine(line);
    else if (line.sequence === null)
      out.line({ dim: `${formatClock(line.timestamp)}          ${oneLine(line.text)}` });
    else out.line({ dim: `${formatClock(line.timestamp)} ${`#${line.sequence}`.padStart(5)}  ` }, line.text);
  };
  const run = await chooseRun(call);
  const log = new RunLog(run, print);
  await log.catchUp();
  if (flags.follow) await log.follow(out.closed);
  printTranscriptHosts(call.err, await run.pipeline.view(run.id));
}

/** `correx wait`: ends as `run` would have, once the run stops. */
export async function wait(call: Call<{ readonly timeout: string }>): Outcome {
  const { out, flags } = call;
  const timeoutSeconds = readFlag("--timeout", flags.timeout, (text) =>
    /^\d+(\.\d+)?$/.test(text) ? Number(text) : parseDuration(text) / 1000,
  );
  const run = await chooseRun(call);
  const result = await operationNamed("wait").perform(run, { timeoutSeconds });
  const view = result.data as RunView & { readonly timedOut: boolean };
  if (flags.json) out.json(view);
  else if (view.timedOut || view.status === "RUNNING") printResult(call, result);
  else return closeRun(call, run, view, false);
  return view.timedOut ? ExitCode.timedOut : exitCodeFor(view, false);
}

/** `correx events`: the stored events, as JSON lines. */
export async function events(call: Call<{ readonly after: string }>): Outcome {
  const after = readFlag("--after", call.flags.after, (text) => parseWholeNumber(text, 0));
  await printEvents(call.out, await chooseRun(call), after);
}

/** `correx replay`: checks that today's code makes the decisions in a run's log. */
export async function replay(call: Call): Outcome {
  const { id, pipeline } = await chooseRun(call);
  const { decisions, difference } = await pipeline.replay(id);
  if (call.flags.json) call.out.json({ run: id, matches: difference === null, decisions, difference });
  else if (difference === null)
    call.out.line(`${id} replays exactly: ${plural(decisions, "decision")} checked.`);
  else call.out.line(`${id} does not replay. ${difference}`);
  return difference === null ? ExitCode.done : ExitCode.failed;
}
