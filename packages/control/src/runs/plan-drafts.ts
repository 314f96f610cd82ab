import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CorrexError } from "@correx/events";
import { codeOf, messageOf } from "@correx/events/text";
import { usageError } from "../errors.js";
import type { OperationResult } from "../operations/operation.js";
import { operationNamed } from "../operations/table.js";
import { shellWord } from "../text/plain.js";
import { readText } from "../values/text-file.js";
import type { Run } from "./open-runs.js";
import { typedPath } from "./places.js";

const MAX_PLAN_KIB = 4096;

/** Opens the plan, or an earlier draft of it, in the person's editor, and applies what they save. */
export async function editInEditor(run: Run, atTerminal: boolean, draft?: string): Promise<OperationResult> {
  const editor = run.env.VISUAL?.trim() || run.env.EDITOR?.trim() || (atTerminal ? "vi" : "");
  if (editor === "")
    throw usageError(
      `EDITOR is not set. Set it, or edit a copy: correx plan ${run.id} > plan.md; correx plan ${run.id} --file plan.md`,
    );
  const path = draft ?? (await draftOf(run, await run.pipeline.plan(run.id)));
  // As for git, the setting is a command line, and may have arguments.
  const child = spawn("/bin/sh", ["-c", `${editor} "$1"`, "sh", path], {
    cwd: run.cwd,
    env: run.env,
    stdio: "inherit",
  });
  const [exitCode] = await once(child, "close");
  if (exitCode === 0) return applyDraft(run, path);
  throw kept(run, path, "failed", `The editor (${editor}) failed, so the plan was not changed.`);
}

/** Writes a text to a new file of the run's. Resolves to its path. */
export async function draftOf({ home, id }: Run, text: string): Promise<string> {
  const folder = join(home, "runs", id);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `plan-${randomUUID().slice(0, 6)}.md`);
  await writeFile(path, text);
  return path;
}

/** Applies a plan from a file that the person names, or with `-` from standard input. */
export async function applyPlanFile(
  run: Run,
  file: string,
  stdin: Parameters<typeof readText>[0],
): Promise<OperationResult> {
  if (file !== "-") return applyFile(run, typedPath(file, run));
  return applyDraft(run, await draftOf(run, await readText(stdin, "Standard input", MAX_PLAN_KIB)));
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
