import { createReadStream, existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { AgentSpec } from "@correx/agents";
import type { Budget, Policy, Role, RunRequest } from "@correx/pipeline";
import { type Environment, SETTINGS_FILE, userSettingsPath } from "../runs/places.js";
import { readText } from "../values/text-file.js";
import type { ModelSettings } from "./model-settings.js";
import type { SandboxTable } from "./sandbox-settings.js";

/** The agents that are known by name, in the order in which they are looked for on PATH. */
export const KNOWN_AGENTS = ["claude", "codex", "gemini", "opencode"] as const;

/** When work is reviewed: at each step, or once at the end. */
export const REVIEW_MODES = ["each", "end"] as const;

/** The most steps that may be developed at once. */
export const MAX_PARALLEL = 64;

/** Agents in order of preference, as somebody named them. */
export interface Chain {
  readonly names: readonly string[];
  /** The folder that relative paths in them start from. */
  readonly directory: string;
  /** The flag or key that gave them, for errors. */
  readonly source: string;
}

/** What the settings files say, in the pipeline's terms. A field that none of them sets is absent or empty. */
export interface Settings
  extends Pick<
    RunRequest,
    "setup" | "copy" | "checks" | "cleanCheck" | "notify" | "review" | "tick" | "parallel"
  > {
  /** The files that were read; the first wins. */
  readonly files: readonly string[];
  readonly roles: Readonly<Partial<Record<Role | "default", Chain>>>;
  readonly agents: Readonly<Record<string, AgentSpec>>;
  readonly prompts: NonNullable<RunRequest["prompts"]>;
  readonly policy: Partial<Policy>;
  readonly budget: Partial<Budget>;
  /** Globs of files that may hold what looks like a secret. */
  readonly allowSecretsIn?: readonly string[];
  /** Each file's `[sandbox]`, the person's own first. They are not laid over each other: `chooseSandbox` joins them. */
  readonly sandboxes?: readonly SandboxTable[];
  readonly models?: readonly ModelSettings[];
}

/** The settings of a person who has written none. */
export const NO_SETTINGS: Settings = {
  files: [],
  roles: {},
  agents: {},
  prompts: {},
  policy: {},
  budget: {},
};

/** Drops the fields that are undefined, so that they hide nothing when laid over others. */
export function given<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}

const MAX_SETTINGS_KIB = 256;

/** The checkout's settings laid over the user's. Tables merge key by key, and a list replaces the one below it. */
export async function loadSettings(repository: string | null, env: Environment): Promise<Settings> {
  const paths = new Set([
    userSettingsPath(env),
    ...(repository === null ? [] : [join(repository, SETTINGS_FILE)]),
  ]);
  let settings = NO_SETTINGS;
  for (const path of [...paths].filter((candidate) => existsSync(candidate))) {
    const { parseSettings } = await import("./parse-settings.js");
    const text = await readText(createReadStream(path), path, MAX_SETTINGS_KIB);
    settings = layOver(parseSettings(text, path), settings);
  }
  return settings;
}

function layOver(upper: Settings, lower: Settings): Settings {
  return {
    ...lower,
    ...upper,
    files: [...upper.files, ...lower.files],
    ...(upper.sandboxes && { sandboxes: [...(lower.sandboxes ?? []), ...upper.sandboxes] }),
    roles: { ...lower.roles, ...upper.roles },
    agents: { ...lower.agents, ...upper.agents },
    prompts: { ...lower.prompts, ...upper.prompts },
    policy: { ...lower.policy, ...upper.policy },
    budget: { ...lower.budget, ...upper.budget },
  };
}

/** A warning if a subfolder has a settings file of its own, which a person might expect to count. */
export function unreadSettings(directory: string, top: string): string[] {
  const path = join(directory, SETTINGS_FILE);
  if (!existsSync(path) || realpathSync(directory) === realpathSync(top)) return [];
  return [`${path} is not read. Settings belong at the top of the checkout, in ${join(top, SETTINGS_FILE)}.`];
}
