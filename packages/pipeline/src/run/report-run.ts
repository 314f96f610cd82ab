import { ChildStartedEvent } from "@correx/engine";
import { readPages, sessionId } from "@correx/events";
import { CandidateOfferedEvent } from "../core/contract/lane-events.js";
import { ReportBuilder } from "../core/report/build-report.js";
import type { RunReport } from "../core/report/run-report.js";
import { chainOf, loadRun, type Parts, unknownRun } from "./parts.js";

/** `Pipeline.report`. That of a continuation covers the runs before it too. */
export async function reportRun(parts: Parts, name: string): Promise<RunReport> {
  const builder = new ReportBuilder();
  for (const { id } of await chainOf(parts, await loadRun(parts, name))) {
    // By the event that started its task, until its log has been read.
    const unread = new Map<string, string | null>();
    const read = async (child: string): Promise<void> => {
      const own = new ReportBuilder();
      for await (const page of readPages(parts.store, sessionId(`${id}/${child}`)))
        for (const event of page) own.add(event);
      builder.addChild(own);
      unread.delete(child);
    };
    for await (const page of readPages(parts.store, id)) {
      for (const event of page) {
        const { payload, metadata } = event;
        if (ChildStartedEvent.is(payload)) unread.set(payload.name, metadata.causationId);
        if (CandidateOfferedEvent.is(payload))
          for (const [child, task] of unread) if (task === metadata.causationId) await read(child);
        builder.add(event);
      }
    }
    for (const child of unread.keys()) await read(child);
  }
  const report = builder.build(name);
  if (!report) throw unknownRun(name);
  return report;
}
