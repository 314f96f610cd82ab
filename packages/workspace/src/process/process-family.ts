import { setTimeout as sleep } from "node:timers/promises";
import { type LiveProcess, type ProcessTable, processTable } from "./process-table.js";

const GRACE_MS = 2_000;
/** A process stuck in the kernel outlives SIGKILL, but runs none of its own code again. */
const GIVE_UP_MS = 10_000;
const POLL_MS = 20;

/** The variable that marks a child and all that descends from it. A nested Correx adds its own beside it. */
export function markVariable(mark: string): string {
  return `CORREX_PROCESS_${mark}`;
}

/**
 * A child and its descendants. A process belongs if it carries the mark, is a known member by id and
 * start time, or has a member as its parent or in its session. Sessions count because the child leads a new one.
 */
export class ProcessFamily {
  readonly #variable: string;
  readonly #table: ProcessTable;
  readonly #known = new Map<number, string>();

  constructor(mark: string, table: ProcessTable = processTable) {
    this.#variable = markVariable(mark);
    this.#table = table;
  }

  add(pid: number, started: string): void {
    this.#known.set(pid, started);
  }

  /** Ends every member, politely and then by force, and resolves to how many there were. */
  async end(hints: FamilyHints = {}): Promise<number> {
    const began = performance.now();
    const asked = new Set<number>();
    let members = this.#members(hints);
    while (members.length > 0) {
      const waitedMs = performance.now() - began;
      for (const { pid } of members) {
        if (waitedMs >= GRACE_MS) signal(pid, "SIGKILL");
        else if (!asked.has(pid)) signal(pid, "SIGTERM");
        asked.add(pid);
      }
      if (waitedMs >= GIVE_UP_MS) break;
      await sleep(POLL_MS + waitedMs / 10);
      // The group's id stays its own for as long as it has members.
      const wholeGroup = members.some(({ pid }) => pid < 0);
      members = this.#members(wholeGroup ? { group: hints.group } : {});
    }
    return asked.size;
  }

  /** Whether there is a member that can be found again later, with no hints. */
  hasKnownMembers(hints: FamilyHints): boolean {
    return this.#members(hints).some(({ pid }) => pid > 0);
  }

  /** Kills every member without waiting, for when this process is about to exit. */
  kill(hints: FamilyHints = {}): void {
    for (const { pid } of this.#members(hints)) signal(pid, "SIGKILL");
  }

  /** Without a list, the child's process group stands for them all, by its negative id. */
  #members({ since, group, groupOnly }: FamilyHints): { readonly pid: number }[] {
    const groupLives = () => group !== undefined && signal(-group, 0);
    if (groupOnly && !groupLives()) return [];
    const listed = this.#table.list(since, group === undefined ? undefined : this.#known.get(group));
    if (listed === undefined) return group !== undefined && groupLives() ? [{ pid: -group }] : [];
    const others = new Set(listed.filter(({ pid }) => pid !== process.pid));
    const members: LiveProcess[] = [];
    const pids = new Set<number>();
    const groups = new Set(group === undefined ? [] : [group]);
    for (let before = -1; before < members.length; ) {
      before = members.length;
      for (const each of others) {
        const related = pids.has(each.parent) || groups.has(each.group);
        if (!related && this.#known.get(each.pid) !== each.started && !each.hasVariable(this.#variable))
          continue;
        others.delete(each);
        members.push(each);
        pids.add(each.pid);
        // A group led from outside the process namespace shows as 0, and 1 is the system's own.
        if (each.group > 1) groups.add(each.group);
        this.add(each.pid, each.started);
      }
    }
    return members;
  }
}

/** What only the child's own parent can know, and only at the moment. */
export interface FamilyHints {
  /** The child's id, if it started so recently that ids cannot have come full circle. */
  readonly since?: number;
  /** The child's id, while it runs or has only just exited, so that no stranger can lead a session of that id. */
  readonly group?: number;
  /** Whether an empty `group` shows that nobody is left. */
  readonly groupOnly?: boolean;
}

/** Whether the signal arrived. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    // It has just gone, or runs as another user.
    return false;
  }
}
