import { formatDuration, plural, stepWork } from "@correx/control/wording";
import type { RunView, StepHistory, StepView } from "@correx/pipeline";
import { type ReactNode, useState } from "react";
import { Diff } from "../changes/diff.js";
import { clock, money } from "../format.js";
import { Control } from "../parts/controls.js";
import { useLoaded } from "../parts/hooks.js";
import { Markdown } from "../parts/markdown.js";
import { Badge, Card, Facts, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { linkTo } from "../session/route.js";
import { MARKS, StepEdits } from "./plan.js";
import { readText } from "./use-run.js";

const MAX_OUTPUT_CHARS = 1_000_000;

/** All that is known of one step, and what can be done to it. */
export function StepPage({ view, step }: { view: RunView; step: StepView }): ReactNode {
  const client = useClient();
  const { number, state, commit } = step;
  const query = { step: String(number) };
  const version = [state, commit, state === "active" && view.workingMs].join();
  const {
    value: story,
    error,
    retry,
  } = useLoaded(version, (signal) => client.view<StepHistory>(view.id, "step", { query, signal }));
  const links = step.after?.map((other) => (
    <a key={other} href={linkTo(view.id, "step", other)}>
      step {other}{" "}
    </a>
  ));
  return (
    <>
      <section className="card padded stack" aria-label="Step">
        <div className="title">
          <h2>
            Step {number}: {step.title}
          </h2>
          <Badge tone={MARKS[state][1]}>{stepWork(view, number, Date.now())?.split(",")[0] ?? state}</Badge>
          <div className="buttons">
            <Control view={view} name="retry" step={step} className="primary" />
            <Control view={view} name="undo" step={step} />
            <StepEdits view={view} step={step} />
          </div>
        </div>
        <Facts
          facts={{
            Cost: story && money(story.costUsd),
            Worked: story && formatDuration(story.workingMs),
            Fixed: story?.fixes && plural(story.fixes, "time"),
            After: links?.length && links,
            Commit: commit && <a href={linkTo(view.id, "changes", commit)}>{commit.slice(0, 7)}</a>,
            "Kept at": step.ref && <code>{step.ref}</code>,
          }}
        />
        {step.reason && (
          <div className="callout warn">
            <Markdown text={step.reason} />
          </div>
        )}
        {step.detail && <Markdown text={step.detail} />}
        {story?.message && <pre>{story.message}</pre>}
      </section>
      <Problem message={error} onRetry={retry} />
      {Boolean(story?.entries.length) && (
        <Card title="What happened">
          <div className="lines">
            {story?.entries.map(({ timestamp, text }, at) => (
              <div key={at}>
                <time>{clock(timestamp)}</time>
                <Markdown text={text} />
              </div>
            ))}
          </div>
          <Output title="Check output" run={view.id} version={version} query={{ ...query, kind: "check" }} />
          <Output title="Transcript" run={view.id} version={version} query={{ ...query, kind: "agent" }} />
        </Card>
      )}
      {Boolean(story?.files?.length) && <Diff view={view} query={query} version={version} />}
    </>
  );
}

/** What programs printed, latest first. It is fetched when it is opened. */
function Output(props: {
  title: string;
  run: string;
  version: string;
  query: Record<string, string>;
}): ReactNode {
  const client = useClient();
  const [open, setOpen] = useState(false);
  const { value, error } = useLoaded(`${open} ${props.version}`, async () =>
    open ? (await readText(client, props.run, "output", props.query)) || "There is none." : "Loading…",
  );
  return (
    <details className="task" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{props.title}, latest first</summary>
      <pre>{error ?? value?.slice(0, MAX_OUTPUT_CHARS)}</pre>
    </details>
  );
}
