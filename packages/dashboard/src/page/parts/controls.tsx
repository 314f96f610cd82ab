import { allows, CONTROLS, type ControlName, inPageWords } from "@correx/control/wording";
import type { RunView, StepView } from "@correx/pipeline";
import { createContext, type ReactNode, useContext, useState } from "react";
import { useClient } from "../session/client-context.js";
import { linkTo, routeOf } from "../session/route.js";
import { type Filled, type Form, FormDialog } from "./form-dialog.js";
import { type Attempts, useAttempts } from "./hooks.js";
import { Button, Problem } from "./states.js";

/** Carries out what a person presses, shows its notice or error, and goes to a run that it made. */
export interface Desk extends Pick<Attempts, "busy" | "run"> {
  /** Opens a control's form, or with none sends it at once. */
  use(name: ControlName, prepare: () => Form | Promise<Form>): void;
}

const DeskContext = createContext<Desk>(undefined as never);

export function useDesk(): Desk {
  return useContext(DeskContext);
}

/** Holds the open form and the last message, which outlive the button that caused them. */
export function Controls({ children }: { children: ReactNode }): ReactNode {
  const attempt = useAttempts();
  const [form, setForm] = useState<Form & { name: ControlName }>();
  const [notice, setNotice] = useState<string>();
  const followed = async (work: () => Promise<unknown>): Promise<void> => {
    const from = routeOf(location.hash).run;
    const { id, status, notice }: { id?: string; status?: string; notice?: string } = Object(await work());
    setNotice(notice);
    if (id && status && id !== from) location.hash = linkTo(id);
  };
  const run: Desk["run"] = (name, work) => attempt.run(name, () => followed(work));
  const use: Desk["use"] = (name, prepare) =>
    run(name, async () => {
      const ready = await prepare();
      if (!CONTROLS[name].title) return ready.send({});
      return setForm({ ...ready, name, send: (fields) => followed(() => ready.send(fields)) });
    });
  const dismiss = (): void => run("dismiss", async () => {});
  return (
    <DeskContext value={{ busy: attempt.busy, use, run }}>
      {children}
      {form && <FormDialog {...form} onClose={() => setForm(undefined)} />}
      <div className="toast" role="status">
        <Problem message={attempt.error} verb="Dismiss" onRetry={dismiss} />
        {notice && <Problem tone="warn" message={inPageWords(notice)} verb="Dismiss" onRetry={dismiss} />}
      </div>
    </DeskContext>
  );
}

interface ControlProps {
  view: RunView;
  name: ControlName;
  step?: StepView;
  className?: string;
  /** Sent with the form's fields. */
  input?: object;
  /** For a control that does more than perform its operation. */
  prepare?(): Form | Promise<Form>;
}

/** A control's button, if the run allows its operation now. */
export function Control({ view, name, step, className, input, prepare }: ControlProps): ReactNode {
  const [client, desk] = [useClient(), useDesk()];
  const { label, operation = name } = CONTROLS[name];
  if (!allows(view, operation, step)) return null;
  const send = (fields: Filled) =>
    client.act(view.id, operation, { step: step?.number, ...input, ...fields });
  const about = step && `Step ${step.number}: ${step.title}`;
  return (
    <Button
      className={className}
      aria-label={step && `${label} step ${step.number}`}
      aria-busy={desk.busy.includes(name)}
      onClick={() => desk.use(name, prepare ?? (() => ({ about, send })))}
    >
      {label}
    </Button>
  );
}
