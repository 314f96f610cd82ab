import { type ChildProcess, spawn } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { codeOf, messageOf } from "@correx/events/text";
import type { DriveOptions, RunView } from "@correx/pipeline";
import type { Run } from "../runs/open-runs.js";
import type { Environment } from "../runs/places.js";
import { Notifier } from "./notifier.js";

const STORE_AWAY = "The database that holds the log is out of reach";

/**
 * Drives a run for a person who may have walked away: the machine stays awake, `notify` is run, and an outage of
 * the log's database is waited out.
 */
export class Runner {
  readonly #run: Run;
  readonly #notifier: Notifier;
  readonly #onProblem: (message: string) => void;

  constructor(run: Run, onProblem: (message: string) => void) {
    this.#run = run;
    this.#onProblem = onProblem;
    this.#notifier = new Notifier({ store: run.store, env: run.env, onProblem });
  }

  /** As `Pipeline.drive`. It does not wait for a notification; `notified` does. */
  async drive(options: DriveOptions): Promise<RunView> {
    keepSmall();
    const { id, env, pipeline } = this.#run;
    let owned: { readonly letSleep: () => void; view: () => RunView } | undefined;
    const onEvent: DriveOptions["onEvent"] = (event, view) => {
      // Until its own claim, this process may be hearing of a rival's run.
      if (event.payload.type === "RunClaimed" && view().runner?.pid === process.pid)
        owned ??= { letSleep: keepAwake(id, env), view };
      if (owned) {
        owned.view = view;
        this.#notifier.onEvent(event, view);
      }
      options.onEvent?.(event, view);
    };
    const { signal, onActivity } = options;
    const driveThroughOutages = async (changes: DriveOptions): Promise<RunView> => {
      try {
        return await pipeline.drive(id, { ...changes, signal, onActivity, onEvent });
      } catch (error) {
        if (!owned || !isStoreOutage(error) || signal?.aborted) throw error;
        this.#onProblem(`${STORE_AWAY}. The run waits for it, and then goes on.`);
        this.#notifier.send("outage", { ...owned.view(), waitReason: STORE_AWAY });
        const view = await afterStoreOutage(this.#run, owned.view(), signal);
        if (view === null || view.runnerAlive) throw error;
        // Somebody may have paused it meanwhile. The person's changes are in the log already.
        return view.status === "RUNNING" || view.status === "IDLE" ? driveThroughOutages({}) : view;
      }
    };
    try {
      const view = await driveThroughOutages(options);
      if (owned) await concludeRound(this.#run, view, this.#onProblem);
      return view;
    } catch (error) {
      // What stops a runner, such as a full disk, may also keep it from logging that it failed.
      if (owned && codeOf(error) !== "run_lost")
        this.#notifier.send("finish", { ...owned.view(), status: "FAILED", reason: messageOf(error) });
      throw error;
    } finally {
      owned?.letSleep();
    }
  }

  /** Resolves once every notification is sent, or given up on. */
  notified(): Promise<void> {
    return this.#notifier.settled();
  }
}

/** Tells the pull request, if there is one, what a completed continuation has done. */
export async function concludeRound(
  run: Run,
  view: RunView,
  onProblem: (message: string) => void,
): Promise<void> {
  const { status, continues, pullRequestUrl, publishFailed } = view;
  if (status !== "COMPLETED" || !continues || pullRequestUrl === null || publishFailed) return;
  await (await import("../forge/feedback.js"))
    .reportRound(run, view, pullRequestUrl)
    .catch((error: unknown) =>
      onProblem(
        `The pull request is not up to date. ${messageOf(error)} To put that right: correx pr ${run.id}`,
      ),
    );
}

/**
 * Programs that hold off sleep, tried in turn. Each ends by itself when this process dies: caffeinate watches
 * its id, and systemd-inhibit runs a shell that waits for a pipe from it to close.
 */
function inhibitors(id: string): (readonly [program: string, ...args: string[]])[] {
  const systemd = (what: string) =>
    [
      "systemd-inhibit",
      `--what=${what}`,
      "--who=correx",
      `--why=Run ${id} is under way`,
      "/bin/sh",
      "-c",
      "read line",
    ] as const;
  // Blocking sleep takes a right that a remote session often lacks; blocking idleness does not.
  return [["caffeinate", "-i", "-s", "-w", String(process.pid)], systemd("idle:sleep"), systemd("idle")];
}

/** Keeps the machine awake, if it has a program for that, until the returned function is called or this process ends. */
function keepAwake(id: string, env: Environment): () => void {
  const untried = inhibitors(id);
  let child: ChildProcess | undefined;
  const tryNext = (): void => {
    const [program, ...args] = untried.shift() ?? [];
    if (program === undefined) return;
    try {
      // In a session of its own, it cannot ask for a password on the terminal.
      child = spawn(program, args, {
        cwd: "/",
        env: { ...env, CORREX_DATABASE_URL: undefined },
        stdio: ["pipe", "ignore", "ignore"],
        detached: true,
      });
    } catch {
      return;
    }
    // A program that is missing gives "error" and then "close".
    child.on("error", () => {}).on("close", tryNext);
    child.unref();
  };
  tryNext();
  return () => {
    untried.length = 0;
    child?.stdin?.destroy();
    if (child?.pid !== undefined) child.kill();
  };
}

/** V8 complains aloud of a flag that it does not know, so it is given only to versions known to have it. */
const NEWEST_KNOWN_NODE = 24;

/**
 * Stops V8's space for new objects from growing, which over a long run adds up to 100 MB of garbage.
 * A larger process is also slower to start each child.
 */
export function keepSmall(): void {
  if (Number.parseInt(process.versions.node, 10) > NEWEST_KNOWN_NODE) return;
  setFlagsFromString("--semi-space-growth-factor=1");
}

const RETRY_MS = 1_000;
/** An outage that has lasted this long is taken for something that a person must put right. */
const MAX_OUTAGE_MS = 6 * 3_600_000;

/** Whether a runner stopped because its database was out of reach, be it in a query or in renewing the run's lock. */
function isStoreOutage(error: unknown): boolean {
  const code = codeOf(error);
  return code === "store_unavailable" || (code === "run_lost" && isStoreOutage((error as Error).cause));
}

/**
 * Waits until the database answers and the lock that this process left there has lapsed, or another has claimed
 * the run. `last` is the run as this process saw it last. Resolves to null if the signal aborts or the time is up.
 */
async function afterStoreOutage(
  { id, pipeline }: Run,
  last: RunView,
  signal?: AbortSignal,
): Promise<RunView | null> {
  const deadline = performance.now() + MAX_OUTAGE_MS;
  while (!signal?.aborted && performance.now() < deadline) {
    await setTimeout(RETRY_MS, undefined, { signal }).catch(() => {});
    if (signal?.aborted) break;
    try {
      const view = await pipeline.view(id);
      const claimedByAnother =
        view.runner?.pid !== last.runner?.pid || view.runner?.host !== last.runner?.host;
      if (!view.runnerAlive || claimedByAnother) return view;
    } catch (error) {
      if (!isStoreOutage(error)) throw error;
    }
  }
  return null;
}
