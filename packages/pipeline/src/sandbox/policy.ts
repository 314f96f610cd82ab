import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve } from "node:path";
import type { ProcessSpec } from "@correx/workspace";
import type { SandboxSpec } from "../core/contract/run-spec.js";
import type { Purpose, RunPaths } from "../handlers/pipeline-context.js";
import { AGENT_NEEDS, fillStandIn, namedIn, returnLogin } from "./agent-needs.js";
import type { Access } from "./job.js";

const REGISTRIES = [
  ...["registry.npmjs.org", "registry.yarnpkg.com", "repo.yarnpkg.com", "jsr.io", "npm.jsr.io"],
  ...["pypi.org", "files.pythonhosted.org", "conda.anaconda.org"],
  ...["crates.io", "index.crates.io", "static.crates.io", "proxy.golang.org", "sum.golang.org"],
  ...["rubygems.org", "index.rubygems.org", "repo.packagist.org", "api.nuget.org"],
  ...["repo.maven.apache.org", "repo1.maven.org", "plugins.gradle.org", "plugins-artifacts.gradle.org"],
];
/** Variables that name a registry of the person's choice. */
const REGISTRY_VARIABLES = [
  "npm_config_registry",
  "NPM_CONFIG_REGISTRY",
  "PIP_INDEX_URL",
  "UV_INDEX_URL",
  "GOPROXY",
];

/** What can be read of the home folder. None of these is a place for a login. */
const TOOLCHAINS = [
  ...[
    ".nvm",
    ".fnm",
    ".volta",
    ".asdf",
    ".tool-versions",
    ".pyenv",
    ".rbenv",
    ".rustup",
    ".cargo/bin",
    ".sdkman",
  ],
  ...["mise", "fnm", "uv/python", "uv/tools", "pipx"].map((name) => `.local/share/${name}`),
  ...[".local/bin", ".local/lib", ".config/mise", ".cache/ms-playwright", ".cache/node/corepack"],
  ...[".gitconfig", ".config/git/config", ".config/git/ignore", ".config/git/attributes"],
];
/** Correx pushes and comments from outside, so no setting lets these in. */
const FORGE_TOKEN = /^(GH|GITHUB)_(ENTERPRISE_)?TOKEN$/;
/** What a program in a `bin` folder finds beside that folder. */
const BESIDE_BIN = ["lib", "lib64", "libexec", "include", "ssl", "pyvenv.cfg"];
/** Variables that name a toolchain's folder or file, which can then be read. */
const TOOLCHAIN_VARIABLES = [
  ...[
    "JAVA_HOME",
    "GOROOT",
    "RUSTUP_HOME",
    "NVM_DIR",
    "VOLTA_HOME",
    "PYENV_ROOT",
    "ASDF_DIR",
    "ASDF_DATA_DIR",
  ],
  ...[
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "NODE_EXTRA_CA_CERTS",
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "GIT_CONFIG_GLOBAL",
  ],
];
const PLAIN_VARIABLES = [
  ...[
    "PATH",
    "SHELL",
    "USER",
    "LOGNAME",
    "LANG",
    "LANGUAGE",
    "LC_*",
    "TZ",
    "TERM",
    "NO_COLOR",
    "FORCE_COLOR",
    "CI",
  ],
  ...["NODE_ENV", "NODE_OPTIONS", "GOFLAGS", "RUSTUP_TOOLCHAIN", "GIT_AUTHOR_*", "GIT_COMMITTER_*"],
  "GIT_CONFIG_NOSYSTEM",
];
const OWN_LOOPBACK = "localhost,127.0.0.1,::1";

/** Where a sandbox is, and what the person has added to it. */
export interface SandboxSite {
  readonly settings: SandboxSpec;
  readonly paths: RunPaths;
  /** The person's checkout. */
  readonly repository: string;
  /** The git folder that its worktrees share. */
  readonly gitDir: string;
  /** `CORREX_HOME`. */
  readonly home: string;
  readonly env: NodeJS.ProcessEnv;
}

/** All that one command gets. */
export interface Policy extends Access {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Call it when the command has ended. */
  release(): void;
}

/** Whether a path is a folder or lies in it. */
export function isWithin(path: string, folder: string): boolean {
  return relative(folder, path).split("/")[0] !== "..";
}

/** The person's home folder. */
export function homeOf({ env }: Pick<SandboxSite, "env">): string {
  return env.HOME || homedir();
}

/** Decides what a command may reach, and makes the folders that this takes. */
export function policyFor(site: SandboxSite, purpose: Purpose, spec: ProcessSpec): Policy {
  const { settings, paths, env } = site;
  const home = homeOf(site);
  const top = purpose.top ?? paths.worktree;
  const xdg = ["CONFIG_HOME", "DATA_HOME", "STATE_HOME", "CACHE_HOME", "RUNTIME_DIR"].map(
    (name) => env[`XDG_${name}`],
  );
  const hidden = existing([
    home,
    homedir(),
    site.home,
    site.repository,
    ...xdg,
    env.TMPDIR,
    tmpdir(),
    "/tmp",
    "/var/tmp",
  ]);
  const place = (path: string) => resolve(site.repository, path.replace(/^~(?=\/|$)/, home));
  const [allowRead, allowWrite] = [settings.allowRead.map(place), settings.allowWrite.map(place)];
  const toolchains = TOOLCHAINS.map((name) => join(home, name));
  for (const path of allowWrite) if (!existsSync(path)) mkdirSync(path, { recursive: true });

  // The run has a home folder of its own, so no cache or setting that is written there is ever used outside.
  const ownHome = join(paths.root, "sandbox", "home");
  mkdirSync(ownHome, { recursive: true, mode: 0o700 });
  for (const path of [...allowWrite, ...allowRead, ...toolchains])
    if (path !== home && isWithin(path, home) && existsSync(path))
      linkIn(ownHome, relative(home, path), path);

  // What lies in the worktree may be a link of an agent's making, to anywhere.
  const asked = (purpose.read ?? []).filter(
    (path) => !existing([top]).some((folder) => isWithin(path, folder)),
  );
  const agent = agentPolicy(site, purpose, spec, ownHome);
  const installs = purpose.kind === "agent" || purpose.kind === "setup";
  const names = [
    ...PLAIN_VARIABLES,
    ...TOOLCHAIN_VARIABLES,
    ...settings.env,
    ...agent.names,
    ...(installs ? REGISTRY_VARIABLES : []),
  ];
  const passed = Object.fromEntries(
    Object.entries(env).filter(([name]) => isListed(name, names) && !FORGE_TOKEN.test(name)),
  );
  const urls = [...agent.urls, ...REGISTRY_VARIABLES.flatMap((name) => passed[name]?.split(/[,|]/) ?? [])];
  const programs = existing([
    ...toolchains,
    ...TOOLCHAIN_VARIABLES.map((name) => env[name]),
    ...programFolders(site, purpose, hidden),
  ]);
  return {
    hidden,
    read: [
      ...programs.filter((path) => !hidden.some((folder) => isWithin(folder, path))),
      ...existing([top, site.gitDir, ...allowRead, ...agent.read, ...asked]),
    ],
    write: existing([
      ...(purpose.readOnly ? [] : [top]),
      ownHome,
      ...allowWrite,
      ...agent.write,
      ...(purpose.write ?? []),
    ]),
    // The first says which repository Correx's own git acts on.
    readOnly: existing([join(top, ".git"), site.gitDir]),
    hosts: [
      ...new Set([
        ...settings.allowHosts,
        ...agent.hosts,
        ...(installs ? REGISTRIES : []),
        ...urls.flatMap(hostOf),
      ]),
    ],
    env: {
      ...passed,
      ...agent.env,
      HOME: ownHome,
      CORREX_SLOT: env.CORREX_SLOT,
      // Go's cache is otherwise read-only, and could not be removed with the run.
      GOFLAGS: `${env.GOFLAGS ?? ""} -modcacherw`.trim(),
      GIT_OPTIONAL_LOCKS: "0",
      NODE_USE_ENV_PROXY: "1",
      // The library would keep private addresses from the proxy, which is the only way to them.
      NO_PROXY: OWN_LOOPBACK,
      no_proxy: OWN_LOOPBACK,
      ...spec.env,
    },
    release: agent.release,
  };
}

/** What an agent gets and a check does not: its vendor's hosts and variables, and stand-ins for its folders. */
function agentPolicy(site: SandboxSite, purpose: Purpose, spec: ProcessSpec, ownHome: string) {
  const needs = purpose.agent && AGENT_NEEDS[purpose.agent.driver];
  const read = purpose.kind === "agent" ? [site.paths.inputs] : [];
  const write: string[] = [];
  const env: Record<string, string> = {};
  const logins: [copy: string, real: string][] = [];
  const variables = Object.entries(site.env).filter(([name]) => isListed(name, needs?.env ?? []));
  let settings = variables.map(([name, value]) => `${name}=${value}\n`).join("");
  for (const folder of needs?.folders ?? []) {
    const real = folder.moved(site.env) || join(homeOf(site), folder.path);
    const standIn = join(site.paths.root, "sandbox", "agents", folder.path.replaceAll("/", "-"));
    const { linked, text } = fillStandIn(folder, real, standIn);
    linkIn(ownHome, folder.path, standIn);
    read.push(...linked);
    write.push(standIn);
    settings += text;
    if (folder.variable) env[folder.variable] = standIn;
    if (folder.login) logins.push([join(standIn, folder.login), join(real, folder.login)]);
  }
  const log = spec.env?.[needs?.logVariable ?? ""];
  if (log) {
    mkdirSync(dirname(log), { recursive: true });
    writeFileSync(log, "");
    write.push(log);
  }
  const named = namedIn(settings);
  return {
    ...{ read, write, env },
    hosts: needs?.hosts ?? [],
    urls: named.urls,
    names: [...(needs?.env ?? []), ...named.env],
    release(): void {
      for (const [copy, real] of logins) returnLogin(copy, real);
    },
  };
}

/** The folders of PATH with their libraries, and where the agent's own program is installed. */
function programFolders({ env }: SandboxSite, { agent }: Purpose, hidden: readonly string[]): string[] {
  const path = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const words = agent?.command ?? (agent ? [agent.driver] : []);
  const files = [process.execPath, ...words, ...path.map((folder) => join(folder, words[0] ?? "node"))];
  const folders = [
    ...path,
    ...existing(files).map((file) => (lstatSync(file).isDirectory() ? file : dirname(file))),
  ];
  return [
    ...files,
    ...folders.flatMap((folder) => {
      const packages = /^.*?\/node_modules(?=\/|$)/.exec(folder)?.[0];
      if (packages) return [packages];
      const hasSiblings = basename(folder) === "bin" && !hidden.includes(dirname(folder));
      return [folder, ...(hasSiblings ? BESIDE_BIN.map((name) => join(dirname(folder), name)) : [])];
    }),
  ];
}

/** The absolute paths that exist, both as they are written and with their links resolved. */
function existing(paths: readonly (string | undefined)[]): string[] {
  const found = paths.flatMap((path) =>
    path && path !== "/" && isAbsolute(path) && existsSync(path) ? [resolve(path), realpathSync(path)] : [],
  );
  return [...new Set(found)];
}

/** Puts a link in the run's home folder. Programs write there, so no link on the way to it is followed. */
function linkIn(home: string, path: string, target: string): void {
  let folder = home;
  for (const name of path.split("/").slice(0, -1)) {
    folder = join(folder, name);
    const found = lstatSync(folder, { throwIfNoEntry: false });
    if (!found) mkdirSync(folder);
    else if (!found.isDirectory()) return;
  }
  rmSync(join(home, path), { recursive: true, force: true });
  symlinkSync(target, join(home, path));
}

/** Correx's own variables hold the database's password, and are never passed on. */
function isListed(name: string, patterns: readonly string[]): boolean {
  const matches = (pattern: string) =>
    pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
  return !name.startsWith("CORREX_") && patterns.some(matches);
}

function hostOf(address: string): string[] {
  if (!URL.canParse(address)) return [];
  const { hostname, port, protocol } = new URL(address);
  return hostname ? [`${hostname}:${port || (protocol === "http:" ? 80 : 443)}`] : [];
}
