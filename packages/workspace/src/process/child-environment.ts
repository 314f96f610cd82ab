type Environment = Readonly<Record<string, string | undefined>>;

const WITHHELD = [
  // It holds a password, and would let a child write to the log.
  "CORREX_DATABASE_URL",
  // The chat's key is for no agent or check.
  "CORREX_ANTHROPIC_API_KEY",
  // Claude Code refuses to start inside itself.
  "CLAUDECODE",
  // Git sets these for its hooks. They would point a child at the wrong repository.
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_DIR",
  "GIT_GRAFT_FILE",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_INTERNAL_SUPER_PREFIX",
  "GIT_NAMESPACE",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_QUARANTINE_PATH",
  "GIT_REPLACE_REF_BASE",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
];

/** What a child inherits, with its own additions. Spawning leaves out the values that are `undefined`. */
export function childEnvironment(inherited: Environment, added: Environment): NodeJS.ProcessEnv {
  const environment = { ...inherited };
  for (const name of WITHHELD) delete environment[name];
  return Object.assign(environment, added);
}
