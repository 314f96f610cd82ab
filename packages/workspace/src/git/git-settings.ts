/** Overrides for every command. */
export const CONFIG: Readonly<Record<string, string>> = {
  // Housekeeping would go on in the background, and be ended half-way.
  "gc.auto": "0",
  "maintenance.auto": "false",
  "core.fsmonitor": "false",
  // Other programs use the repository at the same time.
  "core.filesRefLockTimeout": "5000",
  "core.packedRefsTimeout": "10000",
  "reftable.lockTimeout": "5000",
  // These would move or change more than the command names.
  "merge.autoStash": "false",
  "rebase.autoStash": "false",
  "rebase.updateRefs": "false",
  "rerere.enabled": "false",
  "submodule.recurse": "false",
  // Text goes in and comes out as UTF-8.
  "i18n.commitEncoding": "UTF-8",
  "i18n.logOutputEncoding": "UTF-8",
};

/** The hooks that the commands which Correx runs can set off. */
const HOOKS = [
  ...["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "post-rewrite"],
  ...["post-checkout", "post-merge", "pre-push", "post-index-change", "reference-transaction"],
];

/** Overrides that a hook must not inherit, since it expects the person's own settings. */
export const CONFIG_WITHOUT_HOOKS: Readonly<Record<string, string>> = {
  "core.hooksPath": "/dev/null",
  // A newer git also takes hooks from its configuration.
  ...Object.fromEntries(HOOKS.map((hook) => [`hook.${hook}.enabled`, "false"])),
  // These change what git prints.
  "color.ui": "false",
  "color.diff": "false",
  "color.status": "false",
  "core.quotePath": "false",
  "diff.mnemonicPrefix": "false",
  "diff.noprefix": "false",
  "diff.relative": "false",
  "diff.suppressBlankEmpty": "false",
  "log.showSignature": "false",
  "status.relativePaths": "false",
  // These let a change to a file go unseen.
  "core.checkStat": "default",
  "core.ignoreStat": "false",
  "core.untrackedCache": "false",
};

/** Nobody is there to answer a prompt. */
export const ENVIRONMENT: Readonly<Record<string, string | undefined>> = {
  GIT_TERMINAL_PROMPT: "0",
  GIT_EDITOR: ":",
  GIT_SEQUENCE_EDITOR: ":",
  GCM_INTERACTIVE: "never",
  SSH_ASKPASS_REQUIRE: "never",
  GPG_TTY: undefined,
  // These change what a path or a diff means.
  GIT_DIFF_OPTS: undefined,
  GIT_GLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
  GIT_LITERAL_PATHSPECS: undefined,
  GIT_NOGLOB_PATHSPECS: undefined,
};

/** No setting switches an external diff program off, so these commands get flags. */
export const DIFF_COMMANDS: ReadonlySet<string> = new Set(["diff", "log", "show"]);
