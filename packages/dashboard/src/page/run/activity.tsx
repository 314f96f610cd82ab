import { activityText, formatDuration, parallelSummary } from "@correx/control/wording";
import type { RunActivity, RunView } from "@correx/pipeline";
import { type ReactNode, useEffect, useState } from "react";
import { clock } from "../format.js";
import { useNow } from "../parts/hooks.js";
import { Scroller } from "../parts/scroller.js";
import { Card, Empty, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";

const MAX_LINES = 200;

/** What the agent or the check is doing, line by line. */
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
  const summary = parallelSummary(view);
  const current = runnerAlive && doing && (
    <span className="doing">
      <span className="mark spinning" />
      <span className="clip">
        {doing.kind === "agent" ? `${doing.agent} · ${doing.role}` : doing.command}
      </span>
      <span className="muted">{formatDuration(now - Date.parse(doing.since))}</span>
    </span>
  );
  return (
    <Card title="Activity" aside={summary ? <span className="muted clip">{summary}</span> : current}>
      <Problem message={error} />
      {lines.length === 0 ? (
        <Empty title="Nothing yet">What agents say and do shows here as it happens.</Empty>
      ) : (
        <Scroller label="Agent activity" className="activity">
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
