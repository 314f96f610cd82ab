import { noChange, operationNamed, safeJson } from "@correx/control";
import type { Call, Outcome } from "../call.js";
import { PlainStream } from "../terminal/plain-stream.js";
import { chooseRun, flagInput } from "./perform.js";

/** `correx diff`: a run's changes. Into a pipe or a file the patch is untouched, so that `git apply` takes it. */
export async function execute(call: Call<{ readonly path: string }>): Outcome {
  const { out, err, flags } = call;
  const diff = operationNamed("diff");
  const input = flagInput(call, diff);
  const run = await chooseRun(call);
  const { id } = run;
  const plain = new PlainStream();
  const opening = `{"run":${safeJson(id)},"patch":"`;
  let started = false;
  for await (const piece of diff.stream?.(run, input) ?? []) {
    if (piece === "") continue;
    if (flags.json) out.verbatim((started ? "" : opening) + safeJson(piece).slice(1, -1));
    else out.verbatim(out.isTerminal ? plain.push(piece) : piece);
    started = true;
    if (!(await out.ready())) return;
  }
  if (flags.json) out.verbatim(`${started ? "" : opening}"}\n`);
  else if (started) out.write(plain.end());
  else err.line(noChange(id, flags.path));
}
