import { operationNamed, parseDuration, readFlag } from "@correx/control";
import type { RunView } from "@correx/pipeline";
import type { Call, Outcome } from "../call.js";
import { ExitCode } from "../exit-code.js";
import { closeRun, exitCodeFor } from "../terminal/progress.js";
import { printResult } from "../terminal/results.js";
import { chooseRun } from "./perform.js";

/** `correx wait`: ends as `run` would have, once the run stops. */
export async function execute(call: Call<{ readonly timeout: string }>): Outcome {
  const { out, flags } = call;
  const timeoutSeconds = readFlag("--timeout", flags.timeout, (text) =>
    /^\d+(\.\d+)?$/.test(text) ? Number(text) : parseDuration(text) / 1000,
  );
  const run = await chooseRun(call);
  const result = await operationNamed("wait").perform(run, { timeoutSeconds });
  const view = result.data as RunView & { readonly timedOut: boolean };
  if (flags.json) out.json(view);
  else if (view.timedOut || view.status === "RUNNING") printResult(call, result);
  else return closeRun(call, run, view, false);
  return view.timedOut ? ExitCode.timedOut : exitCodeFor(view, false);
}
