import { noChange, operationNamed, safeJson, withoutSecrets } from "@correx/control";
import { plainText } from "@correx/workspace";
import type { Call, Outcome } from "../call.js";
import { chooseRun, flagInput } from "./perform.js";

/** `correx diff`: a run's changes. A terminal gets them plain and with secrets hidden; a pipe or a file, as `git apply` takes them. */
export async function execute(call: Call): Outcome {
  const { out, err, flags } = call;
  const diff = operationNamed("diff");
  const input = flagInput(call, diff);
  const run = await chooseRun(call);
  const { id } = run;
  const patch = diff.stream?.(run, input) ?? [];
  const opening = `{"run":${safeJson(id)},"patch":"`;
  let started = false;
  for await (const piece of out.isTerminal && !flags.json ? withoutSecrets(run, patch, plainText) : patch) {
    if (piece === "") continue;
    if (flags.json) out.verbatim((started ? "" : opening) + safeJson(piece).slice(1, -1));
    else out.verbatim(piece);
    started = true;
    if (!(await out.ready())) return;
  }
  if (flags.json) out.verbatim(`${started ? "" : opening}"}\n`);
  else if (!started) err.line(noChange(id, input));
}
