import { setTimeout } from "node:timers/promises";
import { CorrexError, type SessionId } from "@correx/events";
import type { Database } from "../database/database.js";
import { isHeld } from "../lock/lease-lock.js";
import { type Job, Jobs, type Ticket } from "./jobs.js";
import type { WorkOptions } from "./run-queue.js";

const POLL_MS = 500;
const TOUCH_EVERY_MS = 2500;
const MAX_BACKOFF_SECONDS = 60;
const SAME_ERROR_MS = 60_000;

/** Another process has the run. The job stays alive, in case that one dies. */
const LOOK_AGAIN: Ticket = { purpose: "watch", startAfter: 2, begun: true };

/** A worker's options with their defaults. */
export type WorkerSettings = Required<WorkOptions>;

/** One process's slots. pg-boss's own workers count slots for each queue, and these are shared by all. */
export class Worker {
  readonly #database: Database;
  readonly #settings: WorkerSettings;
  readonly #tasks = new Set<Promise<void>>();
  readonly #driving = new Set<SessionId>();
  /** When each recent failure of the queue itself was last reported. */
  readonly #reported = new Map<string, number>();
  #slotFreed = new AbortController();
  #turn = 0;

  constructor(database: Database, settings: WorkerSettings) {
    this.#database = database;
    this.#settings = settings;
  }

  async run(): Promise<void> {
    const { signal } = this.#settings;
    const jobs = await Jobs.start(this.#database, (error) => this.#report(error));
    const wake = () => this.#slotFreed.abort();
    signal.addEventListener("abort", wake);
    while (!signal.aborted) {
      this.#slotFreed = new AbortController();
      await this.#fillSlots(jobs).catch((error: unknown) => this.#report(error));
      await setTimeout(POLL_MS, undefined, { signal: this.#slotFreed.signal }).catch(() => {});
    }
    signal.removeEventListener("abort", wake);
    await Promise.all(this.#tasks);
    await jobs.stop();
  }

  /** Asks the queues in turn, so that a long one starves no other. */
  async #fillSlots(jobs: Jobs): Promise<void> {
    const { queues, concurrency, signal } = this.#settings;
    for (let empty = 0; empty < queues.length && this.#tasks.size < concurrency && !signal.aborted; ) {
      const job = await jobs.take(queues[this.#turn++ % queues.length] as string);
      empty = job ? 0 : empty + 1;
      if (!job) continue;
      const task = this.#hold(jobs, job).finally(() => {
        this.#tasks.delete(task);
        this.#slotFreed.abort();
      });
      this.#tasks.add(task);
    }
  }

  /** The next job is added before this one goes, so a failure in between leaves two and never none. */
  async #hold(jobs: Jobs, job: Job): Promise<void> {
    let touching = false;
    const heartbeat = setInterval(async () => {
      if (touching) return;
      touching = true;
      await jobs.touch(job).catch((error: unknown) => this.#report(error));
      touching = false;
    }, TOUCH_EVERY_MS);
    try {
      const next = await this.#drive(job);
      if (next) await jobs.add(job.queue, job.sessionId, next);
      await jobs.remove(job);
    } catch (error) {
      // With no heartbeat, the job comes round again.
      this.#report(error);
    } finally {
      clearInterval(heartbeat);
    }
  }

  /** Resolves to when the run should next be looked at; null if it has stopped, or waits only for a signal. */
  async #drive({ sessionId, failures }: Job): Promise<Ticket | null> {
    const { drive, signal, handBackAfterMs } = this.#settings;
    // A run whose lock this worker has just lost may still be stopping here.
    if ((await isHeld(this.#database, sessionId)) || this.#driving.has(sessionId)) return LOOK_AGAIN;
    if (signal.aborted) return { ...LOOK_AGAIN, startAfter: 0 };
    this.#driving.add(sessionId);
    try {
      const result = await drive(sessionId, {
        // A signal of its own, so that many runs can listen without a leak warning.
        signal: AbortSignal.any([signal]),
        handBack: { waitsOverMs: handBackAfterMs },
        resume: false,
      });
      if (result.status !== "RUNNING" || result.idle) return null;
      return { purpose: result.resumeAt, startAfter: new Date(result.resumeAt), begun: true };
    } catch (error) {
      if (error instanceof CorrexError && error.code === "run_locked") return LOOK_AGAIN;
      this.#tell(error, sessionId);
      const startAfter = Math.min(2 ** failures, MAX_BACKOFF_SECONDS);
      return { purpose: "retry", startAfter, begun: true, failures: failures + 1 };
    } finally {
      this.#driving.delete(sessionId);
    }
  }

  /** An outage fails every poll in the same few ways, and each is told once a minute. */
  #report(error: unknown): void {
    const now = performance.now();
    for (const [message, at] of this.#reported) if (now - at > SAME_ERROR_MS) this.#reported.delete(message);
    if (this.#reported.has(String(error))) return;
    this.#reported.set(String(error), now);
    this.#tell(error);
  }

  #tell(error: unknown, sessionId?: SessionId): void {
    try {
      this.#settings.onError(error, sessionId);
    } catch {
      // A listener's own failure must not stop the worker.
    }
  }
}
