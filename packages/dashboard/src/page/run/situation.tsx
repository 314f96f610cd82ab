import { inPageWords, standingOf } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import type { FormEvent, ReactNode } from "react";
import { clock } from "../format.js";
import { useDesk } from "../parts/controls.js";
import { Markdown } from "../parts/markdown.js";
import { useClient } from "../session/client-context.js";
import { linkTo } from "../session/route.js";

/** Why the run is not working, if it is not, and its warnings. */
export function Situation(props: { view: RunView; answer: string; onAnswer(text: string): void }): ReactNode {
  const { view, answer, onAnswer } = props;
  const [client, desk] = [useClient(), useDesk()];
  const reason = view.question === null && reasonOf(view);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    desk.run("resume", () => client.act(view.id, "resume", { answer }));
  };
  return (
    <>
      {view.question !== null && (
        <form className="callout warn" onSubmit={submit}>
          <strong>{view.step === null ? "The run" : `Step ${view.step}`} needs your answer</strong>
          <Markdown text={view.question} />
          <textarea
            aria-label="Your answer"
            placeholder="Your answer"
            required
            value={answer}
            onChange={({ target }) => onAnswer(target.value)}
          />
          <button type="submit" className="primary" aria-busy={desk.busy.includes("resume")}>
            Answer and resume
          </button>
        </form>
      )}
      {reason && (
        <p className={`callout prose ${standingOf(view).tone}`} role="status">
          {reason}
        </p>
      )}
      {view.warnings.length > 0 && (
        <p className="callout plain prose">{inPageWords(view.warnings.join("\n"))}</p>
      )}
    </>
  );
}

function reasonOf(view: RunView): ReactNode {
  const { status, runnerAlive, queued, waitingUntil, continuedBy, landed } = view;
  if (continuedBy) return <a href={linkTo(continuedBy)}>The run {continuedBy} goes on from this one.</a>;
  if (landed) return `Landed on ${landed.baseName}, at ${landed.commit.slice(0, 7)}.`;
  if (status === "COMPLETED")
    return view.counts?.parked
      ? "Some steps were parked, and are not on the branch. The plan says why."
      : null;
  if (waitingUntil && (runnerAlive || queued))
    return `${view.waitReason ?? "Waiting"}. It goes on by itself at ${clock(waitingUntil)}.`;
  if (queued) return "It starts when a worker is free.";
  if (status === "RUNNING" && !runnerAlive)
    return "The process that drove this run has died. Resume it to go on from where it stopped.";
  return inPageWords(view.reason ?? "");
}
