import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** A process that is running. */
export interface LiveProcess {
  readonly pid: number;
  readonly parent: number;
  /** Its session, or its process group where the system does not show sessions. */
  readonly group: number;
  /** With `pid`, tells this process from any other that has had or will have its id. */
  readonly started: string;
  /** Whether it was started with this variable in its environment. */
  hasVariable(name: string): boolean;
}

/** The system's list of processes. */
export interface ProcessTable {
  /** Whether each look starts a program. */
  readonly slow: boolean;
  /** With `since`, the id of a process started a moment ago, or with `notBefore`, a process's `started`, older processes may be left out. Undefined if there is no list. */
  list(since?: number, notBefore?: string): LiveProcess[] | undefined;
  find(pid: number): LiveProcess | undefined;
  /** A process's `started` alone. Unlike `find`, it does not wait for a new child to finish its exec. */
  startOf(pid: number): string | undefined;
}

const MAX_SCANS = 4;
const EXEC_WAIT_MS = 200;
/** Positions in /proc/PID/stat, counted from the field after the program's name. */
const STAT = { state: 0, parent: 1, session: 3, started: 19, size: 20, environmentEnd: 48 };

/** Linux's list, from /proc. */
const procTable: ProcessTable = {
  slow: false,
  list(since = 0, notBefore) {
    const seen = new Map<number, LiveProcess | undefined>();
    // A process may fork and exit while it is being read, so look again until nothing is new.
    for (let scan = 0, before = -1; scan < MAX_SCANS && before < seen.size; scan += 1) {
      before = seen.size;
      for (const pid of idsSince(since))
        if (!seen.has(pid))
          seen.set(pid, since === 0 && isOlder(pid, notBefore) ? undefined : procTable.find(pid));
    }
    return [...seen.values()].filter((each) => each !== undefined);
  },
  find(pid) {
    const environment = `\0${environmentOf(pid)}`;
    const stat = statOf(pid);
    if (stat === undefined) return undefined;
    return {
      pid,
      parent: Number(stat[STAT.parent]),
      group: Number(stat[STAT.session]),
      started: startIn(stat),
      hasVariable: (name) => environment.includes(`\0${name}=`),
    };
  },
  startOf(pid) {
    const stat = statOf(pid);
    return stat && startIn(stat);
  },
};

/** One small read spares the larger one of a process's environment. */
function isOlder(pid: number, started: string | undefined): boolean {
  return started !== undefined && Number(statOf(pid)?.[STAT.started]) < Number(started.split("/")[1]);
}

/** Ids rise until they wrap around, which the newest id shows. If that is `since`, there is no need to look. */
function idsSince(since: number): number[] {
  const newest = Number(read("/proc/loadavg")?.split(" ")[4]);
  if (since > 0 && newest === since) return [since];
  const lowest = newest >= since ? since : 0;
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => pid >= lowest);
}

/** The list from `ps`, for macOS. */
export const psTable: ProcessTable = {
  slow: true,
  list: () => ps(process.platform === "darwin" ? ["-axEww"] : ["axeww"]),
  find: (pid) => ps(["-p", String(pid)])?.[0],
  startOf: (pid) => psTable.find(pid)?.started,
};

/** This system's list. */
export const processTable: ProcessTable = process.platform === "linux" ? procTable : psTable;

let bootId: string | undefined;

function startIn(stat: readonly string[]): string {
  bootId ??= read("/proc/sys/kernel/random/boot_id")?.trim();
  return `${bootId}/${stat[STAT.started]}`;
}

/** Undefined if the process has gone, or is someone else's. */
function read(path: string): string | undefined {
  try {
    // Node reads UTF-8 in one native call, and any other encoding through several buffers.
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}

/** Undefined if the process has ended. */
function statOf(pid: number): string[] | undefined {
  const stat = read(`/proc/${pid}/stat`);
  // The program's name may itself hold spaces and parentheses.
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return /^[^ZX]/.test(fields?.[STAT.state] ?? "") ? fields : undefined;
}

/** In the middle of an exec a process shows no environment, or half of one, so this waits that out. */
function environmentOf(pid: number): string {
  for (let waitedMs = 0, doubts = 0; ; ) {
    const environment = read(`/proc/${pid}/environ`);
    if (environment === undefined || environment.endsWith("\0")) return environment ?? "";
    const stat = statOf(pid);
    if (stat === undefined || stat[STAT.size] === "0") return environment;
    // It may also have no environment at all, or have finished its exec just now.
    if (stat[STAT.environmentEnd] !== "0") doubts += 1;
    else {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      waitedMs += 1;
    }
    if (doubts > 2 || waitedMs > EXEC_WAIT_MS) return environment;
  }
}

const PS_LINE = /^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(\w+ +\w+ +\d+ [\d:]+ \d+) (.*)$/gm;

function ps(selection: readonly string[]): LiveProcess[] | undefined {
  let text: string;
  try {
    const columns = ["pid=", "ppid=", "pgid=", "stat=", "lstart=", "command="].flatMap((name) => [
      "-o",
      name,
    ]);
    text = execFileSync("/bin/ps", [...selection, ...columns], {
      encoding: "latin1",
      env: { LC_ALL: "C", TZ: "UTC" },
      maxBuffer: 256 * 1024 * 1024,
      stdio: ["ignore", "pipe", "ignore"],
    });
  } catch {
    // `ps` exits 1 when nothing matches. It may also be missing, or forbidden by a sandbox.
    return undefined;
  }
  return [...text.matchAll(PS_LINE)].map(([, pid, parent, group, started = "", command = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    started,
    hasVariable: (name) => command.includes(` ${name}=`),
  }));
}
