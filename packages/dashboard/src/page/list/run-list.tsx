import { CONTROLS, inPageWords, standingOf, stepFraction } from "@correx/control/wording";
import type { RunSummary } from "@correx/pipeline";
import { type ReactNode, useState } from "react";
import { ago, clock, money, randomId } from "../format.js";
import { useDesk } from "../parts/controls.js";
import type { Form } from "../parts/form-dialog.js";
import { useNow, useTitle } from "../parts/hooks.js";
import { unmarked } from "../parts/markdown.js";
import { Badge, Button, Empty, Loading, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { linkTo } from "../session/route.js";
import type { ListedRun } from "./use-runs.js";

const GROUPS = {
  attention: "Needs you",
  going: "In progress",
  paused: "Paused",
  ended: "Finished",
  archived: "Archived",
};
const PAGE = 30;

const groupOf = (run: ListedRun): string => (run.archived ? "archived" : standingOf(run).group);

/** Every run, live, with those that need a person first. */
export function RunList({ runs, error }: { runs?: readonly ListedRun[]; error?: string }): ReactNode {
  const [client, desk] = [useClient(), useDesk()];
  const [filter, setFilter] = useState("");
  const start = async (): Promise<Form> => {
    const { repositories } = await client.startOptions<{ repositories: string[] }>();
    if (repositories.length === 0)
      throw new Error("This server has no repository. Start it in one, or with --repo.");
    // The form has one id however often it is sent, so a lost answer never costs a second run.
    const suffix = randomId().slice(-4);
    const idOf = (task: string): string =>
      [
        ...(task
          .toLowerCase()
          .match(/[a-z0-9]{3,12}/g)
          ?.slice(0, 3) ?? ["run"]),
        suffix,
      ].join("-");
    return {
      choices: repositories,
      send: (fields) => client.startRun({ ...fields, id: idOf(`${fields.task}`) }),
    };
  };
  const needy = runs?.filter((run) => groupOf(run) === "attention").length;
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
        <Button className="primary" onClick={() => desk.use("start", start)}>
          {CONTROLS.start.label}
        </Button>
      </header>
      <Problem message={error} onRetry={() => location.reload()} />
      {!runs && !error && <Loading what="runs" />}
      {runs?.length === 0 && <Empty title="No runs yet">Start one here, or in a terminal.</Empty>}
      {Boolean(runs?.length) && shown?.length === 0 && (
        <Empty title="No run matches">Try part of a task, an id or a repository.</Empty>
      )}
      {Object.entries(GROUPS).map(([group, title]) => (
        <Group key={group} title={title} runs={shown?.filter((run) => groupOf(run) === group) ?? []} />
      ))}
    </div>
  );
}

function Group({ title, runs }: { title: string; runs: readonly RunSummary[] }): ReactNode {
  const [count, setCount] = useState(title === GROUPS.archived ? 0 : PAGE);
  const now = useNow(15_000);
  if (runs.length === 0) return null;
  return (
    <section className="stack" aria-label={title}>
      <h2>
        {title} <span className="muted">{runs.length}</span>
      </h2>
      <ul className="card rows">
        {runs.slice(0, count).map((run) => (
          <Row key={run.id} run={run} now={now} />
        ))}
      </ul>
      {runs.length > count && (
        <Button onClick={() => setCount(count + PAGE)}>{count ? "Show more" : "Show them"}</Button>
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
          {group === "attention" && run.reason && (
            <span className="why">{unmarked(inPageWords(run.reason))}</span>
          )}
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
