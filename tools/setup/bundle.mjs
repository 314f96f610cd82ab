import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { hasOwnSqlite, packageManager, requireSupportedNode, root, stop } from "./install.mjs";

const NOT_SOURCE = [".git", ".cache", ".turbo", "node_modules", "dist", "coverage", "tarballs"];
/** Links to programs, types and source maps. They are most of the files, and npm packs each one slowly. */
const NEVER_RUN = /(\/\.bin|\.[cm]?ts|\.map)$/;
/** What the npm that called us was told about its own install. Registry and proxy settings are kept. */
const OUTER_INSTALL =
  /^npm_(package_|lifecycle_|config_(global|location|prefix|local_prefix|omit|include|only|production|save.*)$)/i;

/**
 * Fills the root's `dist` with the command and all that it needs, at the versions in the lock file.
 * It builds in a copy, so a clone's own `node_modules` stay as they are.
 * @returns {void}
 */
export function bundleCommand() {
  requireSupportedNode();
  const copy = mkdtempSync(join(tmpdir(), "correx-build-"));
  process.on("exit", () => rmSync(copy, { recursive: true, force: true }));
  cpSync(root, copy, {
    recursive: true,
    filter: (path) => join(path, "/") === root || !NOT_SOURCE.includes(basename(path)),
  });

  const needed = "--filter=@correx/cli...";
  pnpm(copy, "install", needed, "--filter={.}", "--frozen-lockfile", "--prod=false", "--ignore-scripts");
  pnpm(copy, needed, "run", "build");

  const deployed = join(copy, "deployed");
  pnpm(
    copy,
    ...["--filter=@correx/cli", "deploy", deployed, "--prod", `--ignore-scripts=${hasOwnSqlite}`],
    ...["--config.inject-workspace-packages=true", "--config.node-linker=hoisted"],
  );

  // pnpm's own way to leave the driver out, --no-optional, makes `deploy` reject the lock file.
  const leftOut = hasOwnSqlite ? /\/better-sqlite3$/ : /\/better-sqlite3\/(deps|build\/Release\/obj[^/]*)$/;
  rmSync(join(root, "dist"), { recursive: true, force: true });
  // npm cannot pack links. The hoisted layout needs no symbolic ones, and copying undoes the hard ones.
  cpSync(deployed, join(root, "dist"), {
    recursive: true,
    filter: (path) => !NEVER_RUN.test(path) && !leftOut.test(path),
  });
}

/**
 * @param {string} cwd
 * @param {string[]} args
 * @returns {void}
 */
function pnpm(cwd, ...args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_INSTALL.test(name)));
  const { status } = spawnSync("npx", ["--yes", packageManager, ...args], {
    cwd,
    env,
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) stop("Building correx failed; the cause is above.");
}
