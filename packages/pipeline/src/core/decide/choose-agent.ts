import type { Role } from "../contract/results.js";
import { attemptsAt, triesOf } from "../state/attempts.js";
import { healthOf } from "../state/health.js";
import type { RunState } from "../state/state.js";
import { clip, duration } from "../text.js";

/** An outage that has lasted this long is taken for something that a person must put right, such as a wrong address. */
const MAX_OUTAGE_MS = 6 * 3_600_000;

const TROUBLE = {
  limit: "Usage limit reached by",
  outage: "The model's server is failing for",
  login: "The login was refused for",
};

/** Who makes the next call, or why nobody can. */
export type Choice =
  | { readonly kind: "call"; readonly agent: string }
  | { readonly kind: "wait"; readonly until: number; readonly reason: string }
  | { readonly kind: "none" | "pause"; readonly reason: string };

/**
 * Picks, of the agents that are free, the first of those with the fewest spent cycles. So an agent keeps the
 * call while it has retries, the chain is gone through in order, and the first is returned to once it is free.
 */
export function chooseAgent(state: RunState, role: Role, maxCycles: number): Choice {
  const attempts = attemptsAt(state, role);
  const chain = state.spec.team.chains[role].map((name) => ({
    name,
    ...healthOf(state, name),
    ...triesOf(attempts, name),
  }));
  const usable = chain.filter(({ unusable, cycles }) => unusable === null && cycles < maxCycles);
  if (usable.length === 0) {
    const causes = chain.map(
      ({ name, unusable, lastError }) => `${clip(name, 60)}: ${clip(unusable ?? lastError ?? "", 300)}`,
    );
    return { kind: "none", reason: `No agent could make the ${role} call. ${causes.join(" | ")}` };
  }
  const [first] = usable
    .filter(({ away }) => (away?.until ?? 0) <= state.now)
    .sort((a, b) => a.cycles - b.cycles);
  if (!first) {
    const absent = usable.flatMap(({ name, away }) => (away ? [{ name, ...away }] : []));
    if (absent.every(({ cause, since, until }) => cause === "outage" && until - since > MAX_OUTAGE_MS)) {
      const causes = absent.map(({ name, message }) => `${clip(name, 60)}: ${clip(message, 300)}`);
      const reason = `The model's server has been failing for ${duration(MAX_OUTAGE_MS)}. Check the network and its address, then resume. ${causes.join(" | ")}`;
      return { kind: "pause", reason };
    }
    const { cause, until } = absent.reduce((soonest, each) => (each.until < soonest.until ? each : soonest));
    const names = absent.filter((each) => each.cause === cause).map(({ name }) => name);
    return { kind: "wait", until, reason: `${TROUBLE[cause]} ${names.join(" and ")}` };
  }
  if (first.notBefore > state.now)
    return { kind: "wait", until: first.notBefore, reason: `Backing off before ${first.name} tries again` };
  return { kind: "call", agent: first.name };
}
