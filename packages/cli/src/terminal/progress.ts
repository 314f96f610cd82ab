import { hostname } from "node:os";
import { join } from "node:path";
import { formatClock, oneLine, planLines, type Run, wrap } from "@correx/control";
import { readPages, type StoredEvent, sessionId } from "@correx/events";
import { progressLine, type RunView, renderReport } from "@correx/pipeline";
import type { Call } from "../call.js";
import { ExitCode } from "../exit-code.js";
import type { Channel, Part, Style } from "./channel.js";
import { printNextSteps } from "./results.js";

const MAX_STEPS_SHOWN = 30;
const SETBACK = /^(\[\d+\] )?(Commit held back|Blocked|Parked|Warning|Conflict)/;
const SUCCESS = /^(\[\d+\] )?(Committed|Approved)/;

/** Prints an event's line, if it has one. Only on a terminal is it wrapped, so that a log keeps one line an event. */
export function printProgress(channel: Channel, event: StoredEvent, view: RunView): void {
  const line = progressLine(event, view);
  if (line === undefined) return;
  const time = formatClock(event.metadata.timestamp);
  const indent = " ".repeat(time.length + 2);
  const text = channel.isTerminal ? wrap(line, channel.width - indent.length).join(`\n${indent}`) : line;
  const style = progressStyle(line);
  channel.line({ dim: time }, "  ", style ? ({ [style]: text } as Part) : text);
}

/** Prints each line that it is given after the time of day, for the commands that keep running. */
export function timedLines(channel: Channel): (line: string) => void {
  return (line) => channel.line({ dim: formatClock(new Date().toISOString()) }, "  ", line);
}

/** The colour of a line of progress, if it has one. */
export function progressStyle(line: string): Style | undefined {
  return SETBACK.test(line) ? "yellow" : SUCCESS.test(line) ? "green" : undefined;
}

/** Says where a run's transcripts are, unless they can only be in this machine's home. */
export function printTranscriptHosts(channel: Channel, { id, hosts, remote }: RunView): void {
  if (hosts.length === 0 || (remote === null && hosts.every((host) => host === hostname()))) return;
  channel.line({
    dim: `The transcripts are on ${oneLine(hosts.join(" and "))}, in runs/${id}/transcripts under CORREX_HOME.`,
  });
}

/** Prints the short report of a run that has stopped and the next command to type. Resolves to its exit code. */
export async function closeRun(
  call: Call,
  { id, home, pipeline }: Run,
  view: RunView,
  interrupted: boolean,
): Promise<ExitCode> {
  const { out, err, flags } = call;
  if (!interrupted && asksForApproval(call, view)) return ExitCode.needsPerson;
  err.line();
  const results = flags.json ? err : out;
  const report = await pipeline.report(id);
  // On a screen, a long list of commits would push the reason out of sight, so there it comes last.
  const last = results.isTerminal ? report.reason : null;
  results.line(renderReport(last ? { ...report, reason: null } : report, { short: true }).trimEnd());
  if (last) results.line("\n", { yellow: wrap(last, results.width - 1).join("\n") });
  if (view.awaitingApproval) results.line(`\n${planLines(view, MAX_STEPS_SHOWN).join("\n")}`);
  // The log names no folder, since a run may move to another machine.
  if (report.reason?.includes("transcripts/"))
    results.line(`The run's files are in ${join(home, "runs", id)}.`);
  printNextSteps(results, view);
  return exitCodeFor(view, interrupted);
}

/** Whether the command goes on to ask a person at a terminal about the plan. */
export function asksForApproval({ command, io, out, flags }: Call, view: RunView): boolean {
  const drives = command.flags?.["--detach"] !== undefined && !("detach" in flags) && !flags.json;
  return (
    drives &&
    view.awaitingApproval === true &&
    view.status === "PAUSED" &&
    out.isTerminal &&
    io.stdin.isTTY === true
  );
}

/** What `run` exits with for a run that has stopped. */
export function exitCodeFor({ status, stepsParked }: RunView, interrupted: boolean): ExitCode {
  if (status === "COMPLETED") return stepsParked > 0 ? ExitCode.needsPerson : ExitCode.done;
  if (status === "FAILED") return ExitCode.failed;
  return interrupted ? ExitCode.interrupted : ExitCode.needsPerson;
}

/** Prints a run's stored events after a sequence, as JSON lines, until the reader leaves. */
export async function printEvents(out: Channel, { id, store }: Run, after: number = 0): Promise<void> {
  for await (const page of readPages(store, sessionId(id), after)) {
    for (const event of page) {
      out.jsonLine(event);
      if (!(await out.ready())) return;
    }
  }
}
