import type { Project } from "./detect-project.js";

/** A settings file with what was detected switched on, and the rest, with `copy`, as commented examples. */
export function settingsTemplate({ setup, checks }: Project, copy: readonly string[] = []): string {
  const setupLine =
    setup.length > 0
      ? `setup = [${setup.map((command) => JSON.stringify(command)).join(", ")}]`
      : '# setup = ["make deps"]';
  const checkTables = checks.map((command) => `[[checks]]\nrun = ${JSON.stringify(command)}`);
  return `# Settings for Correx. All are optional, and flags override them.
# "correx doctor" checks this file.

# Commands that prepare each new worktree. They also run after a rebase.
${setupLine}

# Ignored files that a worktree needs from your checkout.
# copy = [${(copy.length > 0 ? copy : ["**/.env"]).map((path) => JSON.stringify(path)).join(", ")}]

# Runs on a pause, a usage limit and the finish, with JSON on standard input.
# notify = "./tools/ping-me"

# "end" reviews the whole branch once, and a step only for a note: one call an item.
# review = "each"

# How many steps are developed at once, each in a worktree of its own.
# parallel = 1

# Whether finished items are marked in the task file.
# tick = true

# Before a run completes, set-up and the checks run once more, on a clean checkout.
# clean_check = true

# Correx runs the checks itself, and commits a step only when they pass.
${checkTables.join("\n\n") || '# [[checks]]\n# run = "make test"'}
# timeout = "20m"
# when = "step"  # or "finish", for a slow check
# paths = ["src/**"]  # skip it for a step that touches none of these
# exclusive = true  # one at a time, if it needs a port or a database

# The agents for each role, in order of preference. By default, those on PATH.
# [roles]
# default = ["claude", "codex"]
# review = ["careful"]

# [agents.careful]
# driver = "claude"
# model = "opus"

# Your own additions to a role's prompt.
# [prompts]
# all = "Write British English."
# develop = "Follow CONTRIBUTING.md."

# A run pauses at a limit, and "correx resume" can raise it.
# [limits]
# max_cost = 20
# max_time = "8h"

# Models for "correx chat". By default, the run's own Claude Code or Codex.
# [[models]]
# provider = "openai-compatible"
# base_url = "http://127.0.0.1:11434/v1"
# model = "qwen3"
# api_key_env = "OLLAMA_KEY"  # the name of a variable, never the key
`;
}
