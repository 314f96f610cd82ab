import { join } from "node:path";
import { listRuns } from "@correx/engine";
import { sessionId } from "@correx/events";
import { openRunQueue } from "@correx/postgres";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { until } from "../support/until.js";
import { openStore, useCluster } from "./support/database.js";

const cluster = await useCluster();

test("a killed worker's tasks and child go on at another, which repeats only what was cut short", async () => {
  const url = await cluster.newDatabase();
  const store = await openStore(url);
  const queue = await openRunQueue(url);
  await queue.enqueue(sessionId("order"));
  await queue.close();
  function worker(stallAt: string) {
    const script = join(import.meta.dirname, "support/parent-process.mjs");
    const child = execa(process.execPath, [script, url, stallAt], { reject: false });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
  }

  const first = worker("b,post");
  let printed = "";
  first.stdout.on("data", (piece) => (printed += piece));
  await until(() => printed.includes("post"), "the child reaches its second step");
  first.kill("SIGKILL");
  expect(await listRuns(store)).toMatchObject([{ status: "RUNNING", tasks: ["b", "child"] }]);

  expect((await worker("none")).stdout.split("\n")).toEqual(["b", "child", "post", "COMPLETED"]);
  expect(await listRuns(store, { children: true })).toMatchObject([
    { sessionId: "order", status: "COMPLETED" },
    { sessionId: "order/ship", status: "COMPLETED" },
  ]);
});
