import type { NoteState, NoteView, RunView } from "@correx/pipeline";
import type { ReactNode } from "react";
import { useAttempt } from "../parts/hooks.js";
import { Badge, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import type { Tone } from "../standing.js";

const STATES: Readonly<Record<NoteState, readonly [Tone, string]>> = {
  queued: ["plain", "Waiting for an agent"],
  delivered: ["busy", "Waiting for a review"],
  followed: ["good", ""],
  violated: ["bad", "Holds the commit back"],
  withdrawn: ["plain", ""],
};

/** The run's notes, newest first. */
export function Notes({ view }: { view: RunView }): ReactNode {
  const client = useClient();
  const attempt = useAttempt();
  if (view.notes.length === 0) return null;
  return (
    <section className="notes" aria-label="Notes">
      <h2>Notes</h2>
      <Problem message={attempt.error} />
      <ul className="rows">
        {view.notes.toReversed().map((note) => (
          <NoteItem key={note.id} note={note}>
            {note.state !== "withdrawn" && view.allowed?.includes("withdraw") && (
              <>
                <span className="muted grow">{STATES[note.state][1]}</span>
                <button
                  type="button"
                  className="small quiet"
                  onClick={() => attempt.run(() => client.withdrawNote(view.id, note.id))}
                >
                  Withdraw
                </button>
              </>
            )}
          </NoteItem>
        ))}
      </ul>
    </section>
  );
}

/** A note, with its state and the review's evidence. */
export function NoteItem({ note, children }: { note: NoteView; children?: ReactNode }): ReactNode {
  return (
    <li className={`note ${note.state}`}>
      <p className="headline">
        <Badge tone={note.late ? "warn" : STATES[note.state][0]}>{note.late ? "too late" : note.state}</Badge>
        {note.step !== null && <Badge tone="plain">step {note.step}</Badge>}
        {children}
      </p>
      <p className="prose words">{note.text}</p>
      {note.guidance && note.guidance !== note.text && (
        <p className="detail prose">
          <b>Restated</b> {note.guidance}
        </p>
      )}
      {note.evidence && (
        <p className="detail prose">
          <b>Evidence</b> {note.evidence}
        </p>
      )}
    </li>
  );
}
