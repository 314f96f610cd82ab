import type { RunView } from "@correx/pipeline";
import { type ReactNode, useState } from "react";
import { clock } from "../format.js";
import { useAttempt } from "../parts/hooks.js";
import { Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { standingOf } from "../standing.js";

/** Why the run is not working, if it is not, and its warnings. */
export function Situation({ view }: { view: RunView }): ReactNode {
  const reason = reasonOf(view);
  return (
    <>
      {view.question !== null ? (
        <Question view={view} />
      ) : (
        reason && (
          <div className={`callout ${standingOf(view).tone}`} role="status">
            <p className="prose">{reason}</p>
          </div>
        )
      )}
      {view.warnings.length > 0 && (
        <div className="callout plain">
          <p className="prose">{view.warnings.join("\n")}</p>
        </div>
      )}
    </>
  );
}

function reasonOf(view: RunView): string | null {
  const { status, runnerAlive, queued, waitingUntil } = view;
  if (status === "COMPLETED")
    return view.counts?.parked
      ? "Some steps were parked, and are not on the branch. The plan says why."
      : null;
  if (waitingUntil && (runnerAlive || queued))
    return `${view.waitReason ?? "Waiting"}. It goes on by itself at ${clock(waitingUntil)}.`;
  if (queued) return "It starts when a worker is free.";
  if (status === "RUNNING" && !runnerAlive)
    return "The process that drove this run has died. Resume it to go on from where it stopped.";
  return view.reason;
}

function Question({ view }: { view: RunView }): ReactNode {
  const client = useClient();
  const attempt = useAttempt();
  const [answer, setAnswer] = useState("");
  return (
    <form
      className="callout warn question"
      onSubmit={(event) => {
        event.preventDefault();
        attempt.run(() => client.act(view.id, "resume", { answer }));
      }}
    >
      <strong>{view.step === null ? "The run" : `Step ${view.step}`} needs your answer</strong>
      <p className="prose">{view.question}</p>
      <textarea
        aria-label="Your answer"
        placeholder="Your answer"
        rows={2}
        required
        value={answer}
        onChange={(event) => setAnswer(event.target.value)}
      />
      <Problem message={attempt.error} />
      <button type="submit" className="primary" aria-busy={attempt.busy}>
        Answer and resume
      </button>
    </form>
  );
}
