// Runs before anything is installed, so these scripts are JavaScript, type-checked through JSDoc.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The repository's folder. */
export const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * The version of pnpm that the repository asks for, as `npx` takes it.
 * @type {string}
 */
export const packageManager = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).packageManager;

/**
 * Runs one of the repository's own tools, and returns its exit code.
 * @param {string} program
 * @param {readonly string[]} args
 * @param {import("node:child_process").StdioOptions} stdio
 * @returns {{ status: number, output: string }}
 */
export function runTool(program, args, stdio) {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    cwd: root,
    stdio,
    encoding: "utf8",
    env: {
      ...process.env,
      PATH: [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
      TURBO_TELEMETRY_DISABLED: "1",
    },
  });
  if (error) stop(`Could not start ${program}: ${error.message}`);
  return { status: status ?? 1, output: `${stdout ?? ""}${stderr ?? ""}` };
}

/**
 * Ends the script with a message.
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Ends the script if this Node is too old.
 * @returns {void}
 */
export function requireSupportedNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    stop(`Correx needs Node 20.19 or later, and this is ${process.version}. Install a newer Node.`);
  }
}

/**
 * Whether this Node's own SQLite is safe with many processes, so that no driver has to be downloaded or compiled.
 * @type {boolean}
 */
export const hasOwnSqlite =
  (process.versions.sqlite ?? "0").localeCompare("3.51.3", "en", { numeric: true }) >= 0;

/**
 * Installs the dependencies, unless this lock file is already installed for this version of Node.
 * @returns {void}
 */
export function install() {
  requireSupportedNode();
  // `npm install` leaves this file, and a layout that pnpm cannot use.
  if (existsSync(join(root, "node_modules", ".package-lock.json"))) {
    rmSync(join(root, "node_modules"), { recursive: true });
  }
  const stampFile = join(root, "node_modules", ".correx-installed");
  const lockHash = createHash("sha256")
    .update(readFileSync(join(root, "pnpm-lock.yaml")))
    .digest("hex");
  const abi = `abi-${process.versions.modules}`;
  const stamp = existsSync(stampFile) ? readFileSync(stampFile, "utf8") : "";
  if (stamp === `${lockHash} ${abi}`) return;

  const warning = hasOwnSqlite ? "" : " If SQLite's driver has to compile, this takes a few minutes.";
  console.error(`Installing dependencies.${warning}`);
  /** @param {string[]} args */
  const pnpm = (...args) => {
    if (runTool("npx", ["--yes", packageManager, ...args], ["ignore", 2, 2]).status !== 0) {
      stop("The install failed; the cause is above. Run the same command again once it is mended.");
    }
  };
  // The driver's is the only install script that is allowed to run.
  pnpm(
    "install",
    "--frozen-lockfile",
    "--config.confirmModulesPurge=false",
    `--ignore-scripts=${hasOwnSqlite}`,
  );
  if (!hasSqlite()) pnpm("rebuild", "--recursive");
  // The driver is optional, so pnpm passes over a failed build. Without the stamp, the next command tries again.
  if (hasSqlite()) writeFileSync(stampFile, `${lockHash} ${abi}`);
  else
    console.error(
      "SQLite's driver did not build; the cause is above. Mend it, or use Node 24, which needs none.",
    );
}

/**
 * Whether this Node has SQLite of its own, or can load the driver.
 * @returns {boolean}
 */
function hasSqlite() {
  const open = 'new (require("better-sqlite3"))(":memory:")';
  const cwd = join(root, "packages", "cli");
  return (
    hasOwnSqlite || spawnSync(process.execPath, ["--input-type=commonjs", "-e", open], { cwd }).status === 0
  );
}
