import { noteOutcome } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import type { ReactNode } from "react";
import { Control } from "../parts/controls.js";
import { Badge } from "../parts/states.js";

/** The run's notes, newest first, each with its state and the review's evidence. */
export function Notes({ view }: { view: RunView }): ReactNode {
  if (view.notes.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <section className="notes" aria-label="Notes" tabIndex={0}>
      <h2>Notes</h2>
      <ul className="rows">
        {view.notes.toReversed().map((note) => (
          <li key={note.id} className={`note ${note.state}`}>
            <p className="headline">
              <Badge tone={noteOutcome(note)[0]}>{noteOutcome(note)[1]}</Badge>
              <span className="muted grow">{note.step ? `for step ${note.step}` : note.once && "once"}</span>
              {note.state !== "withdrawn" && (
                <Control view={view} name="withdraw" input={{ note: note.id }} className="small quiet" />
              )}
            </p>
            <p className="prose words">{note.text}</p>
            {note.guidance && note.guidance !== note.text && (
              <p className="detail prose">Restated: {note.guidance}</p>
            )}
            {note.evidence && <p className="detail prose">Evidence: {note.evidence}</p>}
          </li>
        ))}
      </ul>
    </section>
  );
}
