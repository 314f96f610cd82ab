import { basename } from "node:path";
import { formatMoney } from "@correx/events/text";
import { type RunSummary, renderReport } from "@correx/pipeline";
import { z } from "zod";
import { runsOf } from "../runs/find-run.js";
import { opened } from "../runs/open-runs.js";
import { findCheckout } from "../runs/places.js";
import { nextSteps } from "../text/next-steps.js";
import { alignColumns, oneLine } from "../text/plain.js";
import { statusLines } from "../text/status.js";
import { formatInstant } from "../wording/format.js";
import { listedState, stepFraction } from "../wording/run-state.js";
import { type Operation, runOperation, storeOperation } from "./operation.js";

/** The operations that give an overview. */
export const READS: readonly Operation[] = [
  storeOperation({
    name: "list",
    summary: "List runs, newest first",
    kind: "read",
    input: { here: z.boolean().optional().describe("Only the runs of this repository") },
    async perform(place, { here }) {
      const runs = await opened(place);
      const wanted = here ? await runsOf((await findCheckout(undefined, runs)).top, runs.env) : () => true;
      const data = (await runs.pipeline.list()).filter(wanted);
      if (data.length > 0) return { data, text: runTable(data, runs.queue !== undefined) };
      return {
        data,
        text: "",
        notice: 'There are no runs yet. Start one with "correx run", or watch "correx demo".',
      };
    },
  }),
  runOperation({
    name: "status",
    summary: "Show where the run stands",
    kind: "read",
    input: {},
    async perform({ id, pipeline }) {
      const view = await pipeline.view(id);
      return { data: view, text: statusLines(view).join("\n"), next: nextSteps(view) };
    },
  }),
  runOperation({
    name: "report",
    summary: "Show each commit with its checks and review",
    kind: "read",
    input: {},
    async perform({ id, pipeline }) {
      const report = await pipeline.report(id);
      return { data: report, text: renderReport(report).trimEnd() };
    },
  }),
];

const COLUMNS: Readonly<Record<string, (run: RunSummary) => string>> = {
  RUN: (run) => run.id,
  STATE: listedState,
  STEPS: stepFraction,
  COST: (run) => (run.costUsd === null ? "-" : formatMoney(run.costUsd)),
  STARTED: (run) => formatInstant(run.createdAt),
  REPOSITORY: (run) => oneLine(basename(run.remote ?? run.repository), 24),
  BY: (run) => oneLine(run.actor ?? "-", 24),
  HOST: (run) => oneLine(run.hosts.at(-1) ?? "-", 24),
  TASK: (run) => oneLine(run.title),
};

function runTable(runs: readonly RunSummary[], isShared: boolean): string {
  const oneRepository = new Set(runs.map(({ remote, repository }) => remote ?? repository)).size === 1;
  const hidden = [...(oneRepository ? ["REPOSITORY"] : []), ...(isShared ? [] : ["BY", "HOST"])];
  const columns = Object.entries(COLUMNS).filter(([heading]) => !hidden.includes(heading));
  const rows = runs.map((run) => columns.map(([, cell]) => cell(run)));
  return alignColumns([columns.map(([heading]) => heading), ...rows]).join("\n");
}
