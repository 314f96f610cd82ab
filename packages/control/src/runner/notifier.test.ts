import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createMemoryEventStore } from "@correx/events";
import { storedEvents } from "@correx/testing";
import { expect, test } from "vitest";
import { HERE, person } from "../../test/person.js";
import { folderWith } from "../../test/place.js";
import { runView } from "../../test/run-view.js";
import { Notifier } from "./notifier.js";

const APPEND = `read -r line; printf '%s\\n' "$line" >> notices`;

async function notices(folder: string) {
  const lines = (await readFile(join(folder, "notices"), "utf8")).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

test("a pause and a finish are each told once, in the person's checkout", async () => {
  const { perform, runs, repo } = await person(`notify = ${JSON.stringify(APPEND)}`);
  await perform("start", { task: "Ask", id: "told" });
  await perform("resume", { answer: "Turquoise" });
  await HERE.drive?.({ ...runs, id: "told" }, {});
  expect(await notices(repo)).toMatchObject([
    { event: "pause", run: "told", status: "PAUSED", question: "Which colour?" },
    { event: "finish", status: "COMPLETED", message: "Run told completed: 1 commit on correx/told." },
  ]);
});

test("a parked item is told with its question, and a skipped one is not", async () => {
  const { perform, runs, repo } = await person(`notify = ${JSON.stringify(APPEND)}`);
  await perform(
    "start",
    { task: "- [ ] Hang\n- [ ] Ask\n- [ ] Write", id: "told" },
    { drive: async () => {} },
  );
  await perform("skip", { step: 1 });
  await HERE.drive?.({ ...runs, id: "told" }, {});
  expect(await notices(repo)).toMatchObject([
    {
      event: "parked",
      step: 2,
      question: "Which colour?",
      message: "Run told parked step 2, and goes on. Which colour?",
    },
    { event: "finish", stepsParked: 1 },
  ]);
});

test.each([
  ["limit", { waitingFor: "limit" }],
  ["outage", { waitingFor: "retry", outage: true }],
] as const)(
  "each %s is told once however often it is waited for, and again after a call has succeeded",
  async (told, cause) => {
    const repository = await folderWith();
    const wait = { type: "WaitStarted", until: "2030-01-01T02:00:00.000Z", reason: "Usage limit" };
    const events = storedEvents([wait, wait, { type: "InvocationSucceeded" }, wait, wait]);
    const store = createMemoryEventStore();
    store.read = async (_, { afterSequence = 0, limit = 0 } = {}) =>
      events.slice(afterSequence, afterSequence + limit);
    const waiting = { ...cause, waitingUntil: wait.until, waitReason: wait.reason };
    for (const event of events) {
      const notifier = new Notifier({ store, env: {}, onProblem: expect.unreachable });
      notifier.onEvent(event, () =>
        runView({ ...waiting, repository, notify: APPEND, step: event.sequence }),
      );
      await notifier.settled();
    }
    expect(await notices(repository)).toMatchObject([
      { event: told, step: 1, reason: "Usage limit", waitingUntil: wait.until },
      { event: told, step: 4 },
    ]);
  },
);

test.each([
  [
    'echo "$CORREX_EVENT: $CORREX_MESSAGE"; exit 7',
    100_000,
    "exit code 7: finish: Run night failed. $(it) broke",
  ],
  ["while :; do :; done", 50, "was ended after"],
])("%s is reported, and not thrown", async (notify, timeoutMs, words) => {
  const problems: string[] = [];
  const onProblem = (problem: string) => problems.push(problem);
  const notifier = new Notifier({ store: createMemoryEventStore(), env: {}, cwd: "/", timeoutMs, onProblem });
  notifier.send("finish", runView({ notify, status: "FAILED", reason: "$(it) broke" }));
  await notifier.settled();
  expect(problems).toEqual([expect.stringContaining(words)]);
});
