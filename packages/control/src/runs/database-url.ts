import { usageError } from "../errors.js";
import type { Environment } from "./places.js";

/** The PostgreSQL database that a team shares, if the environment names one. */
export function databaseUrl(env: Environment): string | undefined {
  return env.CORREX_DATABASE_URL?.trim() || undefined;
}

/**
 * Moves a password that was given as PGPASSWORD into CORREX_DATABASE_URL, which no child inherits.
 * One that differs from the URL's own belongs to some other database, and stays.
 */
export function withoutLoosePassword(env: Environment): Environment {
  const url = databaseUrl(env);
  const { PGPASSWORD } = env;
  if (url === undefined || !PGPASSWORD) return env;
  const own = /^[^/]*\/\/[^/:]*:([^/]+)@|[?&]password=([^&]+)/.exec(url);
  const encoded = encodeURIComponent(PGPASSWORD);
  if (own && ![PGPASSWORD, encoded].includes(own[1] ?? own[2] ?? "")) return env;
  const { PGPASSWORD: _, ...rest } = env;
  return own
    ? rest
    : { ...rest, CORREX_DATABASE_URL: `${url}${url.includes("?") ? "&" : "?"}password=${encoded}` };
}

/** Refuses a command or flag that has no meaning on SQLite. */
export function requireDatabase(env: Environment, what: string): void {
  if (databaseUrl(env) !== undefined) return;
  throw usageError(
    `${what} needs a PostgreSQL database that every machine shares. Set CORREX_DATABASE_URL to postgres://user:password@host/database.`,
  );
}
