// The least that a detached runner does: `runner.mjs resume ID`.
import { findRun, openRuns, Runner, Starter } from "../dist/index.js";

const starter = await Starter.handshake();
const run = await findRun(await openRuns({ env: process.env, cwd: process.cwd() }, ""), process.argv[3]);
const onEvent = (event, view) => starter.onEvent(event, view);
const driving = new Runner(run, console.error).drive({ ...starter.changes, onEvent });
await starter.tell(driving);
await driving.catch(() => {});
await run.store.close();
