import {
  activityText,
  formatDuration,
  queueOf,
  stepOfStage,
  stepsAtOnce,
  stepWork,
} from "@correx/control/wording";
import type { RunActivity, RunView } from "@correx/pipeline";
import { type ReactNode, useEffect, useState } from "react";
import { clock } from "../format.js";
import { useNow } from "../parts/hooks.js";
import { Scroller } from "../parts/scroller.js";
import { Card, Empty, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";

const MAX_LINES = 200;

/** What the agents and checks are doing, line by line, with a lane for each step that runs beside others. */
export function Activity({ view }: { view: RunView }): ReactNode {
  const { id, doing, runnerAlive } = view;
  const client = useClient();
  const now = useNow(1000, runnerAlive);
  const [lines, setLines] = useState<readonly (RunActivity & { key: number })[]>([]);
  const [error, setError] = useState<string>();
  useEffect(() => {
    let key = 0;
    return client.followFeed<RunActivity>(id, "activity", {
      onError: ({ message }) => setError(message),
      onItems(items, first) {
        const fresh = items.map((item) => ({ ...item, key: key++ }));
        setLines((old) => [...(first ? [] : old), ...fresh].slice(-MAX_LINES));
      },
    });
  }, [client, id]);
  const lanes = stepsAtOnce(view);
  const current = runnerAlive && doing && (
    <span className="buttons">
      <span className="mark spinning" />
      <span className="clip">
        {doing.kind === "agent" ? `${doing.agent} · ${doing.role}` : doing.command}
      </span>
      <span className="muted figure">{formatDuration(now - Date.parse(doing.since))}</span>
    </span>
  );
  const queue = <span className="muted">Merge queue: {queueOf(view) ?? "empty"}</span>;
  return (
    <Card title="Activity" aside={lanes.length > 0 || queueOf(view) ? queue : current}>
      <Problem message={error} />
      {lanes.map(({ step }) => (
        <p key={step} className="slot">
          <span className="mark spinning" />
          <b>Step {step}</b>
          <span className="clip">
            {lines.findLast(({ stage }) => stepOfStage(stage) === step)?.text ?? stepWork(view, step, now)}
          </span>
        </p>
      ))}
      {lines.length === 0 ? (
        <Empty title="Nothing yet">What agents say and do shows here as it happens.</Empty>
      ) : (
        <Scroller label="Agent activity" className="activity lines">
          {lines.map((line) => (
            <p key={line.key} className={line.kind}>
              <time>{clock(line.timestamp)}</time>
              <span>{activityText(line, view)}</span>
            </p>
          ))}
        </Scroller>
      )}
    </Card>
  );
}
