import { readPages } from "@correx/events";
import { ReportBuilder } from "../core/report/build-report.js";
import type { RunReport } from "../core/report/run-report.js";
import { chainOf, loadRun, type Parts, unknownRun } from "./parts.js";

/** `Pipeline.report`. That of a continuation covers the runs before it too. */
export async function reportRun(parts: Parts, name: string): Promise<RunReport> {
  const builder = new ReportBuilder();
  for (const { id } of await chainOf(parts, await loadRun(parts, name))) {
    for await (const page of readPages(parts.store, id)) for (const event of page) builder.add(event);
  }
  const report = builder.build(name);
  if (!report) throw unknownRun(name);
  return report;
}
