import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import type { AgentSpec } from "@correx/agents";

/** A folder of an agent's in the person's home. The sandbox has a stand-in for it. */
interface AgentFolder {
  /** From the home folder. */
  readonly path: string;
  /** Where the person's variables have moved it, if they have. */
  moved(env: NodeJS.ProcessEnv): string | undefined;
  /** A variable that must name the stand-in. */
  readonly variable?: string;
  /** What the agent gets of it. Past conversations are not among these. */
  readonly settings: readonly string[];
  /** The file of tokens, which the agent may renew. */
  readonly login?: string;
}

/** What an agent program needs in order to work. */
export interface AgentNeeds {
  readonly hosts: readonly string[];
  /** Names, or beginnings of names with a `*`. */
  readonly env: readonly string[];
  readonly folders: readonly AgentFolder[];
  /** A variable with which the driver names a file for the program to write. */
  readonly logVariable?: string;
}

const ANTHROPIC = ["api.anthropic.com", "console.anthropic.com", "platform.claude.com", "claude.ai"];
const OPENAI = ["api.openai.com", "auth.openai.com", "chatgpt.com"];
const GOOGLE = ["generativelanguage", "cloudcode-pa", "oauth2"].map((name) => `${name}.googleapis.com`);

const under = (folder: string | undefined, name: string) => (folder ? join(folder, name) : undefined);

/** The agents that are known by name. Any other gets only what the settings allow. */
export const AGENT_NEEDS: Readonly<Partial<Record<AgentSpec["driver"], AgentNeeds>>> = {
  claude: {
    hosts: ANTHROPIC,
    env: ["ANTHROPIC_*", "CLAUDE_CODE_*", "DISABLE_*", "MAX_THINKING_TOKENS", "API_TIMEOUT_MS"],
    folders: [
      {
        path: ".claude",
        moved: (env) => env.CLAUDE_CONFIG_DIR,
        variable: "CLAUDE_CONFIG_DIR",
        settings: [
          "../.claude.json",
          ".claude.json",
          "settings.json",
          "CLAUDE.md",
          "agents",
          "rules",
          "skills",
        ],
        login: ".credentials.json",
      },
    ],
  },
  codex: {
    hosts: OPENAI,
    env: ["OPENAI_*", "CODEX_*"],
    folders: [
      {
        path: ".codex",
        moved: (env) => env.CODEX_HOME,
        variable: "CODEX_HOME",
        settings: ["config.toml", "AGENTS.md", "rules"],
        login: "auth.json",
      },
    ],
  },
  gemini: {
    hosts: GOOGLE,
    env: ["GEMINI_API_KEY", "GEMINI_MODEL", "GOOGLE_API_KEY", "GOOGLE_CLOUD_*", "GOOGLE_GE*"],
    folders: [
      {
        path: ".gemini",
        moved: (env) => under(env.GEMINI_CLI_HOME, ".gemini"),
        settings: ["settings.json", "GEMINI.md", ".env", "google_accounts.json", "policies"],
        login: "oauth_creds.json",
      },
    ],
    logVariable: "GEMINI_DEBUG_LOG_FILE",
  },
  opencode: {
    hosts: [
      "opencode.ai",
      "*.opencode.ai",
      "models.dev",
      "openrouter.ai",
      ...ANTHROPIC,
      ...OPENAI,
      ...GOOGLE,
    ],
    env: ["OPENCODE_*", "ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "OPENROUTER_API_KEY"],
    folders: [
      {
        path: ".config/opencode",
        moved: (env) => under(env.XDG_CONFIG_HOME, "opencode"),
        settings: ["opencode.json", "opencode.jsonc", "config.json", "AGENTS.md", "agent", "agents"],
      },
      {
        path: ".local/share/opencode",
        moved: (env) => under(env.XDG_DATA_HOME, "opencode"),
        settings: [],
        login: "auth.json",
      },
    ],
  },
};

/** What an agent's own settings say of the server that it talks to. */
export function namedIn(settings: string): { urls: string[]; env: string[] } {
  const all = (pattern: RegExp) => [...settings.matchAll(pattern)].map(([, found = ""]) => found);
  return {
    urls: all(/base_?url\W{1,6}(https?:\/\/[^\s"'\\]+)/gi),
    env: all(/(?:\benv_key\W{1,6}|\{env:)(\w+)/g),
  };
}

/**
 * Fills a stand-in afresh, so that no setting outlives the call that wrote it. Files are copied and folders are linked.
 * Returns the folders that the links lead to, and the text of the settings.
 */
export function fillStandIn(
  { settings, login }: AgentFolder,
  real: string,
  standIn: string,
): { linked: string[]; text: string } {
  mkdirSync(standIn, { recursive: true, mode: 0o700 });
  if (login) returnLogin(join(standIn, login), join(real, login));
  const linked: string[] = [];
  let text = "";
  // The agent may have put a link in a file's place.
  for (const name of settings) rmSync(join(standIn, basename(name)), { recursive: true, force: true });
  for (const name of [...settings, ...(login ? [login] : [])]) {
    const [from, to] = [join(real, name), join(standIn, basename(name))];
    const found = statSync(from, { throwIfNoEntry: false });
    if (found?.isDirectory()) {
      symlinkSync(from, to);
      linked.push(from);
    } else if (found) {
      copyFileSync(from, to);
      utimesSync(to, found.atime, new Date(found.mtimeMs - 1));
      if (name !== login) text += readFileSync(from, "utf8");
    }
  }
  return { linked, text };
}

/**
 * Removes the copy of a login, and first hands renewed tokens back, since a renewal may void the old ones.
 * A copy with any other field than the original has is dropped: a field may be a setting.
 */
export function returnLogin(copy: string, real: string): void {
  try {
    const found = lstatSync(copy, { throwIfNoEntry: false });
    if (!found?.isFile() || !existsSync(real) || found.mtimeMs <= statSync(real).mtimeMs) return;
    const renewed = readFileSync(copy, "utf8");
    if (shapeOf(renewed) === shapeOf(readFileSync(real, "utf8"))) writeFileSync(real, renewed);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/** JSON less the values that a renewal changes. */
function shapeOf(json: string): string {
  const renews = /token|access|refresh|expir|scope|subscription|tier/i;
  return JSON.stringify(JSON.parse(json), (key, value: unknown) => {
    if (value === null || typeof value !== "object" || Array.isArray(value))
      return renews.test(key) ? undefined : value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)));
  });
}
