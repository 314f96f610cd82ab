import { formatClock, type LogLine, oneLine, RunLog } from "@correx/control";
import type { Call, Outcome } from "../call.js";
import { printTranscriptHosts } from "../terminal/progress.js";
import { chooseRun } from "./perform.js";

/** `correx logs`: progress and the agents' activity, in order of time. */
export async function execute(call: Call<{ readonly follow: boolean }>): Outcome {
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
