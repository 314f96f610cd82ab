import { posix } from "node:path";
import { plural } from "@correx/events/text";
import type { Git } from "@correx/workspace";
import { clip } from "../core/text.js";
import { lines, quotedPath } from "./git-path.js";
import { named } from "./rescue.js";
import type { RunSite } from "./worktree.js";

const TEST_FILE =
  /(^|\/)(tests?|__tests__|spec|e2e)\/.*\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|php|cs|exs|swift|sh)$|[._-](test|spec)s?\.\w+$|(^|\/)test(s|_[^/]*)?\.\w+$|Tests?\.(java|kt|cs|php|swift)$/;
/** A line that begins a test which will run. */
const TEST_CASE =
  /^\s*((it|test|specify)(\.(each|concurrent|only))?\s*[(`"']|(async )?def test|func Test|#\[(\w+::)?test|@Test\b|\[(Fact|Test)\]|(public )?function test)/;
const SKIP_MARK =
  /^\s*(@(pytest\.mark\.|unittest\.)?skip|@(Disabled|Ignore)\b|#\[ignore|t\.Skip|describe\.skip|xdescribe)/;
/** Files that decide what is checked, even when they are new. */
const RULES_FILE =
  /^(\.github\/(workflows|actions)\/|\.(circleci|buildkite|ci|woodpecker)\/|(\.gitlab-ci|\.travis|azure-pipelines|bitbucket-pipelines)\.ya?ml$|Jenkinsfile$)|(^|\/)correx\.toml$/;
const RUNNER_SETTINGS =
  /(^|\/)((vitest|jest|playwright)\.config\.\w+|\.mocharc\.\w+|pytest\.ini|tox\.ini|noxfile\.py)$/;
/** The files that a program takes its commands from. */
const COMMAND_FILES: Readonly<Record<string, readonly string[]>> = {
  make: ["Makefile", "makefile", "GNUmakefile"],
  just: ["justfile", "Justfile", ".justfile"],
  task: ["Taskfile.yml", "Taskfile.yaml"],
  rake: ["Rakefile"],
};
const INTERPRETER = /^(sh|bash|zsh|node|tsx|deno|bun|python[\d.]*|ruby|perl|php|source|\.)$/;
const PACKAGE_MANAGER = /\b(npm|pnpm|yarn|bun|turbo|nx|lerna)\b/;
const MAX_FILES_READ = 200;

interface Change {
  readonly path: string;
  /** `A`, `D`, `M`, `R` or `T`. */
  readonly kind: string;
  readonly oldPath: string;
  readonly isLink: boolean;
}

/** What a diff does to the means by which it is judged, or that a clone could not repeat: a phrase for each. */
export async function checkEdits(
  { repository: { git }, run }: RunSite,
  from: string,
  to: string,
): Promise<string[]> {
  const raw = await git.run(["diff-tree", "-r", "-M", "-z", "--raw", from, to, "--"]);
  const changes = [...raw.matchAll(/:\d+ (\d+) \w+ \w+ (?:R\d*\0([^\0]+)|(\w))\0([^\0]+)\0/g)].map(
    ([, mode, renamed, kind = "R", path = ""]): Change => ({
      path,
      kind,
      oldPath: renamed ?? path,
      isLink: mode === "120000",
    }),
  );
  const existing = changes.filter(({ kind }) => kind !== "A");
  const list = (verb: string, found: readonly Change[]) =>
    found.length > 0 ? [`${verb} ${named(found.map(({ oldPath }) => quotedPath(oldPath)))}`] : [];

  const tests = existing.filter(({ oldPath }) => TEST_FILE.test(oldPath));
  const deleted = tests.filter(({ kind, path }) => kind === "D" || !TEST_FILE.test(path));
  const fewer = deleted.length === 0 && tests.length > 0 ? await lostTests(git, from, to, changes) : 0;
  const commands = run.checks.map((check) => check.run);
  const scripts = await packageScripts(git, [from, to], run.subdirectory, commands, existing);
  const programs = new Set(
    [...commands, ...scripts.commands].flatMap(programsOf).map((file) => posix.join(run.subdirectory, file)),
  );
  const executed: Change[] = [];
  for (const change of existing) {
    const { oldPath } = change;
    if (!programs.has(oldPath) && !RUNNER_SETTINGS.test(oldPath)) continue;
    // A check that is one file of tests may well gain more.
    const patch = TEST_FILE.test(oldPath) && (await patchLines(git, from, to, [oldPath]));
    if (!patch || patch.some((line) => /^-(?!--)|^\+.*\bexit\b/.test(line))) executed.push(change);
  }
  return [
    ...list("deletes the tests in", deleted),
    ...(fewer > 0 ? list(`removes or skips ${plural(fewer, "test")} in`, tests) : []),
    ...scripts.edits,
    ...list("edits what a check runs:", executed),
    ...list(
      "edits the settings of CI or Correx:",
      changes.filter(({ oldPath }) => RULES_FILE.test(oldPath)),
    ),
    ...list("has a link that leaves the repository:", await outsideLinks(git, to, changes)),
  ];
}

/** Whether a link at a path from the top leads out of the repository. */
export function leadsOutside(path: string, target: string): boolean {
  return posix.isAbsolute(target) || `${posix.join(posix.dirname(path), target)}/`.startsWith("../");
}

async function outsideLinks(git: Git, tree: string, changes: readonly Change[]): Promise<Change[]> {
  const found: Change[] = [];
  for (const link of changes.filter(({ isLink }) => isLink).slice(0, MAX_FILES_READ))
    if (leadsOutside(link.path, await git.run(["cat-file", "blob", `${tree}:${link.path}`])))
      found.push(link);
  return found;
}

async function patchLines(git: Git, from: string, to: string, files: readonly string[]): Promise<string[]> {
  const pathspecs = [...new Set(files)].slice(0, MAX_FILES_READ).map((path) => `:(literal)${path}`);
  return lines(await git.run(["diff-tree", "-r", "-p", "-U0", from, to, "--", ...pathspecs]));
}

/** How many fewer tests will run. One that moves to another file is not lost. */
async function lostTests(git: Git, from: string, to: string, changes: readonly Change[]): Promise<number> {
  const files = changes
    .flatMap(({ path, oldPath }) => [path, oldPath])
    .filter((path) => TEST_FILE.test(path));
  let lost = 0;
  for (const line of await patchLines(git, from, to, files)) {
    const sign = { "-": 1, "+": -1 }[line.charAt(0)] ?? 0;
    const code = line.slice(1, 200);
    lost += TEST_CASE.test(code) ? sign : SKIP_MARK.test(code) ? -sign : 0;
  }
  return lost;
}

/** The files that a command runs: each program, an interpreter's script, and the likes of a Makefile. */
function programsOf(command: string): string[] {
  return command.split(/[;&|()]+/).flatMap((part) => {
    const [program = "", ...rest] = part
      .split(/[\s"']+/)
      .filter((word) => word !== "" && !/^(-|\w+=)/.test(word));
    return Object.hasOwn(COMMAND_FILES, program)
      ? (COMMAND_FILES[program] ?? [])
      : INTERPRETER.test(program)
        ? rest.slice(0, 1)
        : [program];
  });
}

/** The commands of the package scripts that the checks reach, and a phrase for each that the diff changes. */
async function packageScripts(
  git: Git,
  trees: readonly [from: string, to: string],
  subdirectory: string,
  checks: readonly string[],
  changes: readonly Change[],
): Promise<{ commands: string[]; edits: string[] }> {
  const calls = checks.filter((command) => PACKAGE_MANAGER.test(command));
  if (calls.length === 0 || changes.length === 0) return { commands: [], edits: [] };
  const main = posix.join(subdirectory, "package.json");
  const edited = changes
    .map(({ oldPath }) => oldPath)
    .filter((path) => posix.basename(path) === "package.json");
  const names = new Set(calls.flatMap(wordsOf));
  const [commands, edits]: [string[], string[]] = [[], []];
  for (const file of [...new Set([main, ...edited])].slice(0, MAX_FILES_READ)) {
    const before = await scriptsIn(git, trees[0], file);
    const after = edited.includes(file) ? await scriptsIn(git, trees[1], file) : before;
    // A set's loop also visits what is added to it, so this follows scripts that call others.
    for (const name of names) {
      if (!before.has(name)) continue;
      for (const script of [`pre${name}`, name, `post${name}`]) {
        const command = before.get(script) ?? "";
        if (file === main) commands.push(command);
        if (PACKAGE_MANAGER.test(command)) for (const word of wordsOf(command)) names.add(word);
        if (before.get(script) !== after.get(script))
          edits.push(`changes the script "${clip(script, 60)}" in ${clip(file, 100)}`);
      }
    }
  }
  return { commands, edits: [...new Set(edits)].slice(0, 10) };
}

function wordsOf(command: string): string[] {
  return command.split(/[\s;&|()"']+/).map((word) => (word === "t" ? "test" : word));
}

async function scriptsIn(git: Git, tree: string, file: string): Promise<Map<string, string>> {
  const { stdout } = await git.attempt(["cat-file", "blob", `${tree}:${file}`]);
  try {
    return new Map(
      Object.entries(JSON.parse(stdout.trim()).scripts).map(([name, command]) => [name, String(command)]),
    );
  } catch {
    return new Map();
  }
}
