import { type ReactNode, useEffect, useRef } from "react";
import { useAttempt } from "./hooks.js";
import { Problem } from "./states.js";

interface DialogProps {
  title: string;
  /** The words on the button that does it. */
  verb: string;
  danger?: boolean;
  children: ReactNode;
  /** Gets the fields that were filled in. If it fails, the dialog stays, with what was typed. */
  onSubmit(fields: Readonly<Record<string, string>>): Promise<unknown>;
  onClose(): void;
}

/** A modal form. The browser holds the focus in it, and gives it back. */
export function Dialog({ title, verb, danger, children, onSubmit, onClose }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const attempt = useAttempt();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const inputs = [...event.currentTarget.querySelectorAll<HTMLInputElement>("[name]")];
          const fields = Object.fromEntries(
            inputs.map(({ name, value }) => [name, value.trim()]).filter(([, value]) => value),
          );
          attempt.run(() => onSubmit(fields).then(() => dialog.current?.close()));
        }}
      >
        <h2>{title}</h2>
        {children}
        <Problem message={attempt.error} />
        <footer>
          <button type="button" onClick={() => dialog.current?.close()}>
            Back
          </button>
          <button type="submit" className={danger ? "danger" : "primary"} aria-busy={attempt.busy}>
            {verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
