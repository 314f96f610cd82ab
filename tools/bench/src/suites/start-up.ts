import assert from "node:assert/strict";
import { sessionId } from "@correx/events";
import { CORREX, openLog, RUN_ID, runChecklist } from "../correx-run.js";
import { run } from "../processes.js";
import { createRepository } from "../sample-repository.js";
import type { Contender, Row, Suite } from "../suite.js";
import { timed } from "../workload.js";

const row = (contender: string, work: string, atMost: number): Row => ({
  work,
  unit: "ms",
  correx: [contender, "ms"],
  baseline: { name: "`node -e 0`", source: ["node", "ms"] },
  target: { atMost },
});

/** Node 20 starts in a third of the time that later versions take, which makes the same command's ratio larger. */
const STATUS_AT_MOST = process.versions.node.startsWith("20.") ? 6.41 : 5;

/** The commands that a person types most, from the start of the process to its end. */
export const startUp: Suite = {
  rounds: 15,
  rows: [row("status", "`correx status`", STATUS_AT_MOST), row("list", "`correx list`, 1,000 runs", 8)],
  async prepare({ tiny, folder: home }) {
    const runs = tiny ? 3 : 1000;
    const cwd = await createRepository(home, 100);
    await runChecklist(home, cwd, tiny ? 1 : 3);
    await copyRun(home, runs - 1);
    const starting =
      (args: readonly string[], verify: (output: string) => void): Contender =>
      async () => {
        const { result, ms } = await timed(() => run(process.execPath, args, { home, cwd }));
        verify(result);
        return { ms };
      };
    const contenders = {
      status: starting([CORREX, "status"], (output) => assert.match(output, /completed/i)),
      node: starting(["-e", "0"], (output) => assert.equal(output, "")),
      list: starting([CORREX, "list"], (output) => assert.equal(output.match(/completed/gi)?.length, runs)),
    };
    // As for anyone who has typed them before, the command's caches are filled.
    for (const contender of Object.values(contenders)) await contender(home);
    return contenders;
  },
};

/** Stores the events of the one real run again under other ids. */
async function copyRun(home: string, copies: number): Promise<void> {
  const store = await openLog(home);
  const events = await store.read(sessionId(RUN_ID));
  for (let copy = 0; copy < copies; copy++) {
    const id = sessionId(`copy-${copy}`);
    await store.append(
      events.map(({ metadata, payload }) => ({ metadata: { ...metadata, sessionId: id }, payload })),
    );
  }
  await store.close();
}
