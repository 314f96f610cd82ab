import { dirname } from "node:path";
import { type AgentSpec, AgentSpecError, parseAgentSpec } from "@correx/agents";
import type { Role } from "@correx/pipeline";
import { z } from "zod";
import { shellWord } from "../text/plain.js";
import { costLimit, count, duration, list, named, oneOf, table, text, timeLimit, toggle } from "./fields.js";
import { modelSchema } from "./model-settings.js";
import { given, KNOWN_AGENTS, MAX_PARALLEL, REVIEW_MODES, type Settings } from "./settings.js";

const entrySchema = table({
  driver: oneOf([...KNOWN_AGENTS, "acp", "cmd"]).optional(),
  command: z
    .union([text, z.array(text).min(1)], "must be a command in quotes, or a list of its words.")
    .optional(),
  model: text.optional(),
  args: z
    .array(z.string("must be text in quotes."), 'must be a list, such as ["--flag", "value"].')
    .optional(),
  permissions: text.optional(),
});

/** Reads `[agents]`. Relative paths in a command start from `directory`. */
function agentsSchema(directory: string): z.ZodType<Record<string, AgentSpec>> {
  return named(entrySchema).transform((entries, context) => {
    const agents: Record<string, AgentSpec> = {};
    for (const [
      name,
      { driver = KNOWN_AGENTS.find((known) => known === name), command, ...rest },
    ] of Object.entries(entries)) {
      const refuse = (key: string, message: string): void =>
        context.addIssue({ code: "custom", path: [name, key], message });
      if (driver === undefined) {
        refuse("driver", `is missing. It must be one of ${KNOWN_AGENTS.join(", ")}, acp and cmd.`);
      } else if (command === undefined && (driver === "acp" || driver === "cmd")) {
        refuse("command", `is missing. The driver "${driver}" needs one, such as "node my-agent.mjs".`);
      } else {
        try {
          agents[name] = given({
            driver,
            command: command === undefined ? undefined : words(command, directory),
            ...rest,
          });
        } catch (error) {
          if (!(error instanceof AgentSpecError)) throw error;
          refuse("command", `cannot be used. ${error.message}`);
        }
      }
    }
    return agents;
  });
}

function words(command: string | readonly string[], cwd: string): AgentSpec["command"] {
  const line = typeof command === "string" ? command : command.map(shellWord).join(" ");
  return parseAgentSpec(`cmd:${line}`, { cwd }).command;
}

const check = z
  .preprocess(
    (value) => (typeof value === "string" ? { run: value } : value),
    table({
      run: text,
      timeout: duration.optional(),
      when: oneOf(["step", "finish"]).optional(),
      paths: list(text).optional(),
      exclusive: toggle.optional(),
    }),
  )
  .transform(({ timeout, ...rest }) => given({ ...rest, timeoutMs: timeout }));

const limits = table({
  max_cost: costLimit,
  max_time: timeLimit,
  max_continuations: count(0, 100),
  max_result_retries: count(0, 100),
  max_crash_retries: count(0, 100),
  max_cycles: count(1, 100),
  max_fix_rounds: count(0, 100),
  backoff: duration,
  idle_timeout: duration,
  call_timeout: duration,
  setup_timeout: duration,
}).partial();

const matching = (pattern: RegExp, message: string) =>
  list(text.refine((value) => pattern.test(value), message));
const paths = matching(
  /^(?!\/+$)[^*]+$/,
  'must be one file or folder, such as "~/.cache/tool", with no "*".',
);

const sandbox = table({
  enabled: toggle,
  allow_hosts: list(
    text
      // People paste addresses.
      .transform((host) => host.toLowerCase().replace(/^\w+:\/\/|\/.*$/g, ""))
      .refine(
        (host) => /^(?:(?:\*\.(?=.*\.))?[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])(?::\d{1,5})?$/.test(host),
        'must be a host, such as "example.com", "*.example.com" or "localhost:5432".',
      )
      .refine((host) => !/^(?:localhost|127\.0\.0\.1)$/.test(host), 'needs a port, as in "localhost:5432".'),
  ),
  allow_read: paths,
  allow_write: paths,
  env: matching(/^[a-z_]\w*\*?$/i, 'must be the name of a variable, such as "DATABASE_URL" or "AWS_*".'),
}).partial();

/** A `review = "end"` at the end of a file lands in its last table, where it would pass for a prompt. */
const reviewPrompt = text.refine(
  (value) => !REVIEW_MODES.some((mode) => mode === value),
  "is the reviewer's prompt there. To say when to review, move it above the first [table] of the file.",
);

function forEachRole<Field>(field: Field): Record<Role, Field> {
  return { plan: field, develop: field, review: field, fix: field, commit: field, resolve: field };
}

/** Reads the parsed content of the settings file at `path`. */
export function fileSchema(path: string): z.ZodType<Settings> {
  const directory = dirname(path);
  const chain = list(text).refine((names) => names.length > 0, "must name at least one agent.");
  return table(
    {
      setup: list(text),
      copy: list(text),
      notify: text,
      review: oneOf(REVIEW_MODES, ' To choose who reviews, put "review" under [roles].'),
      tick: toggle,
      parallel: count(1, MAX_PARALLEL),
      clean_check: toggle,
      checks: list(check),
      roles: table({ default: chain, ...forEachRole(chain) }).partial(),
      agents: agentsSchema(directory),
      prompts: table({ all: text, ...forEachRole(text), review: reviewPrompt }).partial(),
      limits,
      models: list(modelSchema),
      sandbox,
      secrets: table({ allow_paths: list(text) }),
    },
    {
      "[sandbox]": Object.keys(sandbox.shape),
      "[secrets]": ["allow_paths"],
      "[limits]": Object.keys(limits.shape),
      "[roles]": ["default", ...Object.keys(forEachRole(null))],
    },
  )
    .partial()
    .transform(
      ({ roles = {}, agents = {}, prompts = {}, limits = {}, sandbox, secrets, clean_check, ...rest }) => ({
        ...rest,
        ...given({ cleanCheck: clean_check }),
        files: [path],
        ...(sandbox && { sandboxes: [{ ...sandbox, file: path }] }),
        ...(secrets && { allowSecretsIn: secrets.allow_paths }),
        roles: Object.fromEntries(
          Object.entries(roles).map(([role, names]) => [
            role,
            { names, directory, source: `${path}: roles.${role}` },
          ]),
        ),
        agents,
        prompts,
        budget: given({ maxCostUsd: limits.max_cost, maxTimeMs: limits.max_time }),
        policy: given({
          maxContinuations: limits.max_continuations,
          maxResultRetries: limits.max_result_retries,
          maxCrashRetries: limits.max_crash_retries,
          maxCycles: limits.max_cycles,
          maxFixRounds: limits.max_fix_rounds,
          backoffMs: limits.backoff,
          idleTimeoutMs: limits.idle_timeout,
          callTimeoutMs: limits.call_timeout,
          setupTimeoutMs: limits.setup_timeout,
        }),
      }),
    );
}
