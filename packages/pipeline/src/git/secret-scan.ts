import { createReadStream } from "node:fs";
import { join } from "node:path";
import { type FoundSecret, isOrdinaryValue, type SecretFilter } from "@correx/events/secrets";
import type { SecretFinding } from "../core/contract/checkpoint.js";
import { pathspecsOf } from "./diff.js";
import { remove } from "./disk.js";
import { gitPath, pathText, QUOTED } from "./git-path.js";
import type { Worktree } from "./worktree.js";

const MAX_FINDINGS = 10;
/** Past this many, a value is not looked for among the repository's own. */
const MAX_LOOK_UPS = 200;
const BATCH_CHARS = 1024 * 1024;
const PRELOAD_AFTER_MS = 2_000;
const loadRules = () => import("@secretlint/secretlint-rule-preset-recommend");
const LOGIN = /:\/\/[^:/@]*:(?<password>[^/@]*)@(?<host>[^/:?\s"']*)/;
/** A password for one of these opens nothing of anybody's. */
const NO_REAL_HOST = /^(?:[^.]*|127\..*|0\.0\.0\.0|(?:.*\.)?(?:example(?:\.\w+)?|test|invalid|localhost))$/;

/** Finds the secrets in the lines that one tree adds to another. */
export type SecretScan = (worktree: Worktree, from: string, to: string) => Promise<readonly SecretFinding[]>;

/** Added lines of one file, with the number of each. */
interface Batch {
  readonly path: string;
  readonly lines: string[];
  readonly numbers: number[];
}

/** Scans for the filter's secrets, and by secretlint's rules. The filter learns what those rules find. */
export function secretScan(filter: SecretFilter): SecretScan {
  let last: { readonly range: string; readonly findings: readonly SecretFinding[] } | undefined;
  // An agent is at work by then, so the first checkpoint need not wait for them. A failure shows in that scan.
  setTimeout(() => loadRules().catch(() => {}), PRELOAD_AFTER_MS).unref();
  return async (worktree, from, to) => {
    const range = `${from} ${to}`;
    if (from === to) return [];
    if (last?.range !== range) last = { range, findings: await scan(worktree, from, to, filter) };
    return last.findings;
  };
}

async function scan(
  worktree: Worktree,
  from: string,
  to: string,
  filter: SecretFilter,
): Promise<SecretFinding[]> {
  const { git, run, stateDir } = worktree;
  const file = join(stateDir, "added-lines");
  const allowed = pathspecsOf((run.allowSecretsIn ?? []).map((glob) => `!${glob}`));
  // Without --text, an attribute could make a file pass for binary.
  const flags = ["-r", "-M", "-U0", "--text", "--no-prefix", "--diff-filter=d", `--output=${file}`];
  const findings = new Map<string, SecretFinding>();
  const isOld = new Map<string, boolean>();
  try {
    await git.run(["diff-tree", ...flags, from, to, "--", ...allowed], { config: QUOTED });
    for await (const { path, lines, numbers } of addedLines(file)) {
      const text = lines.join("\n");
      for (const { index, value, what } of [...filter.find(text), ...(await lint(text))]) {
        if (!isOld.has(value) && isOld.size < MAX_LOOK_UPS) isOld.set(value, await isInBase(worktree, value));
        if (isOld.get(value)) continue;
        filter.add(value, what);
        const line = numbers[text.slice(0, index).split("\n").length - 1] ?? 0;
        if (!findings.has(`${line} ${path}`)) findings.set(`${line} ${path}`, { path, line, what });
        if (findings.size === MAX_FINDINGS) return [...findings.values()];
      }
    }
    return [...findings.values()];
  } finally {
    await remove(file);
  }
}

/** What the repository had before the run, such as an example's password, is not the run's to keep back. */
async function isInBase({ repository, run }: Worktree, value: string): Promise<boolean> {
  const [input] = value.split("\n").sort((a, b) => b.length - a.length);
  const query = ["grep", "--quiet", "--fixed-strings", "-f", "-", run.base.commit, "--"];
  return (await repository.git.attempt(query, { input })).exitCode === 0;
}

/** Reads a patch that has no context lines. */
async function* addedLines(file: string): AsyncIterable<Batch> {
  let batch: Batch = { path: "", lines: [], numbers: [] };
  let [rest, chars, number] = ["", 0, 0];
  for await (const piece of createReadStream(file, { encoding: "utf8", highWaterMark: BATCH_CHARS })) {
    const rows = (rest + piece).split("\n");
    rest = rows.pop() ?? "";
    for (const row of rows) {
      if (row.startsWith("diff ") || chars > BATCH_CHARS) {
        if (chars > 0) yield batch;
        batch = { path: batch.path, lines: [], numbers: [] };
        chars = 0;
      }
      if (row.startsWith("diff ")) number = 0;
      else if (row.startsWith("@@")) number = Number(/\+(\d+)/.exec(row)?.[1]);
      else if (number === 0 && row.startsWith("+++ "))
        batch = { ...batch, path: pathText(gitPath(row.slice(4).replace(/\t$/, ""))) };
      else if (row.startsWith("+")) {
        batch.lines.push(row.slice(1));
        batch.numbers.push(number++);
        chars += row.length;
      }
    }
  }
  if (chars > 0) yield batch;
}

/**
 * Calls secretlint's scanners directly. Its core keeps a record of every call for as long as the process lives, and
 * its preset obeys a comment, which an agent can write.
 */
async function lint(content: string): Promise<FoundSecret[]> {
  const { rules } = await loadRules();
  const found: FoundSecret[] = [];
  for (const rule of rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"))) {
    const what = `a secret by secretlint's rule "${rule.meta.id.replace(/.*-rule-/, "")}"`;
    const report = ({ range: [index, end] }: { range: readonly [number, number] }): void => {
      const value = content.slice(index, end);
      const { password, host = "" } = LOGIN.exec(value)?.groups ?? {};
      if (password === undefined || !(isOrdinaryValue(password) || NO_REAL_HOST.test(host)))
        found.push({ index, value, what });
    };
    const context = { report, createTranslator: () => () => "", sharedOptions: {} };
    const { file } = rule.create(context as never, {}) as { file?(source: unknown): unknown };
    await file?.({ content, contentType: "text", ext: "" });
  }
  return found;
}
