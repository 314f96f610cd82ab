import { plural } from "@correx/control/wording";
import type { CommitReport, ReviewIssue } from "@correx/pipeline";
import type { ReactNode } from "react";
import { Badge, Card } from "../parts/states.js";

const TONES = { passed: "good", flaky: "warn", failed: "bad" } as const;

/** The checks and the review on which a commit was made. */
export function Evidence({
  commit: { checks, review, fixRounds, minorIssues },
}: {
  commit: CommitReport;
}): ReactNode {
  return (
    <div className="pair">
      <Card title="Checks">
        <ul className="padded stack">
          {checks.length === 0 && <li className="muted">No check ran on this commit.</li>}
          {checks.map(({ command, outcome }) => (
            <li key={command} className="headline">
              <Badge tone={TONES[outcome]}>{outcome}</Badge>
              <code>{command}</code>
            </li>
          ))}
        </ul>
      </Card>
      <Card
        title="Review"
        aside={
          <span className="muted">
            {review.agent}
            {fixRounds > 0 && `, after ${plural(fixRounds, "fix", "fixes")}`}
          </span>
        }
      >
        <div className="padded stack">
          <p className="prose">{review.agent ? review.summary : "Left to the review of the whole branch."}</p>
          {minorIssues.length > 0 && <Issues issues={minorIssues} />}
        </div>
      </Card>
    </div>
  );
}

/** What reviews found, each with its place. */
export function Issues({ issues }: { issues: readonly ReviewIssue[] }): ReactNode {
  return (
    <ul className="stack">
      {issues.map(({ severity, description, file, line }) => (
        <li key={`${file} ${line} ${description}`} className="prose">
          <Badge tone="plain">{severity}</Badge> {description}{" "}
          {file && (
            <code className="muted">
              {file}
              {line !== undefined && `:${line}`}
            </code>
          )}
        </li>
      ))}
    </ul>
  );
}
