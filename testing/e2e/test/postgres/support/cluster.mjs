import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const DEBIAN_FOLDER = "/usr/lib/postgresql";
const NOBODY = 65534;

function programFolder() {
  if (process.env.POSTGRES_BIN) return process.env.POSTGRES_BIN;
  const versions = existsSync(DEBIAN_FOLDER)
    ? readdirSync(DEBIAN_FOLDER).sort((a, b) => Number(b) - Number(a))
    : [];
  const found = versions
    .map((version) => join(DEBIAN_FOLDER, version, "bin"))
    .find((bin) => existsSync(join(bin, "initdb")));
  if (found) return found;
  throw new Error(
    "Install PostgreSQL (apt-get install postgresql), or set POSTGRES_BIN to the folder of initdb.",
  );
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** A throwaway PostgreSQL on loopback, with its default settings and a password. */
export async function startCluster() {
  const bin = programFolder();
  const folder = mkdtempSync(join(tmpdir(), "correx-postgres-"));
  const password = `secret-${randomUUID()}`;
  writeFileSync(join(folder, "password"), password);
  // The server refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) for (const name of [".", "password"]) chownSync(join(folder, name), NOBODY, NOBODY);
  const options = { ...user, cwd: folder, env: { PGPASSWORD: password } };
  /** @type {(program: string, ...args: string[]) => Promise<unknown>} */
  const run = (program, ...args) => promisify(execFile)(join(bin, program), args, options);
  await run(
    "initdb",
    ..."-D data -U correx --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync".split(" "),
  );

  const port = await freePort();
  const where = ["-h", "127.0.0.1", "-p", String(port)];
  /** @type {import("node:child_process").ChildProcess} */
  let server;
  let databases = 0;

  async function start() {
    server = spawn(join(bin, "postgres"), ["-D", "data", ...where, "-k", ""], {
      ...options,
      stdio: ["ignore", "ignore", "pipe"],
    });
    let log = "";
    server.stderr?.on("data", (piece) => {
      log = (log + piece).slice(-4000);
    });
    while (!log.includes("ready to accept connections")) {
      if (server.exitCode !== null) throw new Error(`PostgreSQL did not start:\n${log}`);
      await sleep(25);
    }
  }

  /**
   * SIGINT is a fast shutdown, and SIGQUIT is as good as a crash.
   * @param {NodeJS.Signals} signal
   */
  async function stop(signal = "SIGINT") {
    if (server.exitCode !== null || server.signalCode !== null) return;
    server.kill(signal);
    await once(server, "exit");
  }

  await start();
  return {
    port,
    password,
    start,
    stop,
    /**
     * Resolves to the URL of a new, empty database.
     * @param {string[]} flags
     */
    async newDatabase(...flags) {
      const name = `test_${++databases}`;
      await run("createdb", ...where, "-U", "correx", ...flags, name);
      return `postgres://correx:${password}@127.0.0.1:${port}/${name}`;
    },
    /**
     * Resolves to all of a database, as SQL that any client can run.
     * @param {string} url
     */
    async dump(url) {
      await run("pg_dump", "--inserts", "--no-owner", "--file", "dump.sql", url);
      // The rest is for psql alone, or for one version of the server.
      return readFileSync(join(folder, "dump.sql"), "utf8").replace(/^(\\\w+ |SET \w+_timeout ).*\n/gm, "");
    },
    async destroy() {
      await stop("SIGQUIT");
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
