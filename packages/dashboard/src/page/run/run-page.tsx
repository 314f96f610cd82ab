import { capitalised, standingOf } from "@correx/control/wording";
import type { ReactNode } from "react";
import { Changes } from "../changes/changes.js";
import { ChatPanel } from "../chat/chat-panel.js";
import type { ListedRun } from "../list/use-runs.js";
import { useTitle } from "../parts/hooks.js";
import { Boundary, Empty, Loading, Problem } from "../parts/states.js";
import { linkTo, type Route, TABS } from "../session/route.js";
import { Timeline } from "../timeline/timeline.js";
import { Activity } from "./activity.js";
import { Plan } from "./plan.js";
import { Report } from "./report.js";
import { RunHeader } from "./run-header.js";
import { StepPage } from "./step-page.js";
import { useRun } from "./use-run.js";

/** One run, with its chat beside it or, on a narrow screen, as a tab. */
export function RunPage(props: { id: string; route: Route; listed?: ListedRun }): ReactNode {
  const [{ id, listed }, { tab, item }] = [props, props.route];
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
  const step = tab === "step" && view.steps.find(({ number }) => number === Number(item));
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
        <RunHeader view={view} listed={listed} />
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
            {step ? (
              <StepPage key={item} view={view} step={step} />
            ) : tab === "changes" ? (
              <Changes view={view} commit={item} />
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
