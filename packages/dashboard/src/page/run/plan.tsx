import {
  allows,
  stepInPlan,
  stepWork,
  type Tone,
  withStepMoved,
  withStepText,
} from "@correx/control/wording";
import type { RunView, StepView } from "@correx/pipeline";
import { type ReactNode, useState } from "react";
import { Control, useDesk } from "../parts/controls.js";
import type { Form } from "../parts/form-dialog.js";
import { useNow } from "../parts/hooks.js";
import { Icon, IconButton, type IconName } from "../parts/icon.js";
import { unmarked } from "../parts/markdown.js";
import { Badge, Button, Card, Empty } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { linkTo } from "../session/route.js";
import { readText } from "./use-run.js";

/** The icon and colour of each state of a step. */
export const MARKS: Readonly<Record<StepView["state"], readonly [IconName | null, Tone]>> = {
  pending: [null, "plain"],
  active: [null, "busy"],
  stuck: ["alert", "warn"],
  parked: ["alert", "warn"],
  committed: ["check", "good"],
  unchanged: ["check", "plain"],
  skipped: ["dash", "plain"],
};

/** The steps. While the plan waits for approval or is being changed, each has its details and its controls. */
export function Plan({ view, task }: { view: RunView; task: string }): ReactNode {
  const [client, desk] = [useClient(), useDesk()];
  const [chosen, setChosen] = useState<boolean>();
  const now = useNow(1000, view.runnerAlive);
  const open = view.steps.filter((step) => allows(view, "edit_plan", step));
  const editing = allows(view, "edit_plan") && (chosen ?? view.awaitingApproval === true);
  const mover = ({ number }: StepView, way: "up" | "down", other: StepView | undefined): ReactNode => {
    const move = async (to: number): Promise<unknown> =>
      client.act(view.id, "edit_plan", {
        text: withStepMoved(await readText(client, view.id, "plan"), number, to),
      });
    const onClick = () => other && desk.run("move", () => move(other.number));
    return (
      <IconButton icon={way} label={`Move step ${number} ${way}`} aria-disabled={!other} onClick={onClick} />
    );
  };
  const aside = allows(view, "edit_plan") && (
    <span className="buttons">
      <Control view={view} name="add" className="small" />
      <Button className="small" onClick={() => setChosen(!editing)}>
        {editing ? "Done" : "Edit plan"}
      </Button>
    </span>
  );
  return (
    <Card title="Plan" aside={aside}>
      {view.stepCount === 0 && (
        <Empty title="No plan yet">An agent writes it once the worktree is ready.</Empty>
      )}
      <ol className={editing ? "plan editing" : "plan"}>
        {view.steps.map((step, index) => {
          const { number, state } = step;
          const [[icon, tone], at] = [MARKS[state], editing ? open.indexOf(step) : -1];
          // In a serial run, it goes without saying that a step follows the one above it.
          const after = step.after?.join(", ");
          const obvious = (view.parallel ?? 1) === 1 && after === String(view.steps[index - 1]?.number);
          const details = [
            stepWork(view, number, now),
            state === "parked" && unmarked(step.reason ?? ""),
            state === "pending" && after && !obvious && `After ${after}`,
            at >= 0 && step.detail,
          ];
          return (
            <li key={number} className={state}>
              <a href={linkTo(view.id, "step", number)}>
                <span className={`mark ${tone}`} role="img" aria-label={`Step ${number}, ${state}`}>
                  {icon ? <Icon name={icon} /> : number}
                </span>
                <span className="grow">
                  {icon && <span className="muted">{number}. </span>}
                  {step.title} {icon && state !== "committed" && <Badge tone={tone}>{state}</Badge>}
                  <span className="detail prose">{details.filter(Boolean).join("\n")}</span>
                </span>
              </a>
              {state === "parked" && <Control view={view} name="retry" step={step} className="small" />}
              {at >= 0 && (
                <span className="buttons">
                  {mover(step, "up", open[at - 1])}
                  {mover(step, "down", open[at + 1])}
                  <StepEdits view={view} step={step} className="quiet" />
                </span>
              )}
            </li>
          );
        })}
      </ol>
      {task.trim() !== view.title && task !== "" && (
        <details className="task">
          <summary>The whole task</summary>
          <p className="prose">{task.slice(0, 50_000)}</p>
        </details>
      )}
    </Card>
  );
}

/** The controls of an unfinished step. An edit is laid over the plan as it is when it is saved. */
export function StepEdits(props: { view: RunView; step: StepView; className?: string }): ReactNode {
  const client = useClient();
  const [{ id }, { number }] = [props.view, props.step];
  const plan = (): Promise<string> => readText(client, id, "plan");
  const edit = async (): Promise<Form> => ({
    values: stepInPlan(await plan(), number),
    send: async (fields) => client.act(id, "edit_plan", { text: withStepText(await plan(), number, fields) }),
  });
  return (
    <>
      <Control {...props} name="edit" prepare={edit} />
      <Control {...props} name="skip" />
    </>
  );
}
