import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, formatDuration, messageOf } from "@correx/events/text";
import { trySandbox } from "@correx/pipeline";
import { usageError } from "../errors.js";
import { keepSmall } from "../runner/runner.js";
import type { Runs } from "../runs/open-runs.js";
import { findCheckout } from "../runs/places.js";
import { prepareRun, type StartOptions } from "../runs/start-run.js";
import { chooseSandbox } from "../settings/sandbox-settings.js";
import { loadSettings } from "../settings/settings.js";
import { oneLine } from "../text/plain.js";
import { orNone, parseDuration, parseMoney, parseWholeNumber, readFlag } from "../values/values.js";
import { ForgeError } from "./forge.js";
import { GitHub } from "./github.js";
import { type Terms, Watcher } from "./watcher.js";

const DEFAULTS = { concurrency: 1, maxRounds: 5, maxCostUsd: 20, intervalMs: 60_000 };
const MAX_BACKOFF_MS = 15 * 60_000;

/** The flags of `watch`, as they were typed. */
export interface WatchOptions
  extends Pick<StartOptions, "repo" | "base" | "agent" | "check" | "draft" | "maxCost" | "sandbox"> {
  readonly label?: string;
  readonly concurrency?: string;
  readonly maxRounds?: string;
  readonly interval?: string;
  readonly once?: boolean;
}

/** Takes up a repository's issues and reviews until the signal aborts. Resolves to whether the last look met no error. */
export async function watch(
  runs: Runs,
  options: WatchOptions,
  signal: AbortSignal,
  say: (line: string) => void,
): Promise<boolean> {
  keepSmall();
  const terms = await termsOf(runs, options, say);
  const forge = new GitHub({ env: runs.env, cwd: terms.top });
  let watcher: Watcher | undefined;
  for (let failures = 0; ; ) {
    let waitMs = terms.intervalMs;
    try {
      watcher ??= new Watcher(runs, forge, await forge.repository(), terms, say);
      const sound = await watcher.look(signal);
      if (options.once) return sound;
      failures = 0;
    } catch (error) {
      if (options.once || (!watcher && codeOf(error) !== "forge_unavailable")) throw error;
      const limitMs = error instanceof ForgeError && error.retryAtMs ? error.retryAtMs - Date.now() : 0;
      waitMs = Math.max(limitMs, waitMs, Math.min(waitMs * 2 ** failures++, MAX_BACKOFF_MS));
      say(`${oneLine(messageOf(error))} Looking again in ${formatDuration(waitMs)}.`);
    }
    await sleep(waitMs, undefined, { signal }).catch(() => {});
    if (signal.aborted) return true;
  }
}

/** Refuses at the start what would fail for every issue. */
async function termsOf(runs: Runs, options: WatchOptions, say: (line: string) => void): Promise<Terms> {
  const { label, sandbox = true } = options;
  if (label?.trim() === "") throw usageError("--label is empty. Give the label's name.");
  const intervalMs = readFlag("--interval", options.interval, parseDuration) ?? DEFAULTS.intervalMs;
  if (intervalMs > 24 * 3_600_000) throw usageError("--interval can be 24h at most.");
  const concurrency =
    readFlag("--concurrency", options.concurrency, parseWholeNumber) ?? DEFAULTS.concurrency;
  const maxRounds =
    readFlag("--max-rounds", options.maxRounds, (text) => parseWholeNumber(text, 0)) ?? DEFAULTS.maxRounds;
  const cost = readFlag("--max-cost", options.maxCost, orNone(parseMoney));
  const { top } = await findCheckout(options.repo, runs);
  const settings = await loadSettings(top, runs.env);
  const maxCostUsd = cost === undefined ? (settings.budget.maxCostUsd ?? DEFAULTS.maxCostUsd) : cost;
  const confined = chooseSandbox(settings, sandbox, runs.env);
  if (confined.sandbox) {
    await trySandbox(runs.env).catch((cause: unknown) => {
      throw usageError(
        `${messageOf(cause)}\nTo let agents act on text from GitHub with all your rights instead: --no-sandbox`,
        { cause },
      );
    });
  }
  const given = { ...options, sandbox, maxCost: String(maxCostUsd ?? "none") };
  const { warnings } = label ? await prepareRun(runs, { ...given, task: label }) : confined;
  for (const warning of warnings) say(`Warning: ${warning}`);
  return {
    top,
    options: given,
    label,
    concurrency,
    maxRounds,
    maxCostUsd,
    intervalMs,
    sandbox: confined.sandbox,
  };
}
