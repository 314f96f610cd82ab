import { capitalised } from "@correx/control/wording";
import type { MouseEvent, ReactNode } from "react";
import { clock, money } from "../format.js";
import type { Entry } from "./entry.js";
import { type Layout, layOut, WIDTH } from "./layout.js";

const LEGEND = {
  work: "Work",
  review: "Review",
  passed: "Passed",
  held: "Held back",
  failed: "Failed",
  idle: "Waiting",
};

/** The whole run at a glance, with its cost on the same axis. `onPick` gets the index of the entry that was clicked. */
export function Chart(props: {
  entries: readonly Entry[];
  now: number;
  onPick(index: number): void;
}): ReactNode {
  const { entries, now, onPick } = props;
  const { lanes, phases, costs, starts, shortened } = layOut(entries, now);
  const pick = ({ clientX, currentTarget }: MouseEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick([...starts].findLast(([x]) => x <= ((clientX - left) / width) * WIDTH)?.[1] ?? 0);
  };
  const last = entries.at(-1);
  return (
    <figure className="chart">
      <span />
      <div className="phases" aria-hidden>
        {phases.map(({ name, x, width }) => (
          <span key={x} style={{ left: `${x / 10}%`, width: `${width / 10}%` }}>
            <b className="long">{capitalised(name.replace("-", " "))}</b>
            <b className="short">{name.startsWith("step-") && name.slice(5)}</b>
          </span>
        ))}
      </div>
      {[...lanes].map(([lane, paths]) => (
        <div key={lane} className="lane">
          <span className="clip" title={lane}>
            {lane}
          </span>
          {/* biome-ignore lint/a11y/useKeyWithClickEvents: the list's own buttons reach every entry. */}
          <svg
            viewBox={`0 0 ${WIDTH} 1`}
            preserveAspectRatio="none"
            role="img"
            aria-label={`${lane} over time`}
            onClick={pick}
          >
            {[...paths].map(([kind, path]) => (
              <path key={kind} className={kind} d={path} />
            ))}
          </svg>
        </div>
      ))}
      <Cost costs={costs} />
      <span />
      <div className="axis">
        <span>{clock(entries[0]?.start ?? now)}</span>
        {shortened && <span>long waits shortened</span>}
        <span>{clock(last?.end ?? now)}</span>
      </div>
      <figcaption>
        {Object.entries(LEGEND).map(([kind, name]) => (
          <span key={kind}>
            <i className={kind} />
            {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

function Cost({ costs }: Pick<Layout, "costs">): ReactNode {
  const total = costs.at(-1)?.usd;
  if (!total)
    return (
      <div className="lane">
        <span>Cost</span>
        <span>No agent has reported a cost.</span>
      </div>
    );
  const line = `M0 100${costs.map(({ x, usd }) => `L${x} ${(100 - (usd / total) * 96).toFixed(1)}`).join("")}H${WIDTH}`;
  return (
    <div className="lane cost">
      <span>
        Cost<strong>{money(total)}</strong>
      </span>
      <svg
        viewBox={`0 0 ${WIDTH} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Cost over time, rising to ${money(total)}`}
      >
        <path className="area" d={`${line}V100z`} />
        <path className="curve" d={line} />
      </svg>
    </div>
  );
}
