import { operationNamed, usageError } from "@correx/control";
import type { Call, Outcome } from "../call.js";
import { printReply } from "../terminal/results.js";
import { flagInput, runAndText } from "./perform.js";

/** `correx steer`: stores a note as typed, or withdraws one. */
export async function execute(
  call: Call<{ readonly step: string; readonly withdraw: string; readonly once: boolean }>,
): Outcome {
  const { args, flags } = call;
  const operation = operationNamed(flags.withdraw === undefined ? "steer" : "withdraw");
  if (flags.withdraw !== undefined && (args.length > 1 || flags.step !== undefined || flags.once))
    throw usageError(
      "--withdraw takes no text and no --step or --once. Withdraw the note, then add the new one.",
    );
  const input =
    flags.withdraw === undefined
      ? {
          ...flagInput(call, operation),
          ...(await runAndText(call, 'correx steer "Do not add dependencies"')),
        }
      : { run: args[0], note: flags.withdraw };
  printReply(call, await operation.perform(await call.runs(), input));
}
