import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type AgentSpec, findAgentProgram, parseAgentSpec, probeAgent } from "@correx/agents";
import { codeOf, messageOf } from "@correx/events/text";
import { ROLES, type Role, type Team } from "@correx/pipeline";
import { createProcesses } from "@correx/workspace";
import { usageError } from "../errors.js";
import { type Chain, KNOWN_AGENTS, loadSettings, type Settings } from "../settings/settings.js";
import { oneLine } from "../text/plain.js";
import { suggestion } from "../values/values.js";
import type { Run } from "./open-runs.js";
import type { Environment, Place } from "./places.js";

const MAX_NAME_CHARS = 36;

/** What to do with no agent at all. */
export const HOW_TO_GET_AN_AGENT: string =
  'Install one, as with "npm install -g @anthropic-ai/claude-code" or "npm install -g @openai/codex", or name any program with --agent "cmd:PROGRAM".';

/** A team that can start work, with what the person should hear about it. */
export interface ChosenTeam {
  readonly team: Team;
  /** Whether nobody named its agents, and they are those on PATH. */
  readonly foundOnPath: boolean;
  readonly warnings: readonly string[];
  /** Who pays for each agent, where it says and that is no cause for a warning. */
  readonly accounts: readonly string[];
}

/** The agents that a person names, as they typed them. */
export interface TeamOptions {
  /** A chain for every role. */
  readonly agent?: readonly string[];
  /** A chain for reviews. */
  readonly reviewer?: readonly string[];
  /** For the first agent that develops, in each role that it has but a review that `reviewer` names it for. */
  readonly model?: string;
  /** The run is left to workers. */
  readonly queue?: boolean;
}

/**
 * Chooses each role's chain: the flags, else the run's `current` team, else the settings, else the agents on PATH.
 * Each needs one agent that is installed, except in a queued run: this machine cannot tell what a worker has.
 */
export async function chooseTeam(
  { agent, reviewer, model, queue }: TeamOptions,
  settings: Settings,
  place: Place,
  current?: Team,
): Promise<ChosenTeam> {
  if (model?.trim() === "") throw usageError("--model is empty. Give a model's name, or leave it out.");
  const chain = (names: readonly string[], source: string): Chain => ({
    names,
    directory: place.cwd,
    source,
  });
  let foundOnPath = false;
  const membersFor = (role: Role): [string, AgentSpec][] => {
    const flag =
      role === "review" && reviewer ? chain(reviewer, "--reviewer") : agent && chain(agent, "--agent");
    if (current && !flag)
      return current.chains[role].map((name) => [name, current.agents[name] as AgentSpec]);
    const named = flag ?? settings.roles[role] ?? settings.roles.default;
    foundOnPath ||= !named && !queue;
    return Object.entries(
      membersOf(named ?? chain(queue ? KNOWN_AGENTS : agentsOnPath(settings, place), "PATH"), settings),
    );
  };
  const developer = membersFor("develop")[0]?.[1];
  const agents: Record<string, AgentSpec> = {};
  const chains = ROLES.map((role) => {
    const names = membersFor(role).map(([name, spec]) => {
      const getsModel = model && !(role === "review" && reviewer) && isDeepStrictEqual(spec, developer);
      return enlist(agents, name, getsModel ? { ...spec, model: model.trim() } : spec);
    });
    return [role, [...new Set(names)]];
  });
  const team: Team = { agents, chains: Object.fromEntries(chains) };
  return { team, foundOnPath, ...(queue ? { warnings: [], accounts: [] } : await examine(team, place)) };
}

/** The agents of a chain, by name. Throws if a name is no agent's. */
export function membersOf(
  { names, directory, source }: Chain,
  settings: Settings,
): Record<string, AgentSpec> {
  const specOf = (name: string): AgentSpec => {
    const defined = Object.hasOwn(settings.agents, name) ? settings.agents[name] : undefined;
    try {
      return defined ?? parseAgentSpec(name, { cwd: directory });
    } catch (cause) {
      const known = [...Object.keys(settings.agents), ...KNOWN_AGENTS];
      const hint = codeOf(cause) === "unknown_agent" ? suggestion(name, known) : "";
      throw usageError(`${source}: ${messageOf(cause)}${hint}`, { cause });
    }
  };
  return Object.fromEntries(names.map((name) => [name.trim(), specOf(name.trim())]));
}

/** The agents that a run can be given by name alone: those of its settings, and the known ones that it could start. */
export async function agentNames({ id, pipeline, env }: Run): Promise<string[]> {
  const { repository, remote } = await pipeline.view(id);
  const { agents } = await loadSettings(repository, env);
  const known = KNOWN_AGENTS.filter((driver) => remote !== null || findAgentProgram({ driver }, { env }));
  return [...new Set([...Object.keys(agents), ...known])];
}

/** A warning for the agents whose cost a cost limit cannot see. */
export async function unseenCosts({ agents }: Team, env: Environment): Promise<string[]> {
  const processes = createProcesses({ env });
  const probes = await Promise.all(Object.values(agents).map((spec) => probeAgent(spec, { processes, env })));
  return Object.keys(agents).flatMap((name, index) => {
    const reportsCost = probes[index]?.reportsCost;
    const fact = reportsCost === null ? "may not report its cost; if so," : "reports no cost, so";
    return reportsCost
      ? []
      : [`${name} ${fact} --max-cost cannot see what it spends. --max-time limits any agent.`];
  });
}

/** Adds an agent under a name that reads well in progress and reports, which a whole command line does not. */
function enlist(agents: Record<string, AgentSpec>, typed: string, spec: AgentSpec): string {
  const words = (spec.command ?? []).filter((word) => word !== "env" && !/^-|=/.test(word)).slice(0, 2);
  const short = typed.startsWith(`${spec.driver}:`)
    ? `${spec.driver}:${words.map((word) => basename(word)).join(" ")}`
    : typed;
  for (let copy = 1; ; copy++) {
    const name = oneLine(short, MAX_NAME_CHARS) + (copy > 1 ? ` (${copy})` : "");
    if (!Object.hasOwn(agents, name)) agents[name] = spec;
    if (isDeepStrictEqual(agents[name], spec)) return name;
  }
}

function agentsOnPath(settings: Settings, { env }: Place): string[] {
  const names = KNOWN_AGENTS.filter((driver) =>
    findAgentProgram(settings.agents[driver] ?? { driver }, { env }),
  );
  if (names.length > 0) return names;
  const [defined] = Object.keys(settings.agents);
  const next = defined
    ? `Name yours with --agent ${defined}, or under [roles] in correx.toml.`
    : HOW_TO_GET_AN_AGENT;
  throw usageError(`No coding agent is on PATH (looked for ${KNOWN_AGENTS.join(", ")}). ${next}`);
}

/** Refuses a team in which some role has no agent that can start, and tells who pays for those that can. */
async function examine(
  { agents, chains }: Team,
  { env, cwd }: Place,
): Promise<Pick<ChosenTeam, "warnings" | "accounts">> {
  const unusable = new Map<string, string>();
  const [warnings, accounts]: [string[], string[]] = [[], []];
  const processes = createProcesses({ env });
  for (const [name, spec] of Object.entries(agents)) {
    // Only Claude Code has more to tell, and some of the others take seconds to start.
    if (spec.driver !== "claude" && findAgentProgram(spec, { env })) continue;
    const { found, tooOld, problem, installHint, account } = await probeAgent(spec, { processes, env, cwd });
    const cause = found ? problem : `there is no program ${spec.command?.[0] ?? spec.driver}.`;
    if (!found || tooOld) unusable.set(name, `The agent ${name} cannot start: ${cause} ${installHint}`);
    else if (account?.variable)
      warnings.push(`${name} ${account.description}. ${howToUseLogin(account.variable)}`);
    else if (account) accounts.push(`${name} ${account.description}.`);
  }
  const hopeless = Object.values(chains).find((names) => names.every((name) => unusable.has(name)));
  if (hopeless) throw usageError(hopeless.map((name) => unusable.get(name)).join("\n"));
  return { warnings: [...unusable.values(), ...warnings], accounts };
}

/** What to do about a key in the environment that outranks an agent's own login. */
export function howToUseLogin(variable: string): string {
  return `To use a subscription, unset ${variable}. A chat model can take its key from CORREX_${variable}.`;
}
