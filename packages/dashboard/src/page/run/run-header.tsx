import { allows, formatDuration, planProgress, savedOf, standingOf, workedMs } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import { type ReactNode, useEffect, useState } from "react";
import { clock, money } from "../format.js";
import type { ListedRun } from "../list/use-runs.js";
import { Control, useDesk } from "../parts/controls.js";
import type { Form } from "../parts/form-dialog.js";
import { useNow } from "../parts/hooks.js";
import { Badge, Button, Facts } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { Situation } from "./situation.js";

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
