import { stepWork } from "@correx/control/wording";
import type { RunView, StepView } from "@correx/pipeline";
import { type ReactNode, useState } from "react";
import { Dialog } from "../parts/dialog.js";
import { useNow } from "../parts/hooks.js";
import { Icon, type IconName } from "../parts/icon.js";
import { Badge, Card, Empty } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { linkTo } from "../session/route.js";
import type { Tone } from "../standing.js";

const MARKS: Readonly<Record<StepView["state"], readonly [IconName | null, Tone]>> = {
  pending: [null, "plain"],
  active: [null, "busy"],
  stuck: ["alert", "warn"],
  parked: ["alert", "warn"],
  committed: ["check", "good"],
  unchanged: ["check", "plain"],
  skipped: ["dash", "plain"],
};

/** Whether a step can still be skipped or steered. */
export function isUnfinished({ state }: StepView): boolean {
  return state === "pending" || state === "active" || state === "stuck";
}

/** The steps, with the buttons that add and skip them. */
export function Plan({ view, task }: { view: RunView; task: string }): ReactNode {
  const client = useClient();
  const [asking, setAsking] = useState<StepView | "add">();
  const now = useNow(1000, view.runnerAlive);
  const close = (): void => setAsking(undefined);
  return (
    <Card
      title="Plan"
      aside={
        view.allowed?.includes("add") && (
          <button type="button" className="small" onClick={() => setAsking("add")}>
            Add step
          </button>
        )
      }
    >
      {view.stepCount === 0 && (
        <Empty title="No plan yet">An agent writes it once the worktree is ready.</Empty>
      )}
      <ol className="plan">
        {view.steps.map((step) => (
          <Step key={step.number} run={view.id} step={step} work={stepWork(view, step.number, now)}>
            {view.allowed?.includes("skip") && isUnfinished(step) && (
              <button
                type="button"
                className="small quiet"
                aria-label={`Skip step ${step.number}`}
                onClick={() => setAsking(step)}
              >
                Skip
              </button>
            )}
          </Step>
        ))}
      </ol>
      {task.trim() !== view.title && task !== "" && (
        <details className="task">
          <summary>The whole task</summary>
          <p className="prose">{task.slice(0, 50_000)}</p>
        </details>
      )}
      {asking === "add" ? (
        <Dialog
          title="Add a step"
          verb="Add"
          onSubmit={(fields) => client.act(view.id, "add", fields)}
          onClose={close}
        >
          <label>
            What to do, after the other steps
            <input name="title" required />
          </label>
        </Dialog>
      ) : (
        asking && (
          <Dialog
            title={`Skip step ${asking.number}?`}
            verb="Skip"
            onSubmit={() => client.act(view.id, "skip", { step: asking.number })}
            onClose={close}
          >
            <p>{asking.title}</p>
            <p className="muted">Any work on it is kept on a ref, and not committed.</p>
          </Dialog>
        )
      )}
    </Card>
  );
}

/** One step, with what became of it. */
export function Step({
  run,
  step,
  work,
  children,
}: {
  run: string;
  step: StepView;
  /** What it is doing beside other steps. */
  work?: string | null;
  children?: ReactNode;
}): ReactNode {
  const { state, commit } = step;
  const [icon, tone] = MARKS[state];
  return (
    <li className={state}>
      <span className={`mark ${tone}`} role="img" aria-label={`Step ${step.number}, ${state}`}>
        {icon ? <Icon name={icon} /> : step.number}
      </span>
      <div className="grow">
        <p className="headline">
          <span>{step.title}</span>
          {icon && state !== "committed" && <Badge tone={tone}>{state}</Badge>}
        </p>
        {work && <p className="detail">{work}</p>}
        {state === "parked" && <p className="detail">{step.reason}</p>}
        {step.ref && (
          <p className="detail">
            Kept at <code>{step.ref}</code>
          </p>
        )}
      </div>
      {commit && (
        <a className="hash" href={linkTo(run, "changes", commit)}>
          <code>{commit.slice(0, 7)}</code>
        </a>
      )}
      {children}
    </li>
  );
}
