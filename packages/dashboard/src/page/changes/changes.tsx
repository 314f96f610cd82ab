import { CHECK_OUTCOMES, plural } from "@correx/control/wording";
import type { CommitReport, RunView } from "@correx/pipeline";
import type { ReactNode } from "react";
import { Markdown } from "../parts/markdown.js";
import { Badge, Problem } from "../parts/states.js";
import { useReport } from "../run/use-run.js";
import { linkTo } from "../session/route.js";
import { Diff } from "./diff.js";

/** The diff of the whole run, or of one commit with the checks and review on which it was made. */
export function Changes({ view, commit }: { view: RunView; commit?: string }): ReactNode {
  const { value: report, error, retry } = useReport(view);
  const commits = report?.commits ?? [];
  const chosen = commits.find((made) => commit && made.commit.startsWith(commit));
  const version = commit ?? [view.head, view.stage, view.status].join();
  return (
    <>
      <Problem message={error} onRetry={retry} />
      <select
        aria-label="Commit"
        value={chosen?.commit ?? ""}
        onChange={({ target }) => location.assign(linkTo(view.id, "changes", target.value))}
      >
        <option value="">All changes, uncommitted work included</option>
        {commits.map((made, at) => (
          <option key={made.commit} value={made.commit}>
            {at + 1} of {commits.length}: {made.subject}
          </option>
        ))}
      </select>
      {chosen && <Evidence run={view.id} {...chosen} />}
      <Diff key={commit} view={view} query={commit ? { commit } : {}} version={version} />
    </>
  );
}

function Evidence(made: CommitReport & { run: string }): ReactNode {
  const { step, checks, review, fixRounds, minorIssues } = made;
  const rounds = fixRounds > 0 ? ` after ${plural(fixRounds, "fix round")}` : "";
  return (
    <section className="card padded stack" aria-label="Checks and review">
      <div className="title">
        <h2>{made.subject}</h2>
        <code className="muted">{made.commit.slice(0, 7)}</code>
        {step !== null && <a href={linkTo(made.run, "step", step)}>Step {step}</a>}
      </div>
      {checks.length === 0 && <p className="muted">No check ran on this commit.</p>}
      {checks.map(({ command, outcome }) => (
        <p key={command}>
          <code>{command}</code> <Badge tone={CHECK_OUTCOMES[outcome][0]}>{CHECK_OUTCOMES[outcome][1]}</Badge>
        </p>
      ))}
      <p className="muted">
        {review.agent ? `Approved by ${review.agent}${rounds}:` : "Left to the review of the whole branch."}
      </p>
      <Markdown text={review.summary} />
      {minorIssues.map(({ severity, description, file, line }, at) => (
        <p key={at} className="prose">
          <Badge tone="plain">{severity}</Badge> {description}{" "}
          <code className="muted">{file && [file, line].filter(Boolean).join(":")}</code>
        </p>
      ))}
    </section>
  );
}
