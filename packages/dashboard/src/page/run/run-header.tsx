import {
  allows,
  formatDuration,
  inPageWords,
  planProgress,
  savedOf,
  standingOf,
  workedMs,
} from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import { type FormEvent, type ReactNode, useEffect, useState } from "react";
import { clock, money } from "../format.js";
import type { ListedRun } from "../list/use-runs.js";
import { Control, useDesk } from "../parts/controls.js";
import type { Form } from "../parts/form-dialog.js";
import { useNow } from "../parts/hooks.js";
import { Markdown } from "../parts/markdown.js";
import { Badge, Button, Facts } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { linkTo } from "../session/route.js";

/** What the run is, where it stands, and what can be done to it as a whole. */
export function RunHeader({ view, listed }: { view: RunView; listed?: ListedRun }): ReactNode {
  const [client, desk] = [useClient(), useDesk()];
  const now = useNow(1000, view.runnerAlive);
  const [typed, setTyped] = useState("");
  const { id, budget, question, pullRequestUrl } = view;
  useEffect(() => setTyped(""), [question]);
  // Whatever resumes the run takes the answer along.
  const answer = typed.trim() || undefined;
  const { label, tone, group } = standingOf(view);
  const atLimit = view.pausedFor === "limit";
  // A phone has room for the rarer buttons only on request.
  const [more, setMore] = useState(false);
  const rare = more ? "quiet" : "quiet rare";
  const settings = async (): Promise<Form> => ({
    choices: await client.view<string[]>(id, "agents"),
    async send(fields) {
      const paused = allows(await client.view<RunView>(id, "run"), "pause") && (await client.pause(id));
      return client.act(id, "resume", { answer, ...fields }).catch(async (error: unknown) => {
        if (paused) await client.resume(id);
        throw error;
      });
    },
  });
  const archive = async (): Promise<void> => {
    await client.act(id, "archive", { archived: !listed?.archived });
    if (!listed?.archived) location.hash = "#/";
  };
  const limited = (spent: string, limit: string | false): string => (limit ? `${spent} of ${limit}` : spent);
  return (
    <header className="run-header">
      <div className="title">
        <h1>{view.title}</h1>
        <Badge tone={tone}>{label}</Badge>
        <div className="buttons">
          <Control
            view={view}
            name={view.awaitingApproval ? "approve" : "resume"}
            className={question || atLimit ? undefined : "primary"}
            input={{ answer }}
          />
          <Control view={view} name="land" className="primary" />
          {(["pause", "pr", "continue"] as const).map((name) => (
            <Control key={name} view={view} name={name} />
          ))}
          <Control view={view} name="settings" className={atLimit ? "primary" : rare} prepare={settings} />
          <Control view={view} name="cancel" className={rare} />
          {group !== "going" && (
            <Button className={rare} onClick={() => desk.run("archive", archive)}>
              {listed?.archived ? "Unarchive" : "Archive"}
            </Button>
          )}
          <Button className="quiet more" aria-expanded={more} onClick={() => setMore(!more)}>
            {more ? "Less" : "More"}
          </Button>
        </div>
      </div>
      <Facts
        facts={{
          Steps: view.stepCount > 0 && planProgress(view),
          Cost: limited(money(view.costUsd), budget.maxCostUsd !== null && money(budget.maxCostUsd)),
          Worked: limited(
            formatDuration(workedMs(view, now)),
            budget.maxTimeMs !== null && formatDuration(budget.maxTimeMs),
          ),
          Saved: savedOf(view),
          Until: budget.until && clock(budget.until),
          Branch: <code title={view.repository}>{view.branch}</code>,
          "Pull request": /^https?:\/\//.test(pullRequestUrl ?? "") && (
            <a href={pullRequestUrl ?? ""} target="_blank" rel="noreferrer">
              {pullRequestUrl?.split("/").slice(-2).join("/")}
            </a>
          ),
        }}
      />
      <Situation view={view} answer={typed} onAnswer={setTyped} />
    </header>
  );
}

/** Why the run is not working, if it is not, and its warnings. */
function Situation(props: { view: RunView; answer: string; onAnswer(text: string): void }): ReactNode {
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
