import { CorrexError, EventStoreError, type EventStoreErrorCode } from "@correx/events";
import type { Address } from "./address.js";

/** The SQLSTATE with which the append function refuses to write to a newer format. */
export const NEWER_FORMAT_STATE = "CRX01";

type Row = readonly [states: RegExp, code: EventStoreErrorCode, nextStep: string];

/** By SQLSTATE. The first row that matches counts. */
const FAILURES: readonly Row[] = [
  [/^CRX01/, "newer_store_format", "Upgrade Correx; nothing was changed."],
  [/^28/, "store_unavailable", "Check the user and password in the URL, and the server's pg_hba.conf."],
  [/^3D000/, "store_unavailable", "Create the database, or correct its name in the URL."],
  [/^42501/, "store_unavailable", "The user needs CREATE on the database, and to own Correx's schemas."],
  [/^25006/, "store_unavailable", "Connect to the primary server, not to a replica."],
  [/^53100/, "store_full", "Free some of the server's disk and try again."],
  [/^53300/, "store_busy", "Raise the server's max_connections, or run fewer processes."],
  [/^(40|55P03|57014)/, "store_busy", "Try again."],
  [/^(XX|42P01|42703|42883|3F000)/, "store_damaged", "Restore the database from a backup."],
];

/** Node's codes for a server's certificate that it does not trust. */
const UNTRUSTED = /CERT|UNABLE_TO_VERIFY/;
const TRUST_IT =
  "Unlike psql, this driver verifies the certificate for sslmode=require too. Add sslrootcert=FILE to the URL, or use sslmode=no-verify to encrypt without verifying.";

/** Lost connections, a server that is starting or stopping, and transactions that lost a race. */
const PASSING_STATES = /^(08|57P0|53300|40)/;

/** Whether the same query may well work in a moment. An error with no SQLSTATE comes from the network. */
export function isPassing(error: unknown): boolean {
  const state = stateOf(error);
  return state === undefined || PASSING_STATES.test(state);
}

/** Turns the driver's error into one that names the database and the next step, and never the password. */
export function explain(error: unknown, address: Address): CorrexError {
  if (error instanceof CorrexError) return error;
  const state = stateOf(error);
  // A failure to connect to each of a name's addresses has a code and no message.
  const { message, code: systemCode } = Object(error) as { message?: string; code?: string };
  const [, code, nextStep] = FAILURES.find(([states]) => states.test(state ?? "")) ?? [
    null,
    "store_unavailable",
    UNTRUSTED.test(systemCode ?? "") ? TRUST_IT : "Check that the server is up and that the URL is right.",
  ];
  const said = address.redact(message || systemCode || String(error));
  // The driver's own error can hold its client, and so the password.
  const cause = Object.assign(new Error(said), { code: systemCode });
  return new EventStoreError(code, `PostgreSQL at ${address.name}: ${said}. ${nextStep}`, { cause });
}

function stateOf(error: unknown): string | undefined {
  const { severity, code } = Object(error) as { severity?: string; code?: string };
  return severity === undefined ? undefined : code;
}
