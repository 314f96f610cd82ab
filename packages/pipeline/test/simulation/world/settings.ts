import type { SeededRandom } from "@correx/testing";
import { DEFAULT_POLICY, type RunSpec } from "../../../src/core/contract/run-spec.js";
import { check, team } from "../../handler-context.js";

export const TICKED_LIST = { format: "checklist", path: "TODO.md", context: "", tick: "commit" } as const;

/** A run's settings, as they vary by seed. */
export function randomSettings(random: SeededRandom): Partial<RunSpec> {
  const sometimes = <Value>(odds: number, value: Value) => (random.chance(odds) ? value : null);
  const items = ["One", "Two", "Three"].slice(random.below(3)).map((title, index) => ({
    title,
    ...(index > 0 && random.chance(0.4) && { after: [1 + random.below(index)] }),
  }));
  const checklist = sometimes(0.5, items);
  const paths = sometimes(0.25, ["shared", "bug"]);
  return {
    checklist,
    ...(checklist && random.chance(0.4) && { source: TICKED_LIST }),
    ...(random.chance(0.1) && { approve: true }),
    review: random.chance(0.3) ? "end" : "each",
    setup: sometimes(0.3, ["install"]) ?? [],
    checks: [
      sometimes(0.7, { ...check("no-bug"), ...(paths && { paths }) }),
      sometimes(0.25, check("no-legacy", random.pick(["step", "finish"]))),
    ].filter((each) => each !== null),
    team: sometimes(0.5, team("first", "second")) ?? team("only"),
    policy: {
      ...DEFAULT_POLICY,
      maxFixRounds: random.pick([1, 2, 5]),
      maxContinuations: random.pick([1, 5]),
      maxCycles: random.pick([1, 3]),
    },
    budget: {
      maxCostUsd: sometimes(0.2, random.pick([0.15, 0.4])),
      maxTimeMs: sometimes(0.15, random.pick([50_000, 150_000])),
      until: null,
    },
    publish: sometimes(0.2, { remote: "origin", pullRequest: true }),
  };
}
