import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { z } from "zod";

/** How a repository is set up and checked, as far as its files tell. */
export interface Project {
  /** Such as `pnpm` and `Cargo`. */
  readonly kinds: readonly string[];
  readonly setup: readonly string[];
  readonly checks: readonly string[];
}

/** One language's part of a project. `wrap` makes a command find that language's installed programs. */
interface Toolchain extends Project {
  wrap?(command: string): string;
}

interface Files {
  has(name: string): boolean;
  /** Empty if it cannot be read. */
  text(name: string): string;
}

const manifestSchema = z.object({
  packageManager: z.string().optional(),
  scripts: z.record(z.string(), z.unknown()).default({}),
  dependencies: z.unknown().optional(),
  devDependencies: z.unknown().optional(),
  workspaces: z.unknown().optional(),
});

const lists = z.record(z.string(), z.unknown()).default({});
const pyprojectSchema = z.object({
  project: z.object({ dependencies: z.unknown().optional(), "optional-dependencies": lists }).prefault({}),
  "dependency-groups": lists,
  tool: z.object({ uv: lists }).prefault({}),
});

const RUNS_SCRIPTS = /\b(?:npm|pnpm|yarn|bun|run-[sp]|concurrently|node --run)\b/;
const LOCK_FILES = { "bun.lock": "bun", "bun.lockb": "bun", "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn" };

/** Looks at the top folder of a checkout. It runs nothing. */
export function detectProject(top: string): Project {
  const files: Files = {
    has: (name) => existsSync(join(top, name)),
    text: (name) => textOf(join(top, name)),
  };
  const found = [node, cargo, go, python, jvm].flatMap((detect): Toolchain | [] => detect(files) ?? []);
  const all = (field: keyof Project): string[] => found.flatMap((project) => project[field]);
  const project = { kinds: all("kinds"), setup: all("setup"), checks: all("checks") };
  const recipe = makeTestRecipe(files);
  if (recipe === undefined) return project;
  // `make test` is the project's own word on how to test it. Other checks stay, unless it runs them too.
  const others = project.checks.filter((check) => {
    const name = /\b(?:lint|typecheck|vet)\b/.exec(check)?.[0];
    return name !== undefined && !mentions(recipe, name);
  });
  const test = found.reduce((command, { wrap }) => wrap?.(command) ?? command, "make test");
  return { ...project, kinds: [...project.kinds, "Make"], checks: [...others, test] };
}

/** The rules that `make test` runs, as text. Undefined if there is no such target. */
function makeTestRecipe({ text }: Files): string | undefined {
  const makefile = text("GNUmakefile") || text("makefile") || text("Makefile");
  const rules = new Map<string, string>();
  for (const [, targets = "", rule] of makefile.matchAll(/^([\w./ -]+):(?!:*=)(.*(?:\r?\n\t.*)*)/gm)) {
    for (const target of targets.trim().split(/ +/)) rules.set(target, `${rules.get(target) ?? ""} ${rule}`);
  }
  if (!rules.has("test")) return undefined;
  const reached = reach("test", (target) => rules.get(target)?.split(/\s+/) ?? []);
  return reached.join(" ");
}

/** A name, and all that can be reached from it. */
function reach(start: string, next: (name: string) => string[]): string[] {
  const reached = new Set([start]);
  for (const name of reached) for (const other of next(name)) reached.add(other);
  return [...reached];
}

function mentions(command: string, word: string): boolean {
  return command.split(/[\s"';&|]+/).includes(word);
}

function node(files: Files): Project | undefined {
  if (!files.has("package.json")) return undefined;
  const { packageManager = "", scripts, ...needs } = manifestOf(files.text("package.json"));
  const byLock = Object.entries(LOCK_FILES).find(([name]) => files.has(name))?.[1] ?? "npm";
  const manager = /^(npm|pnpm|yarn|bun)@/.exec(packageManager)?.[1] ?? byLock;
  const isBerry = manager === "yarn" && (files.has(".yarnrc.yml") || /^yarn@(?!1\.)/.test(packageManager));
  // `npm init` writes a test script that only fails.
  const has = (name: string): boolean =>
    typeof scripts[name] === "string" && !scripts[name].includes("no test specified");
  // A script runs its hooks, except in Yarn 2 and later, and the scripts that it names or repeats word for word.
  const runBy = (name: string): string[] => {
    const commands = String(scripts[name])
      .split("&&")
      .map((command) => command.trim());
    const isHook = (other: string) => !isBerry && (other === `pre${name}` || other === `post${name}`);
    const isRun = (other: string) =>
      commands.some(
        (command) => command === scripts[other] || (RUNS_SCRIPTS.test(command) && mentions(command, other)),
      );
    return Object.keys(scripts).filter((other) => isHook(other) || isRun(other));
  };
  const wanted = new Set(["lint", "typecheck", "test"].filter(has));
  for (const name of wanted) {
    if ([...wanted].some((other) => other !== name && reach(other, runBy).includes(name)))
      wanted.delete(name);
  }
  // `bun test` is Bun's own runner, and not the script.
  const checks = [...wanted].map(
    (name) => `${manager} ${name === "test" && manager !== "bun" ? "" : "run "}${name}`,
  );
  const needsInstall = Object.keys(needs).length > 0 || files.has("pnpm-workspace.yaml");
  return {
    kinds: [manager],
    setup: needsInstall ? [installCommand(manager, isBerry, files)] : [],
    checks,
  };
}

/** An install that writes no lock file, which would otherwise show among the run's changes. */
function installCommand(manager: string, isBerry: boolean, { has }: Files): string {
  if (manager === "bun")
    return `bun install ${has("bun.lock") || has("bun.lockb") ? "--frozen-lockfile" : "--no-save"}`;
  if (manager === "pnpm")
    return `pnpm install ${has("pnpm-lock.yaml") ? "--frozen-lockfile" : "--no-lockfile"}`;
  if (manager === "npm")
    return has("package-lock.json") || has("npm-shrinkwrap.json")
      ? "npm ci"
      : "npm install --no-package-lock";
  if (isBerry) return "yarn install --immutable";
  return `yarn install ${has("yarn.lock") ? "--frozen-lockfile" : "--no-lockfile"}`;
}

function cargo({ has, text }: Files): Project | undefined {
  if (!has("Cargo.toml")) return undefined;
  const test = /^\[workspace\]/m.test(text("Cargo.toml")) ? "cargo test --workspace" : "cargo test";
  return { kinds: ["Cargo"], setup: has("Cargo.lock") ? ["cargo fetch --locked"] : [], checks: [test] };
}

function go({ has }: Files): Project | undefined {
  return has("go.mod")
    ? { kinds: ["Go"], setup: ["go mod download"], checks: ["go vet ./...", "go test ./..."] }
    : undefined;
}

function jvm({ has }: Files): Project | undefined {
  const project = (kind: string, check: string): Project => ({ kinds: [kind], setup: [], checks: [check] });
  // A daemon would be ended with the check that started it.
  if (["build.gradle", "settings.gradle"].some((name) => has(name) || has(`${name}.kts`)))
    return project("Gradle", `${has("gradlew") ? "./gradlew" : "gradle"} --no-daemon check`);
  return has("pom.xml")
    ? project("Maven", `${has("mvnw") ? "./mvnw" : "mvn"} --batch-mode verify`)
    : undefined;
}

function python({ has, text }: Files): Toolchain | undefined {
  const requirements = ["requirements.txt", "requirements-dev.txt"].filter(has);
  const isPackage = has("pyproject.toml") || has("setup.py");
  if (!isPackage && requirements.length === 0) return undefined;
  const declared = ["pyproject.toml", "setup.py", "setup.cfg", ...requirements].map(text).join("\n");
  const usesPytest = declared.includes("pytest") || has("pytest.ini") || has("conftest.py");
  // Without its plug-in, pytest does not set Django up.
  const django = has("manage.py") && !/pytest[-_]django/.test(declared) && "python manage.py test";
  const { extra, group, required } = whereIsPytest(text("pyproject.toml"));
  const project = (setup: string[], check: string, wrap: Toolchain["wrap"]): Toolchain => ({
    kinds: ["Python"],
    setup,
    checks: [check],
    wrap,
  });
  if (has("uv.lock")) {
    const part = extra ? ` --extra ${extra}` : group ? ` --group ${group}` : "";
    const isLocked = required || part !== "";
    const run = (command: string) => `uv run${part} ${command}`;
    return project(
      [`uv sync --locked${part}`],
      run(django || `${isLocked ? "" : "--with pytest "}pytest`),
      run,
    );
  }
  if (has("poetry.lock")) {
    const run = (command: string) => `poetry run ${command}`;
    const install = `poetry install${extra ? ` --extras ${extra}` : ""}`;
    return project([install], run(django || (usesPytest ? "pytest" : "python -m unittest")), run);
  }
  // A Django site is run from its folder, and with several apps there it often cannot be built as a package.
  const own = isPackage && !(django && requirements.length > 0) ? [extra ? `-e '.[${extra}]'` : "-e ."] : [];
  // pytest also runs unittest's tests, and unlike unittest it finds those in a plain tests folder.
  const packages = [...requirements.map((name) => `-r ${name}`), ...own, ...(django ? [] : ["pytest"])];
  return project(
    ["python3 -m venv .venv", `.venv/bin/pip install ${packages.join(" ")}`],
    `.venv/bin/${django || "python -m pytest"}`,
    (command) => `. .venv/bin/activate && ${command}`,
  );
}

/** The extra or group that has to be asked for to get pytest, or `required` if it comes by itself. */
function whereIsPytest(pyproject: string): { extra?: string; group?: string; required?: true } {
  const hasPytest = (list: unknown) => /"pytest/.test(JSON.stringify(list) ?? "");
  const nameIn = (named: object) =>
    Object.entries(named).find(([name, list]) => /^\w[\w.-]*$/.test(name) && hasPytest(list))?.[0];
  try {
    const { project, "dependency-groups": groups, tool } = pyprojectSchema.parse(parseToml(pyproject));
    if (hasPytest([project.dependencies, groups.dev, tool.uv["dev-dependencies"]])) return { required: true };
    return { extra: nameIn(project["optional-dependencies"]), group: nameIn(groups) };
  } catch {
    return {};
  }
}

function manifestOf(text: string): z.infer<typeof manifestSchema> {
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch {
    return { scripts: {} };
  }
}

function textOf(path: string): string {
  try {
    return readFileSync(path, "utf8").replace(/^\ufeff/, "");
  } catch {
    return "";
  }
}
