import { randomUUID } from "node:crypto";
import { EventStoreError, type RunLease, type RunLock, type SessionId } from "@correx/events";
import type { Pool } from "pg";
import type { Database } from "../database/database.js";

const RENEWALS_PER_LEASE = 10;
/** A holder gives up this far into its lease, which leaves it time to stop its work before anyone takes over. */
const TRUSTED_PART = 2 / 3;

interface Holding {
  readonly lost: AbortController;
  giveUp?: NodeJS.Timeout;
}

/**
 * Run locks as rows that expire by the server's clock. A lock that lives in a connection would stay with a frozen
 * process for ever. One connection and one statement renew all that this process holds.
 */
export class LeaseLock implements RunLock {
  readonly #database: Database;
  readonly #table: string;
  readonly #leaseMs: number;
  readonly #pool: Pool;
  /** By token. */
  readonly #held = new Map<string, Holding>();
  #timer: NodeJS.Timeout | undefined;
  #renewing = false;

  constructor(database: Database, leaseMs: number) {
    this.#database = database;
    this.#table = `"${database.schema}".run_locks`;
    this.#leaseMs = leaseMs;
    const timeoutMs = Math.ceil(leaseMs / 3);
    this.#pool = database.pool({
      max: 1,
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: timeoutMs,
      query_timeout: timeoutMs,
    });
    // Until the rows name a new connection, others take this process for dead.
    this.#pool.on("error", () => void this.#renew());
  }

  isHeld(sessionId: SessionId): Promise<boolean> {
    return isHeld(this.#database, sessionId);
  }

  async acquire(sessionId: SessionId): Promise<RunLease | null> {
    const token = randomUUID();
    // The test of the token makes it safe to send again after a lost reply.
    const taken = await this.#database.query(
      `INSERT INTO ${this.#table}
      VALUES ($1, $2, pg_backend_pid(), clock_timestamp(), clock_timestamp() + $3 * interval '1 ms')
      ON CONFLICT (session_id) DO UPDATE
      SET token = $2, backend_pid = excluded.backend_pid, renewed_at = excluded.renewed_at, expires_at = excluded.expires_at
      WHERE run_locks.token = $2 OR NOT ${IS_LIVE}
      RETURNING 1`,
      [sessionId, token, this.#leaseMs],
      this.#pool,
    );
    if (taken.length === 0) return null;
    const lost = new AbortController();
    this.#held.set(token, { lost });
    this.#trust(token, performance.now());
    this.#timer ??= setInterval(() => void this.#renew(), this.#leaseMs / RENEWALS_PER_LEASE).unref();
    return { lost: lost.signal, release: () => this.#release([token]) };
  }

  releaseAll(): Promise<void> {
    return this.#release([...this.#held.keys()]);
  }

  async #renew(): Promise<void> {
    if (this.#renewing || this.#held.size === 0) return;
    this.#renewing = true;
    const tokens = [...this.#held.keys()];
    const sentAt = performance.now();
    try {
      const { rows } = await this.#pool.query<{ token: string }>(
        `UPDATE ${this.#table} SET backend_pid = pg_backend_pid(), renewed_at = clock_timestamp(),
          expires_at = clock_timestamp() + $2 * interval '1 ms'
        WHERE token = ANY ($1) RETURNING token`,
        [tokens, this.#leaseMs],
      );
      const renewed = new Set(rows.map((row) => row.token));
      for (const token of tokens) {
        if (renewed.has(token)) this.#trust(token, sentAt);
        else this.#lose(token, "Another process has taken the run's lock.");
      }
    } catch {
      // The next renewal tries again, and each lease's own timer ends it if none gets through.
    } finally {
      this.#renewing = false;
    }
  }

  #trust(token: string, since: number): void {
    const holding = this.#held.get(token);
    if (!holding) return;
    clearTimeout(holding.giveUp);
    holding.giveUp = setTimeout(
      () => this.#lose(token, `The run's lock could not be renewed at ${this.#database.address.name}.`),
      Math.max(0, since + this.#leaseMs * TRUSTED_PART - performance.now()),
    ).unref();
  }

  #lose(token: string, why: string): void {
    const holding = this.#held.get(token);
    this.#forget(token);
    holding?.lost.abort(new EventStoreError("store_unavailable", why));
  }

  #forget(token: string): void {
    clearTimeout(this.#held.get(token)?.giveUp);
    this.#held.delete(token);
    if (this.#held.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  async #release(tokens: readonly string[]): Promise<void> {
    if (tokens.length === 0 || this.#pool.ending) return;
    for (const token of tokens) this.#forget(token);
    // A row that cannot be deleted now expires by itself.
    await this.#pool.query(`DELETE FROM ${this.#table} WHERE token = ANY ($1)`, [tokens]).catch(() => {});
  }
}

/**
 * Whether a row of `run_locks` has a live holder. A holder whose connection has closed is dead at once, unless
 * the server has restarted since: that closes every connection, so only the time can tell.
 */
const IS_LIVE = `(run_locks.expires_at > clock_timestamp() AND (
  run_locks.renewed_at < pg_postmaster_start_time()
  OR EXISTS (SELECT FROM pg_stat_get_activity(run_locks.backend_pid))))`;

/** `RunLock.isHeld`. */
export async function isHeld(database: Database, sessionId: string): Promise<boolean> {
  const rows = await database.query(
    `SELECT 1 FROM "${database.schema}".run_locks WHERE session_id = $1 AND ${IS_LIVE}`,
    [sessionId],
  );
  return rows.length > 0;
}
