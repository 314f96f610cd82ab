import { isUsageError, type Runs } from "@correx/control";
import { codeOf, messageOf } from "@correx/events/text";
import type { Io } from "./call.js";
import { ExitCode } from "./exit-code.js";
import { parseCommandLine } from "./parse-command-line.js";
import { Channel } from "./terminal/channel.js";

/** Runs `correx` with these arguments and resolves to its exit code. It never rejects. */
export async function main(argv: readonly string[], io: Io): Promise<ExitCode> {
  const out = new Channel(io.stdout, io.env);
  const err = new Channel(io.stderr, io.env);
  try {
    const exitCode = await dispatch(argv, io, out, err);
    await out.flush();
    return exitCode;
  } catch (error) {
    err.line({ red: "correx: " }, messageOf(error));
    if (io.env.CORREX_DEBUG && io.env.CORREX_DEBUG !== "0")
      err.line((await import("node:util")).inspect(error));
    else if (codeOf(error) === undefined) err.line("This was not expected. Set CORREX_DEBUG=1 to see more.");
    return isUsageError(error) ? ExitCode.usage : ExitCode.failed;
  }
}

async function dispatch(argv: readonly string[], io: Io, out: Channel, err: Channel): Promise<ExitCode> {
  const parsed = parseCommandLine(argv, out);
  if (parsed === undefined) return ExitCode.done;
  const { execute } = await (parsed.command.load?.() ?? import("./commands/perform.js"));
  let opened: Promise<Runs> | undefined;
  const runs = (): Promise<Runs> =>
    (opened ??= import("./open-runs.js").then(({ openOwnRuns }) => openOwnRuns(io)));
  try {
    // The catalog's entry is what makes these the flags that the command expects.
    const call = { ...parsed, io, out, err, runs };
    return (await execute(call as never)) ?? ExitCode.done;
  } finally {
    await opened?.then(
      ({ store }) => store.close(),
      () => {},
    );
  }
}
