import { listRuns } from "@correx/engine";
import { sessionId } from "@correx/events";
import { openRunQueue } from "@correx/postgres";
import { expect, test } from "vitest";
import { openStore, startScript, useCluster } from "./support/database.js";

const cluster = await useCluster();

test("a killed worker's tasks and child go on at another, which repeats only what was cut short", async () => {
  const url = await cluster.newDatabase();
  const store = await openStore(url);
  const queue = await openRunQueue(url);
  await queue.enqueue(sessionId("order"));
  await queue.close();
  const worker = (stallAt: string) => startScript("parent-process.mjs", url, stallAt);

  const first = worker("b,post");
  await first.says("post");
  first.child.kill("SIGKILL");
  expect(await listRuns(store)).toMatchObject([{ status: "RUNNING", tasks: ["b", "child"] }]);

  expect((await worker("none").child).stdout.split("\n")).toEqual(["b", "child", "post", "COMPLETED"]);
  expect(await listRuns(store, { children: true })).toMatchObject([
    { sessionId: "order", status: "COMPLETED" },
    { sessionId: "order/ship", status: "COMPLETED" },
  ]);
});
