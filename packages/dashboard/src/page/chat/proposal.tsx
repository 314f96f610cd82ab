import { allows, proposalQuestion } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import type { ChatProposal } from "@correx/server/client";
import { type ReactNode, useState } from "react";
import { useDesk } from "../parts/controls.js";
import { Button } from "../parts/states.js";
import { useClient } from "../session/client-context.js";

/** A change that the model suggests. It is made only on a yes, and only while the run allows it. */
export function Proposal({ proposal, view }: { proposal: ChatProposal; view: RunView }): ReactNode {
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
