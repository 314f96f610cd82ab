import { formatDuration, type Tone } from "@correx/control/wording";
import type { ReactNode } from "react";
import { clock, money } from "../format.js";
import { Icon, IconButton, type IconName } from "../parts/icon.js";
import { Markdown, unmarked } from "../parts/markdown.js";
import { Badge } from "../parts/states.js";
import type { Entry } from "./entry.js";

const FOLD_CHARS = 160;
const BY_OUTCOME: Readonly<Record<Entry["outcome"], readonly [IconName, Tone]>> = {
  ok: ["check", "good"],
  held: ["alert", "warn"],
  failed: ["cross", "bad"],
  cut: ["dash", "plain"],
};
const BY_KIND: Readonly<Partial<Record<Entry["kind"], readonly [IconName, Tone]>>> = {
  wait: ["clock", "warn"],
  stop: ["pause", "plain"],
  commit: ["commit", "busy"],
  note: ["note", "busy"],
};

/** One entry of the timeline. `live` says whether a runner is there to end it. */
export function EntryRow(props: { entry: Entry; now: number; live: boolean; onFork?(): void }): ReactNode {
  const { entry, now, live, onFork } = props;
  const { kind, title, outcome, detail, start, end } = entry;
  const brief = (kind === "agent" || kind === "stop" ? unmarked(detail ?? "") : detail)?.slice(0, FOLD_CHARS);
  const working = kind === "agent" || kind === "check";
  const [icon, tone] =
    (outcome === "ok" && BY_KIND[kind]) || BY_OUTCOME[working && end === null ? "cut" : outcome];
  return (
    <li className="entry">
      {working && end === null && live ? (
        <span className="mark spinning" role="img" aria-label="In progress" />
      ) : (
        <span className={`mark ${tone}`}>
          <Icon name={icon} />
        </span>
      )}
      <div>
        <p className="headline">
          {kind === "check" ? <code>{title}</code> : <strong>{title}</strong>}
          {entry.commit && <code>{entry.commit.slice(0, 7)}</code>}
          {entry.agent && <span className="muted">{entry.agent}</span>}
          {entry.verdict &&
            (outcome === "ok" ? (
              <span className="muted">{entry.verdict}</span>
            ) : (
              <Badge tone={tone}>{entry.verdict}</Badge>
            ))}
          {entry.retry && <Badge tone="plain">retry</Badge>}
          {entry.after && <Badge tone="busy">took over from {entry.after}</Badge>}
        </p>
        {detail &&
          (detail.length > FOLD_CHARS || detail.includes("\n") ? (
            <details className="detail">
              <summary className="clip">{brief}</summary>
              {kind === "check" ? <pre>{detail}</pre> : <Markdown text={detail} />}
            </details>
          ) : (
            <p className="detail">{brief}</p>
          ))}
      </div>
      <span className="when muted">
        {typeof entry.costUsd === "number" && <span>{money(entry.costUsd)}</span>}
        {end !== start && <span>{formatDuration((end ?? now) - start)}</span>}
        <time>{clock(start)}</time>
      </span>
      {onFork && (
        <IconButton icon="fork" label={`Fork at event ${entry.sequence}, ${title}`} onClick={onFork} />
      )}
    </li>
  );
}
