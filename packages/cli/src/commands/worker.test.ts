import { existsSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { usePglite } from "../../../postgres/test/pglite.js";
import { AGENT, desk, refusal } from "../../test/desk.js";

const database = usePglite();

test("a run is queued, stops with a question at a worker, is resumed, and lands", {
  timeout: 400_000,
}, async () => {
  const { correx, run, start, git, write, root, env } = await desk();
  Object.assign(env, { CORREX_DATABASE_URL: database.url, CORREX_ACTOR: "ada" });
  const remote = join(root, "remote.git");
  git(`clone -q --bare . ${remote}`);
  git(`remote add origin ${remote}`);
  git("fetch -q origin");
  await write("correx.toml", `notify = 'echo "$CORREX_EVENT $CORREX_DATABASE_URL." >> "$HOME/notices"'`);

  expect(await run("one", "Ask", "--queue", "--parallel", "2")).toMatchObject({
    code: 0,
    out: expect.stringContaining("Queued one"),
  });
  expect((await correx("list", "--here")).out).toMatch(/BY +HOST.*\none +queued .* ada +- /);
  expect((await correx("steer", "Be brief")).out).not.toContain("correx resume");
  const worker = start(["worker", "--repo", remote], { env: { CORREX_HOME: join(root, "worker") } });
  await worker.shows("one: [1] Blocked");
  await worker.shows("one: Paused.");
  expect((await correx("status")).out).toMatch(new RegExp(`paused.*Host +${hostname()}`, "s"));
  await correx("pause");
  expect((await correx("resume", "--answer", "Turquoise", "--agent", AGENT)).out).toContain("Queued one");
  await worker.shows("one: Completed.");
  worker.interrupt();
  expect(await worker.done).toMatchObject({ code: 0, out: "", err: expect.not.stringContaining("hunter2") });

  expect(readFileSync(join(root, "notices"), "utf8").split("\n").sort()).toEqual(["", "finish .", "pause ."]);
  expect((await correx("logs")).err).toContain(`The transcripts are on ${hostname()}`);
  expect(await correx("land")).toMatchObject({ code: 0, err: "" });
  expect(git("rev-parse main")).toBe(git(`-C ${remote} rev-parse correx/one`));
  expect(existsSync(join(env.CORREX_HOME, "correx.db"))).toBe(false);
});

test("wrong use is refused with the next step, and never with the password", async () => {
  const { correx, start } = await desk();
  expect(await correx("run", "Task", "--queue")).toEqual(
    refusal(2, /--queue needs .* Set CORREX_DATABASE_URL/),
  );
  expect(await correx("worker", "--repo", ".")).toEqual(refusal(2, /Set CORREX_DATABASE_URL/));
  expect(await correx("worker")).toEqual(refusal(2, /--repo URL/));
  expect(await correx("worker", "--concurrency", "1000")).toEqual(refusal(2, /256 at most/));
  const mistyped = await start(["list"], {
    env: { CORREX_DATABASE_URL: "postgres//ada:hunter2@db/work", CORREX_DEBUG: "1" },
  }).done;
  expect(mistyped).toEqual(refusal(2, /CORREX_DATABASE_URL: .* must look like/));
  expect(mistyped.err).not.toContain("hunter2");
});
