import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, fstatSync, mkdirSync, openSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CorrexError, type StoredEvent } from "@correx/events";
import { codeOf, messageOf } from "@correx/events/text";
import { type DriveOptions, progressLine, type RunView } from "@correx/pipeline";
import type { Run } from "../runs/open-runs.js";
import { oneLine } from "../text/plain.js";

/** Tells `correx resume` that a starter waits on its IPC channel. Nothing that the runner starts inherits it. */
const DETACHED_VARIABLE = "CORREX_DETACHED";

/** What a person may change on resuming a run. It is the one message that a detached runner is sent. */
export type RunChanges = Pick<
  DriveOptions,
  "team" | "budget" | "parallel" | "answer" | "directory" | "reload"
>;

/** What a detached runner tells its starter. Any but `progress` is the last. */
type IpcMessage =
  | { readonly kind: "progress"; readonly timestamp: string; readonly text: string }
  | { readonly kind: "ready" | "stopped" }
  | { readonly kind: "refused"; readonly code: string; readonly message: string };

const MAX_CAUSE_CHARS = 1000;

/** What to change on resuming, and how to follow or stop the start. */
export interface DetachOptions extends RunChanges {
  /** Gets the run's progress until the runner is ready. */
  readonly onProgress?: (line: { readonly timestamp: string; readonly text: string }) => void;
  /** The runner is ready only once the checks have run before any work, so that a person sees a red start. */
  readonly awaitChecks?: boolean;
  /** Aborting it before the runner is ready pauses the run. */
  readonly signal?: AbortSignal;
}

/** The file to which a run's detached runners print. */
function runnerLog({ home, id }: Run): string {
  return join(home, "runs", id, "runner.log");
}

/**
 * Starts `correx resume` so that it outlives this process and its terminal. Resolves to the run once its worktree
 * is open and set up, or once it has stopped short of that. A refusal, such as `run_locked`, is thrown with its code.
 */
export async function detachRun(
  run: Run,
  { onProgress, signal, ...request }: DetachOptions = {},
): Promise<RunView> {
  // This refuses an unknown run before its id names a folder.
  await run.pipeline.view(run.id);
  const { child, logStart } = startRunner(run);
  const stop = (): void => void child.kill("SIGTERM");
  signal?.addEventListener("abort", stop);
  try {
    if (signal?.aborted) stop();
    // A runner that cannot take the message has died, which `lastMessage` sees.
    child.send(request, () => {});
    const message = await lastMessage(child, onProgress);
    if (message?.kind === "refused") throw new CorrexError(message.code, message.message);
    if (message === null && !signal?.aborted) throw await diedEarly(run, logStart);
    return await run.pipeline.view(run.id);
  } finally {
    signal?.removeEventListener("abort", stop);
    child.unref();
  }
}

function startRunner(run: Run): { child: ChildProcess; logStart: number } {
  mkdirSync(dirname(runnerLog(run)), { recursive: true, mode: 0o700 });
  const log = openSync(runnerLog(run), "a", 0o600);
  try {
    const logStart = fstatSync(log).size;
    const child = spawn(process.execPath, [run.program, "resume", run.id], {
      // The starter's own folder may be removed while the run goes on.
      cwd: run.home,
      env: { ...run.env, CORREX_HOME: run.home, [DETACHED_VARIABLE]: "1" },
      stdio: ["ignore", log, log, "ipc"],
      detached: true,
    });
    return { child, logStart };
  } finally {
    closeSync(log);
  }
}

/** The runner's last message; null if it exited without one. */
function lastMessage(
  child: ChildProcess,
  onProgress: DetachOptions["onProgress"],
): Promise<IpcMessage | null> {
  return new Promise((resolve, reject) => {
    child.on("message", (message: IpcMessage) =>
      message.kind === "progress" ? onProgress?.(message) : resolve(message),
    );
    child.on("error", reject);
    child.on("close", () => resolve(null));
  });
}

async function diedEarly(run: Run, logStart: number): Promise<CorrexError> {
  const log = await readFile(runnerLog(run)).catch(() => Buffer.alloc(0));
  const printed = oneLine(log.toString("utf8", logStart).slice(-MAX_CAUSE_CHARS));
  return new CorrexError(
    "runner_died",
    `The runner ended before the run was under way. It printed: ${printed || "nothing."}\nTo try again: correx resume ${run.id}`,
  );
}

/** The effects that a worktree needs before any work. The first other one means that it is ready. */
const PREPARING = new Set(["OpenWorktree", "RestoreCheckpoint", "SaveCheckpoint", "FindCommit", "RunSetup"]);

/** What `Starter` uses of this process. */
export type OwnProcess = Pick<NodeJS.Process, "env" | "connected" | "send" | "disconnect"> &
  Pick<NodeJS.EventEmitter, "once">;

/** A detached runner's IPC channel to the process that started it with `detachRun`. */
export class Starter {
  readonly changes: RunChanges;
  readonly #awaitChecks: boolean;
  #process: OwnProcess | undefined;

  private constructor(own: OwnProcess, { awaitChecks = false, ...changes }: DetachOptions) {
    this.#awaitChecks = awaitChecks;
    this.#process = own;
    this.changes = changes;
  }

  /** Waits for the starter's message. Resolves to nothing in a process that was not detached. */
  static async handshake(own: OwnProcess = process): Promise<Starter | undefined> {
    if (own.env[DETACHED_VARIABLE] === undefined || own.send === undefined) return undefined;
    delete own.env[DETACHED_VARIABLE];
    const changes = await new Promise<RunChanges | null>((resolve) => {
      own.once("message", resolve);
      own.once("disconnect", () => resolve(null));
      if (!own.connected) resolve(null);
    });
    if (changes === null) throw new CorrexError("failed", "The process that started this runner is gone.");
    return new Starter(own, changes);
  }

  /** Passes progress on until the worktree is ready, and then lets the starter go. */
  onEvent(event: StoredEvent, view: () => RunView): void {
    if (this.#process === undefined) return;
    const checking = this.#awaitChecks && view().stage === "prepare";
    const text = !checking && isPastPreparing(event) ? null : progressLine(event, view());
    if (text === null) this.#send({ kind: "ready" });
    else if (text !== undefined) this.#send({ kind: "progress", timestamp: event.metadata.timestamp, text });
  }

  /** Tells a starter that still waits how the driving ended. */
  async tell(driving: Promise<unknown>): Promise<void> {
    this.#send(
      await driving.then(
        (): IpcMessage => ({ kind: "stopped" }),
        (error): IpcMessage => ({
          kind: "refused",
          code: codeOf(error) ?? "failed",
          message: messageOf(error),
        }),
      ),
    );
  }

  #send(message: IpcMessage): void {
    const own = this.#process;
    const isLast = message.kind !== "progress";
    if (isLast) this.#process = undefined;
    // With a callback, a starter that has died is no error.
    own?.send?.(message, undefined, undefined, () => {
      if (isLast && own.connected) own.disconnect?.();
    });
  }
}

function isPastPreparing({ payload }: StoredEvent): boolean {
  if (payload.type !== "EffectStarted") return payload.type === "WaitStarted";
  return !PREPARING.has(Reflect.get(Object(Reflect.get(payload, "effect")), "type"));
}
