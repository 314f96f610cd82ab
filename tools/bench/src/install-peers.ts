import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { benchFolder } from "./processes.js";

/** A folder of pinned peers: `peers` has the libraries, and `runners` the programs. */
export type PeerFolder = "peers" | "runners";

/** Installs the locked peers, unless they are already there for this Node, and builds their workloads. */
export function installPeers(name: PeerFolder): void {
  const folder = join(benchFolder, name);
  const stampFile = join(folder, "node_modules/.correx-installed");
  const lock = readFileSync(join(folder, "package-lock.json"));
  const stamp = `${createHash("sha256").update(lock).digest("hex")} abi-${process.versions.modules}`;
  const found = existsSync(stampFile) ? readFileSync(stampFile, "utf8") : undefined;
  if (found !== stamp) {
    console.error(`Installing the ${name}. This can take a few minutes.`);
    // Not `npm ci`, which refuses a lock that lacks any other platform's optional build.
    step(folder, "npm", ["install", "--prefix", folder, "--no-save", "--no-audit", "--no-fund"]);
    if (found !== undefined && name === "peers")
      step(folder, "npm", ["rebuild", "--prefix", folder, "better-sqlite3"]);
    writeFileSync(stampFile, stamp);
  }
  if (name === "peers") step(folder, join(benchFolder, "../../node_modules/.bin/tsc"), ["-p", folder]);
}

/** Each peer's name and pinned version. */
export function peerVersions(folder: PeerFolder): string[] {
  const { dependencies } = JSON.parse(readFileSync(join(benchFolder, folder, "package.json"), "utf8"));
  return Object.entries(dependencies)
    .filter(([name]) => name !== "zod")
    .map(([name, version]) => `${name} ${version}`);
}

function step(folder: string, program: string, args: readonly string[]): void {
  // npm may be set to compile against the headers of another Node than the one that is running.
  const prefix = dirname(dirname(process.execPath));
  const headers = existsSync(join(prefix, "include/node/node.h")) ? { npm_config_nodedir: prefix } : {};
  const env = {
    ...process.env,
    ...headers,
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
  };
  const { status, error } = spawnSync(program, args, { cwd: folder, env, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  throw new Error(`${program} failed in ${folder}. Mend the cause above, or pass --no-peers.`, {
    cause: error,
  });
}
