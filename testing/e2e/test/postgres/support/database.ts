import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { openPostgresEventStore, type PostgresEventStoreOptions } from "@correx/postgres";
import { execa } from "execa";
import pg from "pg";
import { afterAll, onTestFinished } from "vitest";
import { until } from "../../support/until.js";
import { startCluster } from "./cluster.mjs";

/** A cluster that lasts as long as the test file. */
export async function useCluster() {
  const cluster = await startCluster();
  afterAll(() => cluster.destroy());
  return cluster;
}

/** A store that is closed when the test ends. */
export async function openStore(url: string, options?: PostgresEventStoreOptions) {
  const store = await openPostgresEventStore(url, options);
  onTestFinished(() => store.close());
  return store;
}

/** Starts one of the scripts in this folder, and kills it when the test ends. */
export function startScript(name: string, ...args: string[]) {
  const child = execa(process.execPath, [join(import.meta.dirname, name), ...args], { reject: false });
  onTestFinished(() => void child.kill("SIGKILL"));
  let printed = "";
  child.stdout.on("data", (piece) => (printed += piece));
  return {
    child,
    says: (word: string) => until(() => printed.includes(word), `a process says ${word}`),
    go: () => child.stdin.write("\n"),
  };
}

/** Runs SQL on a connection of its own. */
export async function sql(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** A network between a client and the test's own database, which can fail in silence. */
export async function network(url: string) {
  const target = new URL(url);
  const sockets = new Set<Socket>();
  let cut = false;
  let loseReplyTo: string | undefined;
  let repliesLost = 0;
  const server = createServer((client) => {
    const database = connect(Number(target.port), target.hostname);
    let deaf = false;
    client.on("data", (bytes) => {
      if (loseReplyTo !== undefined && bytes.includes(loseReplyTo)) [deaf, loseReplyTo] = [true, undefined];
      if (!cut) database.write(bytes);
    });
    database.on("data", (bytes) => {
      if (!cut && !deaf) client.write(bytes);
      // "Ready for query" comes after the commit.
      if (!deaf || !bytes.includes("Z\0\0\0\x05")) return;
      repliesLost++;
      client.destroy();
    });
    for (const [one, other] of [
      [client, database],
      [database, client],
    ]) {
      sockets.add(one);
      one.on("error", () => {}).on("close", () => cut || other.destroy());
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const dropConnections = () => {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };
  onTestFinished(() => {
    server.close();
    dropConnections();
  });
  return {
    url: url.replace(`:${target.port}/`, `:${(server.address() as AddressInfo).port}/`),
    /** Nothing gets through, and neither end is told. */
    cut() {
      cut = true;
    },
    mend() {
      cut = false;
      dropConnections();
    },
    /** The next query with this text is carried out, and its connection breaks before the reply. */
    loseReplyTo(text: string) {
      loseReplyTo = text;
    },
    repliesLost: () => repliesLost,
  };
}
