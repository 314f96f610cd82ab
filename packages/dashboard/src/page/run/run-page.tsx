import type { ReactNode } from "react";
import { Changes } from "../changes/changes.js";
import { ChatPanel } from "../chat/chat-panel.js";
import { capitalised } from "../format.js";
import { useTitle } from "../parts/hooks.js";
import { Boundary, Empty, Loading, Problem } from "../parts/states.js";
import { linkTo, type Route, TABS } from "../session/route.js";
import { standingOf } from "../standing.js";
import { Timeline } from "../timeline/timeline.js";
import { Activity } from "./activity.js";
import { Plan } from "./plan.js";
import { Report } from "./report.js";
import { RunHeader } from "./run-header.js";
import { useRun } from "./use-run.js";

/** One run, with its chat beside it or, on a narrow screen, as a tab. */
export function RunPage({ id, route: { tab, commit } }: { id: string; route: Route }): ReactNode {
  const { view, history, error } = useRun(id);
  useTitle(view ? `${standingOf(view).label}: ${id}` : id);
  if (error?.code === "unknown_run") {
    return (
      <Empty title="There is no such run">
        Nothing on this server is named {id}. <a href="#/">See all runs</a>
      </Empty>
    );
  }
  const problem = <Problem message={error?.message} onRetry={() => location.reload()} />;
  if (!view) return <div className="list-page">{error ? problem : <Loading what="the run" />}</div>;
  const counts = {
    overview: 0,
    report: 0,
    changes: view.commitCount,
    chat: view.notes.filter(({ state }) => state !== "withdrawn").length,
  };
  return (
    <div className="run-page" data-tab={tab}>
      <div className="run-main">
        {problem}
        <RunHeader view={view} />
        <nav className="tabs" aria-label="Run">
          {TABS.map((name) => (
            <a
              key={name}
              className={`tab-${name}`}
              href={linkTo(id, name)}
              aria-current={name === tab ? "page" : undefined}
            >
              {capitalised(name)}
              {counts[name] > 0 && <span className="count">{counts[name]}</span>}
            </a>
          ))}
        </nav>
        <div className="panel">
          <Boundary key={tab}>
            {tab === "changes" ? (
              <Changes view={view} commit={commit} />
            ) : tab === "report" ? (
              <Report view={view} />
            ) : (
              <>
                <div className="pair">
                  <Plan view={view} task={history.task} />
                  <Activity view={view} />
                </div>
                <Timeline view={view} history={history} />
              </>
            )}
          </Boundary>
        </div>
      </div>
      <ChatPanel view={view} history={history} />
    </div>
  );
}
