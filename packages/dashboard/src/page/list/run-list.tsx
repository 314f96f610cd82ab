import { stepFraction } from "@correx/control/wording";
import type { RunSummary } from "@correx/pipeline";
import { type ReactNode, useEffect, useState } from "react";
import { ago, clock, money } from "../format.js";
import { useNow, useTitle } from "../parts/hooks.js";
import { Badge, Empty, Loading, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { linkTo } from "../session/route.js";
import { standingOf } from "../standing.js";

const GROUPS = { attention: "Needs you", going: "In progress", ended: "Finished" } as const;
const PAGE = 30;

/** Every run, live, with those that need a person first. */
export function RunList(): ReactNode {
  const client = useClient();
  const [runs, setRuns] = useState<readonly RunSummary[]>();
  const [error, setError] = useState<string>();
  const [filter, setFilter] = useState("");
  useEffect(
    () =>
      client.followRuns<RunSummary>({
        onRuns: (all) => setRuns(all.flatMap(({ detail }) => detail ?? [])),
        onError: ({ message }) => setError(message),
      }),
    [client],
  );
  const needy = runs?.filter((run) => standingOf(run).group === "attention").length;
  useTitle(needy ? `(${needy}) Runs` : "Runs");
  const shown = runs?.filter(({ id, title, repository }) =>
    `${id} ${title} ${repository}`.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  return (
    <div className="list-page">
      <header>
        <h1>Runs</h1>
        {Boolean(runs?.length) && (
          <input
            type="search"
            aria-label="Filter runs"
            placeholder="Filter runs"
            value={filter}
            onChange={(event) => setFilter(event.target.value)}
          />
        )}
      </header>
      <Problem message={error} onRetry={() => location.reload()} />
      {!runs && !error && <Loading what="runs" />}
      {runs?.length === 0 && (
        <div className="card">
          <Empty title="No runs yet">
            In a git repository, start one with <code>correx run "your task"</code>. It appears here at once.
          </Empty>
        </div>
      )}
      {Boolean(runs?.length) && shown?.length === 0 && (
        <Empty title="No run matches">Try part of a task, an id or a repository.</Empty>
      )}
      {Object.entries(GROUPS).map(([group, title]) => (
        <Group
          key={group}
          title={title}
          runs={shown?.filter((run) => standingOf(run).group === group) ?? []}
        />
      ))}
    </div>
  );
}

function Group({ title, runs }: { title: string; runs: readonly RunSummary[] }): ReactNode {
  const [count, setCount] = useState(PAGE);
  const now = useNow(15_000);
  if (runs.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>
        {title} <span className="muted">{runs.length}</span>
      </h2>
      <ul className="card rows">
        {runs.slice(0, count).map((run) => (
          <Row key={run.id} run={run} now={now} />
        ))}
      </ul>
      {runs.length > count && (
        <button type="button" onClick={() => setCount(count + PAGE)}>
          Show more
        </button>
      )}
    </section>
  );
}

function Row({ run, now }: { run: RunSummary; now: number }): ReactNode {
  const { label, tone, group } = standingOf(run);
  const going = run.waitingUntil ? `until ${clock(run.waitingUntil)}` : run.stage;
  return (
    <li>
      <a className="run-row" href={linkTo(run.id)}>
        <span className="state">
          <Badge tone={tone}>{label}</Badge>
        </span>
        <span className="what">
          <strong className="clip">{run.title}</strong>
          <span className="clip muted">
            {[run.id, run.repository.split("/").at(-1), group === "going" && going]
              .filter(Boolean)
              .join(" · ")}
          </span>
          {group === "attention" && run.reason && <span className="why">{run.reason}</span>}
        </span>
        <span className="steps muted">
          <progress
            className={tone}
            max={run.stepCount || 1}
            value={run.counts?.done}
            aria-label="Steps done"
          />
          {run.stepCount > 0 ? stepFraction(run) : "–"}
        </span>
        <span className="figure">{money(run.costUsd)}</span>
        <span className="figure muted">{ago(run.updatedAt, now)}</span>
      </a>
    </li>
  );
}
