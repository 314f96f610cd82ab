import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import {
  nextSteps,
  type OperationResult,
  operationNamed,
  type Run,
  readText,
  shellWord,
  typedPath,
  usageError,
} from "@correx/control";
import { CorrexError } from "@correx/events";
import { codeOf, messageOf } from "@correx/events/text";
import type { Call, Outcome } from "../call.js";
import { printHints, printResult } from "../terminal/results.js";
import { chooseRun } from "./perform.js";

const MAX_PLAN_KIB = 4096;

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
  let result: OperationResult;
  if (flags.file === undefined) result = await editInEditor(call, run);
  else if (flags.file !== "-") result = await applyFile(run, typedPath(flags.file, io));
  else
    result = await applyDraft(
      run,
      await draftOf(run, await readText(io.stdin, "Standard input", MAX_PLAN_KIB)),
    );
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
      out.line((await editInEditor(call, run, draft)).text);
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

async function editInEditor({ io }: Call, run: Run, draft?: string): Promise<OperationResult> {
  const editor = io.env.VISUAL?.trim() || io.env.EDITOR?.trim() || (io.stdin.isTTY ? "vi" : "");
  if (editor === "")
    throw usageError(
      `EDITOR is not set. Set it, or edit a copy: correx plan ${run.id} > plan.md; correx plan ${run.id} --file plan.md`,
    );
  const path = draft ?? (await draftOf(run, await run.pipeline.plan(run.id)));
  // As for git, the setting is a command line, and may have arguments.
  const child = spawn("/bin/sh", ["-c", `${editor} "$1"`, "sh", path], {
    cwd: io.cwd,
    env: io.env,
    stdio: "inherit",
  });
  const [exitCode] = await once(child, "close");
  if (exitCode === 0) return applyDraft(run, path);
  throw kept(run, path, "failed", `The editor (${editor}) failed, so the plan was not changed.`);
}

async function draftOf({ home, id }: Run, text: string): Promise<string> {
  const folder = join(home, "runs", id);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `plan-${randomUUID().slice(0, 6)}.md`);
  await writeFile(path, text);
  return path;
}

async function applyDraft(run: Run, path: string): Promise<OperationResult> {
  const result = await applyFile(run, path).catch((error: unknown) => {
    throw kept(run, path, codeOf(error) ?? "failed", messageOf(error));
  });
  await rm(path, { force: true });
  return result;
}

async function applyFile(run: Run, path: string): Promise<OperationResult> {
  return operationNamed("edit_plan").perform(run, {
    text: await readText(createReadStream(path), path, MAX_PLAN_KIB),
  });
}

function kept({ id }: Run, path: string, code: string, cause: string): CorrexError {
  return new CorrexError(
    code,
    `${cause}\nYour text is kept. Correct it, then: correx plan ${id} --file ${shellWord(path)}`,
  );
}
