import { formatDuration } from "@correx/control/wording";
import type { RunActivity, RunView } from "@correx/pipeline";
import { type ReactNode, useEffect, useState } from "react";
import { clock } from "../format.js";
import { useNow } from "../parts/hooks.js";
import { Scroller } from "../parts/scroller.js";
import { Card, Empty, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";

const MAX_LINES = 200;

/** What the agent or the check is doing, line by line. */
export function Activity({ view: { id, doing, runnerAlive } }: { view: RunView }): ReactNode {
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
    <Card title="Activity" aside={current}>
      <Problem message={error} />
      {lines.length === 0 ? (
        <Empty title="Nothing yet">What agents say and do shows here as it happens.</Empty>
      ) : (
        <Scroller label="Agent activity" className="activity">
          {lines.map(({ key, kind, text, timestamp }) => (
            <p key={key} className={kind}>
              <time>{clock(timestamp)}</time>
              <span>{text}</span>
            </p>
          ))}
        </Scroller>
      )}
    </Card>
  );
}
