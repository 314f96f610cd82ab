import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { usePglite } from "../../../postgres/test/pglite.js";
import { AGENT, checkout } from "../../test/place.js";
import { openRuns } from "../runs/open-runs.js";
import { createRun, prepareRun } from "../runs/start-run.js";
import { work } from "./worker.js";

const database = usePglite();

test("a worker drives a queued run of its repository, and says how it goes", {
  timeout: 400_000,
}, async () => {
  const { root, repo, env, git } = await checkout();
  const remote = join(root, "remote.git");
  for (const line of [`clone -q --bare . ${remote}`, `remote add origin ${remote}`, "fetch -q origin"])
    git(line);
  const runs = await openRuns({ env: { ...env, CORREX_DATABASE_URL: database.url }, cwd: repo }, "");
  onTestFinished(() => runs.store.close());
  await createRun(runs, await prepareRun(runs, { task: "One", id: "job", agent: [AGENT], queue: true }));

  const stop = new AbortController();
  const lines: string[] = [];
  await work(runs, { repo: ["~/remote.git"] }, stop.signal, (line) => {
    lines.push(line);
    if (/^job: (Completed|Paused|Failed)/.test(line)) stop.abort();
  });
  expect(lines).toEqual(expect.arrayContaining(["job: Taken.", "job: Completed."]));
  expect(git(`-C ${remote} log -1 --format=%s correx/job`)).toBe("One");
});
