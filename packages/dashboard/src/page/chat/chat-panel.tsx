import { allows, lookUpLabel, noteOutcome, proposalQuestion } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import type { ChatProposal } from "@correx/server/client";
import { type ReactNode, useState } from "react";
import { Control, useDesk } from "../parts/controls.js";
import { Markdown } from "../parts/markdown.js";
import { Scroller } from "../parts/scroller.js";
import { Badge, Button, Empty, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import type { History } from "../timeline/history.js";
import { Composer } from "./composer.js";
import { useChat } from "./use-chat.js";

const LOOK_UP_STATES = { running: "Looking up:", done: "Looked up:", failed: "Could not look up:" };

/** The notes, the conversation and the box to type in. */
export function ChatPanel({ view, history }: { view: RunView; history: History }): ReactNode {
  const chat = useChat(view.id, history);
  return (
    <aside className="chat" aria-label="Chat and steering">
      <Notes view={view} />
      <h2>Chat</h2>
      <Scroller label="Conversation" className="conversation">
        {chat.exchanges.length === 0 && (
          <Empty title="Ask, or steer">
            A question never interrupts the run. Steering adds a note, and nothing is committed until a review
            has checked it.
          </Empty>
        )}
        {chat.exchanges.map(
          ({ key, question, answer, steering, pending, plain, notice, error, lookUps, proposals }) => (
            <div key={key} className="exchange stack" aria-busy={pending}>
              <p className="asked prose">
                {steering && <b>Steer</b>}
                {question}
              </p>
              {lookUps?.map((lookUp) => (
                <p key={lookUp.id} className="look-up muted prose">
                  {LOOK_UP_STATES[lookUp.status]} {lookUpLabel(lookUp)}
                </p>
              ))}
              {notice && !plain && <p className="callout plain prose">{notice}</p>}
              {answer ? (
                plain ? (
                  <pre>{answer}</pre>
                ) : (
                  <Markdown text={answer} />
                )
              ) : (
                pending && <span className="mark spinning" role="img" aria-label="Waiting for an answer" />
              )}
              {proposals?.map((proposal) => (
                <Proposal key={JSON.stringify(proposal)} proposal={proposal} view={view} />
              ))}
              <Problem message={error} />
            </div>
          ),
        )}
      </Scroller>
      <Composer view={view} chat={chat} />
    </aside>
  );
}

/** The run's notes, newest first, each with its state and the review's evidence. */
function Notes({ view }: { view: RunView }): ReactNode {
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

/** A change that the model suggests. It is made only on a yes, and only while the run allows it. */
function Proposal({ proposal, view }: { proposal: ChatProposal; view: RunView }): ReactNode {
  const [client, desk] = [useClient(), useDesk()];
  // Worded once: the note or the step that it names may be gone afterwards.
  const [question] = useState(() => proposalQuestion(proposal, view));
  const [outcome, setOutcome] = useState<string>();
  const perform = async (): Promise<unknown> => {
    const result = await client.act(view.id, proposal.operation, Object(proposal.input));
    setOutcome("Done.");
    return result;
  };
  const busy = desk.busy.includes(question);
  const possible = busy || allows(view, proposal.operation);
  return (
    <section className="callout plain" aria-label="Proposal">
      <p className="prose">{question}</p>
      {outcome || !possible ? (
        <p className="muted" role="status">
          {outcome ?? "The run does not allow this now."}
        </p>
      ) : (
        <p className="buttons">
          <Button className="small primary" aria-busy={busy} onClick={() => desk.run(question, perform)}>
            Yes
          </Button>
          <Button className="small" disabled={busy} onClick={() => setOutcome("Not done.")}>
            No
          </Button>
        </p>
      )}
    </section>
  );
}
