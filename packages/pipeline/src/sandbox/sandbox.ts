import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { type Processes, type ProcessSpec, plainText, type RunningProcess } from "@correx/workspace";
import { BARE_SANDBOX } from "../core/contract/run-spec.js";
import { clip } from "../core/text.js";
import { PipelineError } from "../errors.js";
import { listIfThere, remove } from "../git/disk.js";
import type { Confine, Purpose } from "../handlers/pipeline-context.js";
import { AGENT_NEEDS } from "./agent-needs.js";
import { type Access, INNER, type Job, type Report, temporaryFolder } from "./job.js";
import { homeOf, isWithin, type Policy, policyFor, type SandboxSite } from "./policy.js";

const POLL_MS = 500;
const MAX_REFUSALS = 20;
const TRIAL_TIMEOUT_MS = 60_000;
/** The path of a socket may have about 100 characters. */
const MAX_TMPDIR_CHARS = 40;
/** The launcher itself reaches the network through the person's proxy, if they have one. */
const LAUNCHER_VARIABLE = /^(HOME|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS)$/i;
const NOT_FOUND = /No such file|not found|ENOENT|Cannot find|cannot open/i;

const INSTALL =
  "On Debian or Ubuntu, install its programs with: sudo apt-get install bubblewrap socat ripgrep\n" +
  "It also needs user namespaces, which Ubuntu 24.04 and some containers forbid: see docs/sandbox.md.";

/**
 * Opens a sandbox on a worktree, and clears up after an earlier owner's commands, whose refusals may be untold.
 * `tell` gets a sentence for each thing that is refused, once.
 */
export async function openSandbox(
  bare: Processes,
  site: SandboxSite,
  tell: (refusal: string) => Promise<void> | void,
): Promise<Confine> {
  const jobs = join(site.paths.root, "sandbox", "jobs");
  const base = site.env.TMPDIR && site.env.TMPDIR.length <= MAX_TMPDIR_CHARS ? site.env.TMPDIR : "/tmp";
  const clear = async (name: string): Promise<void> => {
    await remove(join(base, name)).catch(() => {});
    await remove(join(jobs, name));
  };
  const told = new Set<string>();
  const reportsOf = (name: string): Report[] =>
    readFileSync(join(jobs, name, "reports"), "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const pass = async (name: string, more: readonly Report[] = []): Promise<void> => {
    const job: Job = JSON.parse(readFileSync(join(jobs, name, "job"), "utf8"));
    for (const report of [...reportsOf(name), ...more]) {
      const sentence = describe(site, job, report);
      if (!sentence || told.has(sentence) || told.size >= MAX_REFUSALS) continue;
      told.add(sentence);
      await tell(sentence);
    }
  };
  for (const name of await listIfThere(jobs)) {
    // A job that was only half written never ran.
    await pass(name).catch(() => {});
    await clear(name);
  }

  const start = (purpose: Purpose, spec: ProcessSpec): RunningProcess => {
    const name = `correx-${randomBytes(6).toString("hex")}`;
    const policy = policyFor(site, purpose, spec);
    const reportFile = join(jobs, name, "reports");
    const running = bare.start(
      launch(site, spec, policy, { purpose: purpose.kind, folder: join(base, name), reportFile }),
    );
    const timer = setInterval(() => pass(name).catch(() => {}), POLL_MS);
    const result = running.result.then(async (ended) => {
      clearInterval(timer);
      try {
        policy.release();
        await pass(name, ended.exitCode === 0 ? [] : hiddenFilesIn(ended.output, policy));
        const failure = reportsOf(name).find(({ kind }) => kind === "failure");
        await clear(name);
        if (!failure || ended.ending !== "exited") return ended;
        const stderr = `The sandbox could not start: ${failure.target || plainText(ended.stderr).trim()}`;
        return { ...ended, ending: "not-started" as const, exitCode: null, stderr, output: stderr };
      } catch {
        // A result never rejects. The next owner clears what is left.
        return ended;
      }
    });
    return { ...running, result };
  };
  return (purpose) => ({ start: (spec) => start(purpose, spec) });
}

/** Writes the job for a command, and returns the launcher's command in its place. */
function launch(
  site: SandboxSite,
  spec: ProcessSpec,
  { env, release: _release, ...access }: Policy,
  given: Pick<Job, "purpose" | "folder" | "reportFile">,
): ProcessSpec {
  const command = "shell" in spec.command ? ["/bin/sh", "-c", spec.command.shell] : spec.command;
  const cwd = dirname(given.reportFile);
  mkdirSync(cwd, { recursive: true, mode: 0o700 });
  writeFileSync(given.reportFile, "");
  writeFileSync(
    join(cwd, "job"),
    JSON.stringify({ ...access, ...given, command, cwd: spec.cwd } satisfies Job),
  );
  const inner = Object.entries({ ...env, TMPDIR: temporaryFolder(given.folder) }).filter(([name]) =>
    /^[a-z_]\w*$/i.test(name),
  );
  const withheld = Object.keys(site.env).filter(
    (name) => !LAUNCHER_VARIABLE.test(name) && !name.startsWith("CORREX_PROCESS_"),
  );
  // The command bundles this file, so the launcher is found through the package.
  const launcher = join(createRequire(import.meta.url).resolve("@correx/pipeline"), "../sandbox/launcher.js");
  return {
    ...spec,
    command: [process.execPath, launcher, join(cwd, "job")],
    cwd,
    keepsServices: false,
    env: {
      ...Object.fromEntries(withheld.map((name) => [name, undefined])),
      ...Object.fromEntries(inner.map(([name, value]) => [INNER + name, value])),
      PATH: site.env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter),
    },
  };
}

function isHidden(path: string, { hidden, read, write }: Access): boolean {
  const covers = (folder: string) => isWithin(path, folder);
  return hidden.some(covers) && ![...read, ...write].some(covers);
}

/** Linux does not tell of reading a hidden file, which is simply not there. A failed command often names it. */
function hiddenFilesIn(output: string, access: Access): Report[] {
  const complaints = plainText(output.slice(-20_000))
    .split("\n")
    .filter((line) => NOT_FOUND.test(line));
  return complaints
    .flatMap((line) => line.match(/\/[^\s'"`:,()]+/g) ?? [])
    .filter((path) => isHidden(path, access) && existsSync(path))
    .map((target) => ({ kind: "read", target }));
}

/** A refusal in words, with the setting that would allow it. Null for what is not worth a person's time. */
function describe(site: SandboxSite, job: Job, { kind, target }: Report): string | null {
  const who = { agent: "an agent", check: "a check", setup: "set-up", hook: "a hook" }[job.purpose];
  const refused = (what: string, advice: string) =>
    `The sandbox kept ${who} from ${clip(plainText(what), 300)}. ${advice}`;
  const allow = (key: string, value: string) =>
    `To allow it, add ${JSON.stringify(clip(value, 300))} to ${key} under [sandbox].`;
  // opencode tries to note its project's id there at every start, and does without.
  if (kind === "failure" || target === join(site.gitDir, "opencode")) return null;
  if (kind === "host") return refused(`reaching ${target}`, allow("allow_hosts", target));
  if (isWithin(target, site.gitDir) || job.readOnly.includes(target))
    return refused("changing the repository's .git", "No setting allows that: Correx makes the commits.");
  if (isWithin(target, site.home) || /^\/(dev|proc|sys)\//.test(target)) return null;
  const home = homeOf(site);
  const short = (path: string) => (isWithin(path, home) ? `~${path.slice(home.length)}` : path);
  if (kind === "read") return refused(`reading ${short(target)}`, allow("allow_read", short(target)));
  // Linux has an empty stand-in for a hidden folder, and that is the place for temporary files.
  const personal = isWithin(target, home) || isWithin(target, site.repository);
  if (isHidden(target, job) && !personal) return null;
  const folder = short(dirname(target));
  const agents = Object.values(AGENT_NEEDS).flatMap(({ folders }) =>
    folders.map(({ path }) => join(home, path)),
  );
  if (folder === "~" || isWithin(target, site.repository) || agents.some((each) => isWithin(target, each)))
    return refused(
      `writing ${short(target)}`,
      "allow_write could open it, but what is written there may run outside.",
    );
  return refused(`writing in ${folder}`, allow("allow_write", folder));
}

/** Runs a command in a sandbox. Throws, with what to install, if that cannot be done on this machine. */
export async function runTrial(bare: Processes, env: NodeJS.ProcessEnv): Promise<void> {
  const root = await mkdtemp(join(env.TMPDIR || tmpdir(), "correx-trial-"));
  try {
    const paths = { root, worktree: root, cwd: root, transcripts: root, inputs: root };
    const site = {
      settings: BARE_SANDBOX,
      paths,
      repository: root,
      gitDir: join(root, ".git"),
      home: root,
      env,
    };
    const confine = await openSandbox(bare, site, () => {});
    const trial = { command: { shell: "exit 0" }, cwd: root, timeoutMs: TRIAL_TIMEOUT_MS };
    const { ending, exitCode, stderr } = await confine({ kind: "check" }).start(trial).result;
    if (exitCode === 0) return;
    const cause =
      ending === "not-started" ? stderr : `The sandbox could not start: ${stderr.trim() || ending}`;
    throw new PipelineError("refused", `${clip(cause, 1_000)}\n${INSTALL}`);
  } finally {
    await remove(root);
  }
}
