import { formatDuration, planProgress, savedOf } from "@correx/control/wording";
import type { RunView } from "@correx/pipeline";
import { type ReactNode, useState } from "react";
import { clock, money } from "../format.js";
import { Dialog } from "../parts/dialog.js";
import { useAttempt } from "../parts/hooks.js";
import { Icon } from "../parts/icon.js";
import { Badge, Problem } from "../parts/states.js";
import { useClient } from "../session/client-context.js";
import { standingOf } from "../standing.js";
import { Situation } from "./situation.js";

/** What the run is, where it stands, and the buttons that stop and start it. */
export function RunHeader({ view }: { view: RunView }): ReactNode {
  const client = useClient();
  const attempt = useAttempt();
  const [asking, setAsking] = useState<"cancel" | "limits">();
  const { id, budget } = view;
  const { label, tone } = standingOf(view);
  const going = !view.allowed?.includes("resume");
  const close = (): void => setAsking(undefined);
  return (
    <header className="run-header">
      <div className="title">
        <h1>{view.title}</h1>
        <Badge tone={tone}>{label}</Badge>
        <span className="grow" />
        {view.allowed?.includes("cancel") && (
          <div className="buttons">
            <button
              type="button"
              className={going || view.question ? undefined : "primary"}
              aria-busy={attempt.busy}
              onClick={() => attempt.run(() => (going ? client.pause(id) : client.resume(id)))}
            >
              <Icon name={going ? "pause" : "play"} />
              {going ? "Pause" : "Resume"}
            </button>
            {!going && Object.values(budget).some((limit) => limit !== null) && (
              <button type="button" onClick={() => setAsking("limits")}>
                Change limits
              </button>
            )}
            <button type="button" onClick={() => setAsking("cancel")}>
              Cancel run
            </button>
          </div>
        )}
      </div>
      <dl className="facts">
        <div>
          <dt>Steps</dt>
          <dd>{view.stepCount > 0 ? planProgress(view) : "–"}</dd>
        </div>
        <div>
          <dt>Cost</dt>
          <dd>
            {money(view.costUsd)}
            {budget.maxCostUsd !== null && <span className="muted"> of {money(budget.maxCostUsd)}</span>}
          </dd>
        </div>
        <div>
          <dt>Worked</dt>
          <dd>
            {formatDuration(view.workingMs)}
            {budget.maxTimeMs !== null && (
              <span className="muted"> of {formatDuration(budget.maxTimeMs)}</span>
            )}
          </dd>
        </div>
        {savedOf(view) && (
          <div>
            <dt>Saved</dt>
            <dd title="By running steps at once">{savedOf(view)}</dd>
          </div>
        )}
        {budget.until && (
          <div>
            <dt>Until</dt>
            <dd>{clock(budget.until)}</dd>
          </div>
        )}
        <div>
          <dt>Branch</dt>
          <dd title={view.repository}>
            <code>{view.branch}</code>
          </dd>
        </div>
        {view.pullRequestUrl && /^https?:\/\//.test(view.pullRequestUrl) && (
          <div>
            <dt>Pull request</dt>
            <dd>
              <a href={view.pullRequestUrl} target="_blank" rel="noreferrer">
                Open
              </a>
            </dd>
          </div>
        )}
      </dl>
      <Problem message={attempt.error} />
      <Situation view={view} />
      {asking === "cancel" && (
        <Dialog
          title="Cancel this run?"
          verb="Cancel for good"
          danger
          onSubmit={(fields) => client.cancel(id, fields)}
          onClose={close}
        >
          <p className="muted">It cannot be resumed afterwards. Its branch and its log stay.</p>
          <label>
            Reason
            <input name="reason" placeholder="Optional" maxLength={1000} />
          </label>
        </Dialog>
      )}
      {asking === "limits" && (
        <Dialog
          title="Resume with new limits"
          verb="Resume"
          onSubmit={(fields) => client.act(id, "resume", fields)}
          onClose={close}
        >
          <p className="muted">
            Each is a total for the run. An empty one stays as it is, and “none” lifts it.
          </p>
          <label>
            Cost in dollars
            <input name="maxCost" placeholder="Such as 20" />
          </label>
          <label>
            Working time
            <input name="maxTime" placeholder="Such as 8h" />
          </label>
          <label>
            Until, by the server's clock
            <input name="until" placeholder="Such as 07:00" />
          </label>
        </Dialog>
      )}
    </header>
  );
}
