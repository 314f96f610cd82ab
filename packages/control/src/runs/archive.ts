import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CorrexError } from "@correx/events";
import type { RunSummary } from "@correx/pipeline";
import { standingOf } from "../wording/standing.js";
import type { Run, Runs } from "./open-runs.js";

/** A mark is an empty file. It names the run's last change too, so a run that goes on leaves the archive. */
const markOf = ({ id, updatedAt }: RunSummary): string => `${id}@${Date.parse(updatedAt)}`;
const folderOf = ({ home }: Runs): string => join(home, "archive");

/** The runs, with `archived` on those that a person has put out of sight. */
export async function listWithArchive(runs: Runs): Promise<(RunSummary & { readonly archived?: true })[]> {
  const [all, names] = await Promise.all([runs.pipeline.list(), readdir(folderOf(runs)).catch(() => [])]);
  const marks = new Set<string>(names);
  return all.map((run) => (marks.has(markOf(run)) ? { ...run, archived: true } : run));
}

/** Archives a run, or brings it back. Nothing is logged: it is how this home lists the run, and no fact of the run. */
export async function setArchived(run: Run, archived: boolean): Promise<{ readonly archived: boolean }> {
  const view = await run.pipeline.view(run.id);
  if (archived && standingOf(view).group === "going")
    throw new CorrexError("refused", `${run.id} is under way. Pause or cancel it first.`);
  const mark = join(folderOf(run), markOf(view));
  await mkdir(folderOf(run), { recursive: true, mode: 0o700 });
  await (archived ? writeFile(mark, "") : rm(mark, { force: true }));
  return { archived };
}
