// A program that runs one command in the sandbox. It is a process of its own because the library's settings are
// global to a process. Its argument is the file of a `Job`. The build bundles the library into it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import { INNER, type Job, type Report, temporaryFolder } from "./job.js";

const MAX_REPORTS = 200;
const LOOPBACK = /^(localhost|127\.0\.0\.1):(\d+)$/;

const job: Job = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8"));
const own = join(job.folder, "run");
const writable = dirname(temporaryFolder(job.folder));
const started = join(writable, "started");
const reported = new Set<string>();

function report(entry: Report): void {
  const line = `${JSON.stringify(entry)}\n`;
  if (!reported.has(line) && reported.size < MAX_REPORTS) appendFileSync(job.reportFile, line);
  reported.add(line);
}

function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** On Linux the sandbox has a loopback of its own, so each allowed port of the machine's is relayed to the proxy. */
function relays(): string[] {
  if (process.platform !== "linux") return [];
  const proxy = `proxyport=3128,proxyauth=srt:${SandboxManager.getProxyAuthToken()}`;
  const hosts = new Map(
    job.hosts.flatMap((entry) => {
      const [, host, port] = LOOPBACK.exec(entry) ?? [];
      return host ? [[Number(port), host] as const] : [];
    }),
  );
  return [...hosts].flatMap(([port, host]) => [
    `socat TCP4-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr,backlog=512 PROXY:127.0.0.1:${host}:${port},${proxy} </dev/null >/dev/null 2>&1 &`,
    `until grep -qi ':${port.toString(16).padStart(4, "0")} 0*:0000 0A' /proc/net/tcp || ! kill -0 $! 2>/dev/null; do sleep 0.01; done`,
  ]);
}

/** What runs inside. Only here do the command's variables take effect: its PATH may lead into the worktree. */
function script(): string {
  const names = Object.keys(process.env).filter((name) => name.startsWith(INNER));
  return [
    ...relays(),
    `cd ${quote(job.cwd)} && : >${quote(started)} || exit 1`,
    ...names.map((name) => `export ${name.slice(INNER.length)}="$${name}"; unset ${name}`),
    `exec ${job.command.map(quote).join(" ")}`,
  ].join("\n");
}

async function confine(): Promise<string> {
  const literal = (paths: readonly string[]) => paths.map((path) => ({ path, literal: true as const }));
  const helpers = join(import.meta.dirname, "vendor");
  const { errors, warnings } = SandboxManager.checkDependencies();
  // A warning means that it would confine less.
  if (errors.length + warnings.length > 0) throw new Error([...errors, ...warnings].join(", "));
  await SandboxManager.initialize(
    {
      network: { allowedDomains: [...job.hosts], deniedDomains: [], allowLocalBinding: true },
      filesystem: {
        denyRead: literal(job.hidden),
        allowRead: literal([...job.read, own, helpers]),
        allowWrite: literal([...job.write, writable]),
        // The library opens /tmp/claude to every sandbox.
        denyWrite: literal([...job.readOnly, "/tmp/claude"].filter((path) => existsSync(path))),
      },
      allowPty: true,
    },
    async ({ host, port }) => {
      report({ kind: "host", target: port === 443 || port === 80 ? host : `${host}:${port}` });
      return false;
    },
    true,
  );
  SandboxManager.getSandboxViolationStore().subscribe((violations) => {
    const [, call = "", path] = /deny\S* (\S+) (\/.*)/.exec(violations.at(-1)?.line ?? "") ?? [];
    // Programs make a folder to check for it, and git touches each object that it borrows.
    if (path && !(/^(mkdir|utime|futime)/.test(call) && existsSync(path)))
      report({ kind: call.includes("read") ? "read" : "write", target: path });
  });
  writeFileSync(join(own, "command"), script());
  return SandboxManager.wrapWithSandbox(`exec /bin/sh ${quote(join(own, "command"))}`);
}

try {
  // This fails if somebody else has made the folder first.
  mkdirSync(job.folder, { mode: 0o700 });
  process.on("exit", () => rmSync(job.folder, { recursive: true, force: true }));
  for (const folder of [own, temporaryFolder(job.folder)]) mkdirSync(folder, { recursive: true });
  // The library leaves files in its working folder, and sockets in the temporary one.
  process.chdir(own);
  process.env.TMPDIR = own;
  const child = spawn("/bin/sh", ["-c", `exec ${await confine()}`], { stdio: "inherit" });
  process.on("SIGTERM", () => child.kill());
  const [code, signal] = await once(child, "exit");
  if (!existsSync(started) && !signal) report({ kind: "failure", target: "" });
  process.exitCode = code ?? 143;
  await SandboxManager.reset();
} catch (error) {
  report({ kind: "failure", target: error instanceof Error ? error.message : String(error) });
  process.exitCode = 1;
}
process.exit();
