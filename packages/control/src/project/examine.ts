import { stat } from "node:fs/promises";
import { type AgentProbe, type AgentSpec, findAgentProgram, probeAgent } from "@correx/agents";
import { messageOf, plural } from "@correx/events/text";
import { inferenceRequest } from "@correx/inference";
import { findRepository, trySandbox } from "@correx/pipeline";
import { createProcesses } from "@correx/workspace";
import { modelFailure, providerOf } from "../chat/chat-models.js";
import { HOW_TO_GET_AN_AGENT, howToUseLogin, membersOf } from "../runs/choose-team.js";
import { databaseUrl } from "../runs/database-url.js";
import type { Runs } from "../runs/open-runs.js";
import type { Environment, Place } from "../runs/places.js";
import type { ModelSettings } from "../settings/model-settings.js";
import { KNOWN_AGENTS, loadSettings, NO_SETTINGS, type Settings } from "../settings/settings.js";
import { shellWord } from "../text/plain.js";
import { runGit } from "./git-command.js";

/** One thing that `correx doctor` found. */
export interface Finding {
  readonly subject: "git" | "settings" | "agent" | "model" | "store" | "sandbox";
  /** A fault stops a run or a chat; a warning does not. */
  readonly level: "ok" | "warning" | "fault";
  readonly text: string;
  /** What to do about it; null if all is well. */
  readonly fix: string | null;
}

/** The makers of findings about `subject`. */
function findingsAbout(subject: Finding["subject"]) {
  return {
    ok: (text: string): Finding => ({ subject, level: "ok", text, fix: null }),
    warning: (text: string, fix: string): Finding => ({ subject, level: "warning", text, fix }),
    fault: (text: string, fix: string): Finding => ({ subject, level: "fault", text, fix }),
  };
}

/** Looks at git, the settings, the agents, the models, the store and the sandbox, for a run that would start in `directory`. */
export async function examine(
  directory: string,
  place: Place,
  open: () => Promise<Runs>,
): Promise<Finding[]> {
  const { env } = place;
  const git = await examineGit(directory, env);
  const { settings, findings } = await examineSettings(git.top, env);
  const others = await Promise.all([
    examineAgents(settings, place),
    examineModels(settings, env),
    examineStore(open, env),
    examineSandbox(settings, env),
  ]);
  return [...git.findings, ...findings, ...others.flat()];
}

const aboutGit = findingsAbout("git");

/** Looks at git, and at the repository that a folder is in. */
async function examineGit(
  directory: string,
  env: Environment,
): Promise<{ top: string | null; findings: Finding[] }> {
  const git = async (...args: string[]): Promise<string | undefined> => {
    const { exitCode, stdout } = await runGit(args, directory, env);
    return exitCode === 0 ? stdout.trim() : undefined;
  };
  const version = await git("--version");
  if (version === undefined)
    return {
      top: null,
      findings: [aboutGit.fault("git cannot be started.", "Install it, and put it on PATH.")],
    };
  const findings = [aboutGit.ok(version)];
  const top = await findRepository(directory, env).catch((error) => {
    findings.push(aboutGit.fault(messageOf(error), 'See what "git status" says there.'));
    return null;
  });
  if (top === null) {
    findings.push(
      aboutGit.warning(
        `${directory} is not in a repository.`,
        "Run this in one, to check it and its settings too.",
      ),
    );
    return { top, findings };
  }
  const [head, identity] = await Promise.all([
    git("rev-parse", "--verify", "HEAD"),
    git("var", "GIT_COMMITTER_IDENT"),
  ]);
  findings.push(
    head
      ? aboutGit.ok(`The repository is ${top}`)
      : aboutGit.fault(`${top} has no commit to start from.`, "Make one: git add -A && git commit"),
    identity
      ? aboutGit.ok(`Commits are by ${identity.replace(/>.*/s, ">")}`)
      : aboutGit.fault(
          "git does not know who you are.",
          "Set user.name and user.email with: git config --global",
        ),
  );
  return { top, findings };
}

const aboutSettings = findingsAbout("settings");

/** Reads the settings as `run` would. If they are wrong, the rest is examined as if there were none. */
async function examineSettings(
  top: string | null,
  env: Environment,
): Promise<{ settings: Settings; findings: Finding[] }> {
  try {
    const settings = await loadSettings(top, env);
    for (const chain of Object.values(settings.roles)) membersOf(chain, settings);
    const findings =
      settings.files.length > 0
        ? settings.files.map(aboutSettings.ok)
        : [aboutSettings.ok("There is no correx.toml; the defaults apply.")];
    if (top !== null && !settings.checks?.length) {
      const fix = settings.files.some((file) => file.startsWith(top))
        ? "Add yours under [[checks]]."
        : 'Run "correx init".';
      findings.push(
        aboutSettings.warning("There are no checks, so only a review would judge the work.", fix),
      );
    }
    return { settings, findings };
  } catch (error) {
    return {
      settings: NO_SETTINGS,
      findings: [aboutSettings.fault(messageOf(error), 'Correct it, and run "correx doctor" again.')],
    };
  }
}

const aboutAgent = findingsAbout("agent");

/** Looks for the known agents and those in the settings, and asks each for its version. None is given work. */
async function examineAgents(settings: Settings, { env, cwd }: Place): Promise<Finding[]> {
  const inRoles = Object.values(settings.roles).map((chain) => membersOf(chain, settings));
  const wanted: Record<string, AgentSpec> = Object.assign({}, settings.agents, ...inRoles);
  const known: Record<string, AgentSpec> = Object.fromEntries(
    KNOWN_AGENTS.map((driver) => [driver, { driver }]),
  );
  const processes = createProcesses({ env });
  const probes = await Promise.all(
    Object.entries({ ...known, ...wanted }).map(async ([name, spec]) => ({
      name,
      ...(await probeAgent(spec, { processes, env, cwd })),
    })),
  );
  const relevant = probes.filter(({ name, found }) => found || Object.hasOwn(wanted, name));
  const absent = probes.filter((probe) => !relevant.includes(probe)).map(({ name }) => name);
  if (relevant.length === 0)
    return [aboutAgent.fault(`None of ${absent.join(", ")} is on PATH.`, HOW_TO_GET_AN_AGENT)];
  return [
    ...relevant.flatMap((probe) => [findingOf(probe), ...remarksOn(probe)]),
    ...(absent.length > 0 ? [aboutAgent.ok(`Not installed, and not needed: ${absent.join(", ")}`)] : []),
  ];
}

function remarksOn({ name, found, account, caveat }: AgentProbe & { name: string }): Finding[] {
  const remarks = found && caveat ? [aboutAgent.ok(`${name}: ${caveat}`)] : [];
  if (account === undefined) return remarks;
  const text = `${name} ${account.description}.`;
  return [
    account.variable ? aboutAgent.warning(text, howToUseLogin(account.variable)) : aboutAgent.ok(text),
    ...remarks,
  ];
}

function findingOf({
  name,
  path,
  version,
  testedVersion,
  problem,
  installHint,
}: AgentProbe & { name: string }): Finding {
  if (path === null)
    return aboutAgent.fault(`${name} is in the settings, but its program was not found.`, installHint);
  if (problem !== null) return aboutAgent.fault(`${name}: ${problem}`, installHint);
  const tested = version !== null && version !== testedVersion ? ` (tested with ${testedVersion})` : "";
  return aboutAgent.ok(`${name}${version === null ? "" : ` ${version}`} at ${path}${tested}`);
}

const TIMEOUT_MS = 30_000;
const aboutModel = findingsAbout("model");

/** Asks each model in the settings one short question, which tries its address, its key and its quirks. */
async function examineModels({ models = [] }: Settings, env: Environment): Promise<Finding[]> {
  if (models.length > 0) return Promise.all(models.map((model) => tryModel(model, env)));
  if ((["claude", "codex"] as const).some((driver) => findAgentProgram({ driver }, { env }))) {
    return [aboutModel.ok("None is set, so chat uses a run's own Claude Code or Codex.")];
  }
  return [
    aboutModel.warning(
      "None is set, so chat can only print the status.",
      "Add one under [[models]] in correx.toml.",
    ),
  ];
}

async function tryModel(model: ModelSettings, env: Environment): Promise<Finding> {
  const timeoutMs = Math.min(model.options.timeoutMs ?? TIMEOUT_MS, TIMEOUT_MS);
  try {
    const provider = await providerOf({ ...model, options: { ...model.options, timeoutMs } }, env);
    await provider.infer(inferenceRequest("Reply with the one word: ready"));
    return aboutModel.ok(`${provider.id} answered.`);
  } catch (error) {
    return aboutModel.fault(
      modelFailure(error),
      `Fix that, or take ${model.options.model} out of [[models]].`,
    );
  }
}

const aboutStore = findingsAbout("store");

/** Opens the store and reads every run in it. */
async function examineStore(open: () => Promise<Runs>, env: Environment): Promise<Finding[]> {
  try {
    const { home, pipeline, queue } = await open();
    const runs = await pipeline.list();
    const isShared = ((await stat(home)).mode & 0o077) !== 0;
    return [
      aboutStore.ok(
        `${queue ? "The database of CORREX_DATABASE_URL" : home} holds ${plural(runs.length, "run")}.`,
      ),
      ...(isShared
        ? [
            aboutStore.warning(
              "Other users can look into that folder.",
              `Close it: chmod 700 ${shellWord(home)}`,
            ),
          ]
        : []),
      ...runs
        .filter(({ status, runnerAlive, queued }) => status === "RUNNING" && !runnerAlive && !queued)
        .map(({ id }) => aboutStore.warning(`The runner of ${id} died.`, `Go on with: correx resume ${id}`)),
    ];
  } catch (error) {
    return [
      aboutStore.fault(
        messageOf(error),
        databaseUrl(env)
          ? "Fix that, or unset CORREX_DATABASE_URL to use SQLite."
          : "Fix that, or set CORREX_HOME to another folder.",
      ),
    ];
  }
}

/** Runs a command in the sandbox. Only those whose settings turn it on need that to work. */
async function examineSandbox({ sandboxes = [] }: Settings, env: Environment): Promise<Finding[]> {
  const about = findingsAbout("sandbox");
  try {
    await trySandbox(env);
    return [about.ok("--sandbox works here.")];
  } catch (error) {
    const [cause = "", ...fix] = messageOf(error).split("\n");
    if (sandboxes.some(({ enabled }) => enabled)) return [about.fault(cause, fix.join(" "))];
    return [about.ok(`Not in use, and --sandbox would be refused. ${messageOf(error)}`)];
  }
}
