import { type Clock, CorrexError } from "@correx/events";
import { isAncestor, resolveCommit } from "../git/repository.js";
import { RunRefs } from "../git/run-refs.js";
import type { Clone } from "./clone.js";
import { fetchFrom, fetchRun, pushTo, remoteRefs, savedRef } from "./saved-ref.js";

/** The first is short, because the usual cause is one last push by the owner before. */
const RETRY_DELAYS_MS = [0, 1000, 5000, 15_000, 40_000];

/**
 * One owner's way to a run's refs on the remote. Every push also adds a commit that names the owner's epoch to the
 * saved ref, atomically and never by force. So once a newer owner has pushed, the remote refuses all that an older
 * one sends, and the older one finds out why when it looks.
 */
export class FencedRemote {
  readonly #clone: Clone;
  readonly #runId: string;
  readonly #epoch: number;
  readonly #clock: Clock;
  readonly #refs: RunRefs;
  readonly #saved = new Set<string>();
  /** The saved ref on the remote: null if it has none, and undefined when that must be asked. */
  #tip: string | null | undefined;

  constructor(clone: Clone, runId: string, epoch: number, clock: Clock) {
    this.#clone = clone;
    this.#runId = runId;
    this.#epoch = epoch;
    this.#clock = clock;
    this.#refs = new RunRefs(clone.repository, runId);
  }

  /** Fetches the run's work, down to `commit`, and shuts out earlier owners. */
  takeOver(commit: string, signal: AbortSignal): Promise<void> {
    return this.#persist(signal, async () => {
      if ((await resolveCommit(this.#clone.repository.git, commit)) === null)
        await fetchFrom(this.#clone, [commit], signal);
      await this.#push(commit, signal);
    });
  }

  /** Puts a commit where any clone can fetch it. */
  async save(commit: string, signal: AbortSignal): Promise<void> {
    if (!this.#saved.has(commit)) await this.#persist(signal, () => this.#push(commit, signal));
  }

  /** Points a ref at a commit. It replaces only what the run itself has saved, never a person's commits. */
  publish(ref: string, commit: string, signal: AbortSignal): Promise<void> {
    return this.#persist(signal, async () => {
      const old = (await remoteRefs(this.#clone, [ref], signal)).get(ref);
      const isOurs = old && this.#tip && (await isAncestor(this.#clone.repository.git, old, this.#tip));
      await this.#push(commit, signal, isOurs ? [`--force-with-lease=${ref}:${old}`] : [], [
        `${commit}:${ref}`,
      ]);
    });
  }

  async #push(
    commit: string,
    signal: AbortSignal,
    flags: string[] = [],
    refspecs: string[] = [],
  ): Promise<void> {
    const parents = this.#tip ? [this.#tip, commit] : [commit];
    const link = await this.#refs.commit(`${commit}^{tree}`, parents, `Saved by owner ${this.#epoch}`);
    await pushTo(this.#clone, flags, [`${link}:${savedRef(this.#runId)}`, ...refspecs], signal);
    this.#tip = link;
    this.#saved.add(commit);
  }

  /**
   * A remote's bad minute should not fail a night's run, and these pushes are safe to repeat. The reducer cannot
   * schedule them: an effect's result is logged only once it is pushed, so its retry would redo the effect's work.
   */
  async #persist(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    for (let failures = 0; ; failures++) {
      try {
        if (this.#tip === undefined) this.#tip = await this.#fetchTip(signal);
        return await work();
      } catch (error) {
        this.#tip = undefined;
        const delayMs = RETRY_DELAYS_MS[failures];
        if (delayMs === undefined || !(error instanceof CorrexError) || error.code !== "remote_failed")
          throw error;
        if (delayMs > 0) await this.#clock.sleep(delayMs, signal);
      }
    }
  }

  async #fetchTip(signal: AbortSignal): Promise<string | null> {
    const tip = await fetchRun(this.#clone, this.#runId, signal);
    const subject = tip && (await this.#clone.repository.git.run(["log", "-1", "--format=%s", tip, "--"]));
    if (Number(/^Saved by owner (\d+)$/.exec(subject ?? "")?.[1] ?? 0) <= this.#epoch) return tip;
    throw new CorrexError(
      "run_lost",
      `A later owner has taken ${this.#runId} over, so this one pushes nothing more.`,
    );
  }
}
