import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Call, Io, OutputStream } from "../call.js";

/** A terminal with a person at it. */
export interface Terminal {
  readonly stdin: Io["stdin"] & { setRawMode(raw: boolean): unknown };
  readonly stdout: OutputStream & { readonly rows?: number };
  readonly coloured: boolean;
}

/** The terminal for a live view, or nothing where plain lines are right. This file loads nothing heavy. */
export function liveTerminal({ io, flags }: Call<{ readonly plain: boolean }>): Terminal | undefined {
  const { env, stdout, stderr } = io;
  const inCi = !["", "0", "false"].includes(env.CI ?? "");
  if (flags.json || flags.plain || inCi || env.TERM === "dumb" || !stdout.isTTY || !stderr.isTTY)
    return undefined;
  const { stdin } = io;
  if (!hasKeys(stdin) || ("fd" in stdin && isBackgroundJob())) return undefined;
  return { stdin, stdout, coloured: !env.NO_COLOR };
}

function hasKeys(stdin: Io["stdin"]): stdin is Terminal["stdin"] {
  return stdin.isTTY === true && "setRawMode" in stdin && !stdin.readableEnded;
}

/** A job started with `&` is stopped by the system as soon as it asks for the keyboard. */
function isBackgroundJob(): boolean {
  try {
    const [own, foreground] = processGroups().map(Number);
    return foreground !== undefined && foreground > 0 && foreground !== own;
  } catch {
    return false;
  }
}

function processGroups(): (string | undefined)[] {
  if (process.platform !== "linux") {
    const flags = ["-o", "pgid=", "-o", "tpgid=", "-p", String(process.pid)];
    return execFileSync("/bin/ps", flags, { encoding: "utf8" }).trim().split(/\s+/);
  }
  const stat = readFileSync("/proc/self/stat", "utf8");
  const [, , own, , , foreground] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return [own, foreground];
}
