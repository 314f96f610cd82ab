import type { RunView } from "@correx/pipeline";
import type { ReactNode } from "react";
import { Problem } from "../parts/states.js";
import { useReport } from "../run/use-run.js";
import { linkTo } from "../session/route.js";
import { Diff } from "./diff.js";
import { Evidence } from "./evidence.js";

/** The run's commits, and the diff, checks and review of the one chosen. */
export function Changes({ view, commit }: { view: RunView; commit?: string }): ReactNode {
  const { value: report, error, retry } = useReport(view);
  const chosen = report?.commits.find((made) => commit && made.commit.startsWith(commit));
  return (
    <>
      <Problem message={error} onRetry={retry} />
      <nav className="card" aria-label="Commits">
        <ul className="rows commits">
          <li>
            <a href={linkTo(view.id, "changes")} aria-current={!commit}>
              <strong>All changes</strong>
              <span className="muted clip">uncommitted work included</span>
            </a>
          </li>
          {report?.commits.map((made) => (
            <li key={made.commit}>
              <a href={linkTo(view.id, "changes", made.commit)} aria-current={made === chosen}>
                <code className="muted">{made.commit.slice(0, 7)}</code>
                <span className="grow">{made.subject}</span>
                <span className="muted figure">{made.step === null ? "finish" : `step ${made.step}`}</span>
              </a>
            </li>
          ))}
        </ul>
      </nav>
      {chosen && <Evidence commit={chosen} />}
      <Diff
        key={commit}
        run={view.id}
        commit={commit}
        version={commit ?? [view.head, view.stage, view.status].join()}
      />
    </>
  );
}
