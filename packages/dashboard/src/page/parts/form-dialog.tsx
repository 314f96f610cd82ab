import { CONTROLS, type ControlName, type Field } from "@correx/control/wording";
import { type FormEvent, type ReactNode, useEffect, useId, useRef } from "react";
import { useAttempts } from "./hooks.js";
import { Button, Problem } from "./states.js";

/** The fields that were filled in. */
export type Filled = Readonly<Record<string, string | number | boolean>>;

/** One use of a control's form. */
export interface Form {
  /** What it is about, such as a step's title. */
  readonly about?: string;
  readonly values?: object;
  readonly choices?: readonly string[];
  /** If it fails, the form stays, with what was typed. */
  send(fields: Filled): Promise<unknown>;
}

type Input = HTMLInputElement;

/** A control's form, as a modal. The browser holds the focus in it, and gives it back. */
export function FormDialog(props: Form & { name: ControlName; onClose(): void }): ReactNode {
  const { label, title, help, verb = label, danger, fields = [] } = CONTROLS[props.name];
  const dialog = useRef<HTMLDialogElement>(null);
  const attempt = useAttempts();
  useEffect(() => dialog.current?.showModal(), []);
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const inputs = [...event.currentTarget.querySelectorAll<Input>("[name]")];
    // The browser's own check then finds a field of spaces empty.
    for (const input of inputs) input.value = input.value.trim();
    if (!event.currentTarget.reportValidity()) return;
    const filled = inputs
      .filter(({ type, value, checked }) => (type === "checkbox" ? checked : value))
      .map(({ name, type, value }) => [
        name,
        type === "checkbox" || (type === "number" ? Number(value) : value),
      ]);
    attempt.run("send", () => props.send(Object.fromEntries(filled)).then(() => dialog.current?.close()));
  };
  return (
    <dialog ref={dialog} aria-label={title} onClose={props.onClose}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {props.about && <p>{props.about}</p>}
        {help && <p className="muted">{help}</p>}
        {fields.map((field) => (
          <Entry key={field.name} field={field} form={props} />
        ))}
        <Problem message={attempt.error} />
        <footer>
          <Button onClick={() => dialog.current?.close()}>Back</Button>
          <button type="submit" className={danger ? "danger" : "primary"} aria-busy={attempt.busy.length > 0}>
            {verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

function Entry({
  field: { name, label, kind, required, hint },
  form,
}: {
  field: Field;
  form: Form;
}): ReactNode {
  const id = useId();
  const common = { id, name, required, defaultValue: Reflect.get(form.values ?? {}, name) };
  return (
    <div className={kind === "switch" ? "inline" : "field"}>
      <label htmlFor={id}>{label}</label>
      {kind === "choice" ? (
        <select {...common}>
          {hint && <option value="">{hint}</option>}
          {form.choices?.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : kind === "text" ? (
        <textarea {...common} rows={4} placeholder={hint} />
      ) : (
        <input {...common} type={kind === "switch" ? "checkbox" : kind} min={1} placeholder={hint} />
      )}
    </div>
  );
}
