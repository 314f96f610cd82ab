import { lookUpLabel } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import type { ReactNode } from "react";
import { Markdown } from "../parts/markdown.js";
import { Scroller } from "../parts/scroller.js";
import { Empty, Problem } from "../parts/states.js";
import type { History } from "../timeline/history.js";
import { Composer } from "./composer.js";
import { Notes } from "./notes.js";
import { Proposal } from "./proposal.js";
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
