import { allows, capitalised, plural } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import { Fragment, type ReactNode, useState } from "react";
import { useDesk } from "../parts/controls.js";
import { useNow } from "../parts/hooks.js";
import { Button, Card, Empty, Loading } from "../parts/states.js";
import { useReport } from "../run/use-run.js";
import { useClient } from "../session/client-context.js";
import { Chart } from "./chart.js";
import { type Entry, withHolds } from "./entry.js";
import { EntryRow } from "./entry-row.js";
import type { History } from "./history.js";

const PAGE = 25;
/** A live log is always a few events behind its view; only past this many is it said to be loading. */
const LAG = 200;

const isSetback = ({ kind, outcome, retry, after }: Entry): boolean =>
  kind === "wait" || outcome === "failed" || outcome === "held" || Boolean(retry || after);

/** The chart, and the entries under it, newest first and a page at a time. */
export function Timeline({ view, history }: { view: RunView; history: History }): ReactNode {
  const tick = useNow(1000, view.runnerAlive);
  const [newestKey, setNewestKey] = useState(Number.POSITIVE_INFINITY);
  const [setbacksOnly, setSetbacksOnly] = useState(false);
  const [client, desk] = [useClient(), useDesk()];
  const fork = (atSequence: number) => () =>
    desk.use("fork", () => ({ send: (fields) => client.act(view.id, "fork", { atSequence, ...fields }) }));
  const loading = view.sequence - history.sequence > LAG;
  const now = view.runnerAlive
    ? tick
    : view.status === "RUNNING"
      ? history.lastWorkAt
      : Date.parse(view.updatedAt);
  const reviewCount = history.entries.filter(({ reviewed }) => reviewed).length;
  const { value: report } = useReport(view, loading ? 0 : reviewCount);
  const entries = withHolds(history.entries, report?.reviews ?? []);
  const listed = setbacksOnly ? entries.filter(isSetback) : entries;
  const end = listed.findLastIndex(({ key }) => key <= newestKey) + 1;
  const page = listed.slice(Math.max(0, end - PAGE), end).reverse();
  const showUpTo = (index: number, list = listed): void =>
    setNewestKey(index >= list.length - 1 ? Number.POSITIVE_INFINITY : (list[index]?.key ?? 0));
  const pick = (index: number): void => {
    setSetbacksOnly(false);
    showUpTo(index, entries);
  };
  return (
    <Card
      title="Timeline"
      aside={
        <span className="muted">
          {loading
            ? `Reading ${history.sequence.toLocaleString("en")} of ${plural(view.sequence, "event")}…`
            : tally(entries)}
        </span>
      }
    >
      {loading || history.sequence === 0 ? (
        <div className="padded">
          <Loading what="the timeline" />
        </div>
      ) : entries.length === 0 ? (
        <Empty title="Nothing has happened yet">Each agent call, check and wait will be here.</Empty>
      ) : (
        <>
          <Chart entries={entries} now={now} onPick={pick} />
          <div className="toolbar">
            <label className="inline">
              <input
                type="checkbox"
                checked={setbacksOnly}
                onChange={({ target }) => setSetbacksOnly(target.checked)}
              />
              Setbacks only
            </label>
            <span className="grow" />
            {end < listed.length && (
              <Button className="small" onClick={() => showUpTo(listed.length)}>
                Latest
              </Button>
            )}
            <Button
              className="small"
              disabled={end === listed.length}
              onClick={() => showUpTo(end - 1 + PAGE)}
            >
              Newer
            </Button>
            <Button className="small" disabled={end <= PAGE} onClick={() => showUpTo(end - 1 - PAGE)}>
              Older
            </Button>
          </div>
          {page.length === 0 && (
            <Empty title="No setbacks">No wait, failure or change of agent up to here.</Empty>
          )}
          <ol>
            {page.map((entry, at) => (
              <Fragment key={entry.key}>
                {page[at - 1]?.phase !== entry.phase && (
                  <li className="phase clip">{phaseTitle(entry.phase, view)}</li>
                )}
                <EntryRow
                  entry={entry}
                  now={now}
                  live={view.runnerAlive}
                  onFork={allows(view, "fork") ? fork(entry.sequence) : undefined}
                />
              </Fragment>
            ))}
          </ol>
        </>
      )}
    </Card>
  );
}

function phaseTitle(phase: string, { steps }: RunView): string {
  const step = steps.find(({ number }) => phase === `step-${number}`);
  return step ? `Step ${step.number} · ${step.title}` : capitalised(phase);
}

function tally(entries: readonly Entry[]): string {
  const count = (test: (entry: Entry) => unknown, one: string, many?: string): string | false => {
    const found = entries.filter(test).length;
    return found > 0 && plural(found, one, many);
  };
  return [
    count(({ kind }) => kind === "agent", "call"),
    count(({ retry }) => retry, "retry", "retries"),
    count(({ after }) => after, "change of agent", "changes of agent"),
    count(({ kind }) => kind === "wait", "wait"),
  ]
    .filter(Boolean)
    .join(" · ");
}
