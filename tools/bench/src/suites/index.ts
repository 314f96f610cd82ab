import type { Suite } from "../suite.js";
import { appends } from "./appends.js";
import { chat } from "./chat.js";
import { engine } from "./engine.js";
import { fanOut } from "./fan-out.js";
import { firstLoad } from "./first-load.js";
import { imports } from "./imports.js";
import { longRun } from "./long-run.js";
import { notes } from "./notes.js";
import { parallel } from "./parallel.js";
import { sandbox } from "./sandbox.js";
import { startUp } from "./start-up.js";
import { step } from "./step.js";

/** Every suite by the name that chooses it, in the order of the table. `a` also chooses each `a/b`. */
export const SUITES: Readonly<Record<string, Suite>> = {
  ...parallel,
  appends,
  "first-load": firstLoad,
  engine,
  "fan-out": fanOut,
  chat,
  notes,
  step,
  sandbox,
  "start-up": startUp,
  imports,
  "long-run": longRun,
};
