import { formatDuration, plural, savedOf } from "@correx/control/wording";
import type { RunView, SpendReport } from "@correx/pipeline";
import type { ReactNode } from "react";
import { Issues } from "../changes/evidence.js";
import { NoteItem } from "../chat/notes.js";
import { money } from "../format.js";
import { useAttempt } from "../parts/hooks.js";
import { Card, Empty, Loading, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { Step } from "./plan.js";
import { useReport } from "./use-run.js";

/** What `correx report` tells. */
export function Report({ view }: { view: RunView }): ReactNode {
  const { value: report, error, retry } = useReport(view);
  if (!report) return error ? <Problem message={error} onRetry={retry} /> : <Loading what="the report" />;
  const remarks = [
    ...report.flakyChecks.map(({ command, times }) => `${command} was flaky ${plural(times, "time")}.`),
    report.rebase &&
      `Rebased onto ${report.rebase.onto.slice(0, 7)}, with ${plural(report.rebase.conflicts, "conflict")}.`,
    report.unpricedAgents.length > 0 &&
      `The cost leaves out ${report.unpricedAgents.join(" and ")}, which reported none.`,
  ].filter(Boolean);
  const figures = {
    Commits: report.commits.length,
    Cost: money(report.costUsd),
    "Working time": formatDuration(report.workingMs),
    ...(savedOf(report) && { "Saved by steps at once": savedOf(report) }),
    "Waited for limits": report.limitWaitMs > 0 ? formatDuration(report.limitWaitMs) : "–",
  };
  return (
    <>
      <Problem message={error} onRetry={retry} />
      <Card title="Report" aside={<Download run={view.id} />}>
        <dl className="facts large">
          {Object.entries(figures).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        {remarks.length > 0 && <p className="padded prose muted">{remarks.join("\n")}</p>}
        <ol className="plan">
          {report.steps.map((step) => (
            <Step key={step.number} run={view.id} step={step} />
          ))}
        </ol>
      </Card>
      {report.minorIssues.length > 0 && (
        <Card title="Left open by reviews">
          <div className="padded">
            <Issues issues={report.minorIssues} />
          </div>
        </Card>
      )}
      <Lines
        title="Questions"
        lines={report.questions?.map(
          ({ question, answer }) =>
            `${question}\n${answer === null ? "Not answered yet." : `Answer: ${answer}`}`,
        )}
      />
      <Lines title="Lessons" lines={report.lessons?.map(({ text }) => text)} />
      {view.notes.length > 0 && (
        <Card title="Steering">
          <ul className="rows">
            {view.notes.map((note) => (
              <NoteItem key={note.id} note={note} />
            ))}
          </ul>
        </Card>
      )}
      <div className="pair">
        <Spend title="By stage" rows={report.byStage} />
        <Spend title="By agent" rows={report.byAgent} />
      </div>
    </>
  );
}

function Lines({ title, lines = [] }: { title: string; lines?: readonly string[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <Card title={title}>
      <p className="padded prose">{lines.join("\n\n")}</p>
    </Card>
  );
}

function Download({ run }: { run: string }): ReactNode {
  const client = useClient();
  const attempt = useAttempt();
  const save = async (): Promise<void> => {
    const pieces: string[] = [];
    for await (const piece of client.viewText(run, "report-markdown")) pieces.push(piece);
    const href = URL.createObjectURL(new Blob(pieces, { type: "text/markdown" }));
    Object.assign(document.createElement("a"), { href, download: `${run}.md` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <>
      <Problem message={attempt.error} />
      <button type="button" className="small" aria-busy={attempt.busy} onClick={() => attempt.run(save)}>
        Save as Markdown
      </button>
    </>
  );
}

function Spend({ title, rows }: { title: string; rows: readonly SpendReport[] }): ReactNode {
  return (
    <Card title={title}>
      {rows.length === 0 ? (
        <Empty title="Nothing spent yet" />
      ) : (
        <table>
          <thead>
            <tr>
              <th>Name</th>
              <th>Calls</th>
              <th>Time</th>
              <th>Cost</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, calls, workingMs, costUsd }) => (
              <tr key={name}>
                <td>{name}</td>
                <td>{calls}</td>
                <td>{formatDuration(workingMs)}</td>
                <td>{money(costUsd)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Card>
  );
}
