import { availableParallelism, cpus, totalmem, type } from "node:os";
import { parseArgs } from "node:util";
import type { SqliteDriver } from "@correx/events/sqlite";
import { defaultDriver, firstValue, openBare } from "./bare-sqlite.js";
import { installPeers, peerVersions } from "./install-peers.js";
import { measure } from "./measure.js";
import { type Result, resultOf, rounded, table } from "./results.js";
import type { Suite } from "./suite.js";
import { SUITES } from "./suites/index.js";

const USAGE = `Usage: npm run bench -- [SUITE...] [--rounds N] [--no-peers] [--tiny]

Suites, all but sandbox by default: ${Object.keys(SUITES).join(", ")}
"parallel" runs all of its parts.

  --rounds N   Run each contender N times
  --no-peers   Do not install or run LangGraph, Mastra and ralph-tui
  --tiny       Run Correx's workloads once at a token size, and judge no timing

Prints a Markdown table, and exits with 1 if a target is missed.`;

const { names, rounds, tiny, withPeers } = readCommandLine();
const suites = Object.entries(SUITES).filter(([name, { onRequest }]) =>
  names.length === 0 ? !onRequest : names.some((typed) => chooses(typed, name)),
);
const peers = withPeers ? suites.flatMap(([, suite]) => Object.values(suite.peers ?? {})) : [];
const peerFolders = [...new Set(peers.map(({ folder = "peers" }) => folder))];
peerFolders.forEach(installPeers);

const driver = await defaultDriver();
const results: Result[] = [];
for (const [name, suite] of suites) {
  const samples = await measure(suite, {
    tiny,
    driver,
    rounds: rounds ?? (tiny ? 1 : suite.rounds),
    leaveOut: peersLeftOut(suite),
    onSample(contender, figures) {
      const shown = Object.entries(figures).map(([figure, value]) => `${figure} ${rounded(value)}`);
      console.error(`${name}: ${contender}: ${shown.join(", ")}`);
    },
  });
  results.push(...suite.rows.map((row) => resultOf(row, samples)));
}

if (tiny) {
  console.log("Every workload ran, and did its work.");
} else {
  console.log(`${table(results)}\n\n${await describeMachine(driver)}`);
  if (peers.length > 0) console.log(`Peers: ${peerFolders.flatMap(peerVersions).join(", ")}.`);
  if (results.some(({ met }) => met === false)) process.exitCode = 1;
}

function readCommandLine(): { names: string[]; rounds?: number; tiny: boolean; withPeers: boolean } {
  const flag = { type: "boolean", default: false } as const;
  try {
    const { values, positionals: names } = parseArgs({
      options: { rounds: { type: "string" }, "no-peers": flag, tiny: flag, help: flag },
      allowPositionals: true,
    });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    const unknown = names.find((typed) => !Object.keys(SUITES).some((name) => chooses(typed, name)));
    if (unknown !== undefined) throw new Error(`There is no suite "${unknown}".`);
    if (!/^[1-9]\d*$/.test(values.rounds ?? "1")) throw new Error("--rounds takes a whole number from 1.");
    const rounds = values.rounds === undefined ? undefined : Number(values.rounds);
    return { names, rounds, tiny: values.tiny, withPeers: !values.tiny && !values["no-peers"] };
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`);
    process.exit(2);
  }
}

function chooses(typed: string, name: string): boolean {
  return name === typed || name.startsWith(`${typed}/`);
}

function peersLeftOut({ peers = {} }: Suite): string[] {
  if (!withPeers) return Object.keys(peers);
  const tooNew = Object.entries(peers).filter(
    ([, { node }]) => Number.parseFloat(process.versions.node) < node,
  );
  for (const [name, { node }] of tooNew)
    console.error(`${name} is left out: it needs Node ${node} or later.`);
  return tooNew.map(([name]) => name);
}

async function describeMachine(driver: SqliteDriver): Promise<string> {
  const database = await openBare(driver, ":memory:");
  const sqlite = firstValue(database, "SELECT sqlite_version()");
  database.close();
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${hardware}, ${type()}. Node ${process.versions.node}, SQLite ${sqlite} through ${driver}.`;
}
