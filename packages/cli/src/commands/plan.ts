import { once } from "node:events";
import { createInterface } from "node:readline/promises";
import { applyPlanFile, draftOf, editInEditor, nextSteps, type Run, usageError } from "@correx/control";
import { messageOf } from "@correx/events/text";
import type { Call, Outcome } from "../call.js";
import { printHints, printResult } from "../terminal/results.js";
import { chooseRun } from "./perform.js";

/** `correx plan`: prints the plan, or takes an edited copy of it. */
export async function execute(call: Call<{ readonly edit: boolean; readonly file: string }>): Outcome {
  const { io, out, err, flags } = call;
  if (flags.edit && flags.file !== undefined) throw usageError("Give either --edit or --file, not both.");
  const run = await chooseRun(call);
  if (!flags.edit && flags.file === undefined) {
    const [text, view] = await Promise.all([run.pipeline.plan(run.id), run.pipeline.view(run.id)]);
    if (flags.json) return out.json({ run: run.id, text, steps: view.steps });
    out.line(text.trimEnd());
    if (view.awaitingApproval && out.isTerminal) printHints(err, "\nNext:", nextSteps(view).slice(1));
    return;
  }
  const result = await (flags.file === undefined
    ? editInEditor(run, io.stdin.isTTY === true)
    : applyPlanFile(run, flags.file, io.stdin));
  if (flags.json) out.json(result.data);
  else printResult(call, result);
}

/** Shows a plan that waits for approval, and lets the person edit it until they decide. Resolves to whether they approved. */
export async function askForApproval(call: Call, run: Run): Promise<boolean> {
  const { out, err } = call;
  let draft: string | undefined;
  for (let shown = false; ; ) {
    if (!shown)
      out.line(`\n${(await run.pipeline.plan(run.id)).replace(/\n<!-- Steps so far[^>]*>\n$/, "")}`);
    const answer = await ask(call, "Approve this plan? [y]es, [e]dit, [n]ot now: ");
    if (answer === null || /^(n|no|q)$/.test(answer)) return false;
    if (/^(y|yes|a|approve)$/.test(answer)) return true;
    shown = true;
    if (!/^(e|edit)$/.test(answer)) continue;
    draft ??= await draftOf(run, await run.pipeline.plan(run.id));
    try {
      out.line((await editInEditor(run, true, draft)).text);
      [draft, shown] = [undefined, false];
    } catch (error) {
      err.line({ red: messageOf(error) });
    }
  }
}

/** Null if the input ends, or on Ctrl-C. */
async function ask({ io }: Call, question: string): Promise<string | null> {
  const lines = createInterface({ input: io.stdin, output: io.stdout });
  try {
    const closed = once(lines, "close").then(() => null);
    const answer = await Promise.race([
      lines.question(question, { signal: io.interruption() }).catch(() => null),
      closed,
    ]);
    return answer?.trim().toLowerCase() ?? null;
  } finally {
    lines.close();
  }
}
