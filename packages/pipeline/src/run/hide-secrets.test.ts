import { expect, test } from "vitest";
import { queuedRun } from "../../test/queued-run.js";
import { untilAborted } from "../../test/whole-run.js";

const KEY = ["sk-ant", "oat01", "q7Zk2mVx9Lr4Tb8Nw3Hc6Yd1Fs5Gj0Pa"].join("-");
const pushed = (world: ReturnType<typeof queuedRun>) => world.onRemote("log", "--all", "--patch", "-m");

test("a worker pushes no checkpoint with a secret, and the next worker does that step again", async () => {
  const stop = new AbortController();
  const roles: string[] = [];
  const world = queuedRun((call) => {
    roles.push(call.role);
    if (stop.signal.aborted) return undefined;
    if (call.role === "develop") return void call.write("key.txt", KEY);
    stop.abort();
    return untilAborted(call);
  });
  await world.queue({ task: "- [ ] One" });
  await world.turn("first", stop.signal);
  expect(await world.turn("second")).toEqual({ status: "COMPLETED" });
  expect(roles).toEqual(["develop", "fix", "develop", "review"]);
  expect(pushed(world)).not.toContain(KEY);
});

test("nor does it push such a step when it is parked", async () => {
  const world = queuedRun((call) => void call.write("key.txt", KEY));
  await world.queue({ task: "- [ ] One" });
  await world.turn("first");
  expect((await world.person.view("run")).steps).toMatchObject([{ state: "parked" }]);
  expect(pushed(world)).not.toContain(KEY);
});
