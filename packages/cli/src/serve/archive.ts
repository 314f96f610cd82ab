import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Runs } from "@correx/control";
import { standingOf } from "@correx/control/wording";
import type { RunSummary } from "@correx/pipeline";
import { type Action, defineAction, ServerError } from "@correx/server";
import { z } from "zod";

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
export function archiveAction(runs: Runs): Action {
  return defineAction({
    summary: "Move a stopped run to the end of the dashboard's list, or back",
    input: z.strictObject({ archived: z.boolean().default(true) }),
    async perform(id, { archived }) {
      const view = await runs.pipeline.view(id);
      if (archived && standingOf(view).group === "going")
        throw new ServerError("refused", `${id} is under way. Pause or cancel it first.`);
      const mark = join(folderOf(runs), markOf(view));
      await mkdir(folderOf(runs), { recursive: true, mode: 0o700 });
      await (archived ? writeFile(mark, "") : rm(mark, { force: true }));
      return { archived };
    },
  });
}
