import { proposalQuestion } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import type { ChatProposal } from "@correx/server/client";
import { type ReactNode, useState } from "react";
import { useAttempt } from "../parts/hooks.js";
import { Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";

/** A change that the model suggests. It is made only on a yes, and only while the run allows it. */
export function Proposal({ proposal, view }: { proposal: ChatProposal; view: RunView }): ReactNode {
  const client = useClient();
  const attempt = useAttempt();
  // Worded once: the note or the step that it names may be gone afterwards.
  const [question] = useState(() => proposalQuestion(proposal, view));
  const [outcome, setOutcome] = useState<string>();
  const perform = async (): Promise<void> => {
    await client.act(view.id, proposal.operation, Object(proposal.input));
    setOutcome("Done.");
  };
  const closed =
    outcome ??
    (attempt.busy || view.allowed?.includes(proposal.operation)
      ? undefined
      : "The run does not allow this now.");
  return (
    <section className="callout plain" aria-label="Proposal">
      <p className="prose">{question}</p>
      {closed ? (
        <p className="muted" role="status">
          {closed}
        </p>
      ) : (
        <p className="headline">
          <button
            type="button"
            className="small primary"
            disabled={attempt.busy}
            onClick={() => attempt.run(perform)}
          >
            Yes
          </button>
          <button
            type="button"
            className="small"
            disabled={attempt.busy}
            onClick={() => setOutcome("Not done.")}
          >
            No
          </button>
        </p>
      )}
      <Problem message={attempt.error} />
    </section>
  );
}
