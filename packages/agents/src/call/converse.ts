import { mkdir } from "node:fs/promises";
import { messageOf } from "@correx/events/text";
import type { ProcessSpec } from "@correx/workspace";
import type { AgentContext, AgentFailure, AgentNote, AgentRequest } from "../agent.js";
import { classify } from "../failure/classify.js";
import { processFailure } from "../failure/process-failure.js";
import { type Fields, jsonLines } from "./json-lines.js";

/** How long a program that has finished gets to save its conversation and exit. */
const EXIT_GRACE_MS = 3_000;

/** A driver's line to its running program. */
export interface Wire {
  send(message: object): void;
  /** Ends the call. The first ending counts. */
  finish(failure?: AgentFailure): void;
}

/** A driver's side of one call. */
export interface Dialogue {
  /** Sends the first message. A rejection fails the call. */
  begin(): void | Promise<void>;
  onMessage(message: Fields): void;
  onNote(note: AgentNote): void;
  /** Takes a piece of the program's log, which is on standard error. */
  onLog?(text: string): void;
  /** The failure of a request that the program is waiting to repeat. It explains a silence. */
  readonly retrying?: AgentFailure;
}

/** The part of a process's spec that is the same for every agent. */
export function processLimits(request: AgentRequest, context: AgentContext): Omit<ProcessSpec, "command"> {
  const { cwd, timeoutMs, idleTimeoutMs, transcriptPath } = request;
  return { cwd, timeoutMs, idleTimeoutMs, transcriptPath, signal: context.signal };
}

/** Runs a program that speaks JSON lines until the driver finishes or the program ends. Resolves to the failure, if any. */
export async function converse(
  program: Pick<ProcessSpec, "command" | "env">,
  request: AgentRequest,
  context: AgentContext,
  open: (wire: Wire) => Dialogue,
): Promise<AgentFailure | undefined> {
  // Some programs refuse to start when told of a folder that is not there, and then say so themselves.
  await mkdir(request.inputDir, { recursive: true, mode: 0o700 }).catch(() => {});
  let finished: { failure: AgentFailure | undefined } | undefined;
  let exited = false;
  let grace: NodeJS.Timeout | undefined;
  const wire: Wire = {
    send: (message) => running.write(`${JSON.stringify(message)}\n`),
    finish(failure) {
      if (finished || exited) return;
      finished = { failure };
      running.closeInput();
      grace = setTimeout(() => running.stop(), EXIT_GRACE_MS);
    },
  };
  const dialogue = open(wire);
  const guarded = async (step: () => unknown) => {
    try {
      if (!finished) await step();
    } catch (error) {
      wire.finish(classify(messageOf(error)));
    }
  };
  const read = jsonLines((message) => void guarded(() => dialogue.onMessage(message)));
  const running = context.processes.start({
    ...program,
    ...processLimits(request, context),
    interactive: true,
    onStdout: read,
    onStderr: (text) => void guarded(() => dialogue.onLog?.(text)),
  });
  void guarded(() => dialogue.begin());
  const stopListening = context.onNote((note) => void guarded(() => dialogue.onNote(note)));
  const result = await running.result;
  read("\n");
  // Let a reply that has just been read reach whoever awaits it.
  await new Promise(setImmediate);
  exited = true;
  stopListening();
  clearTimeout(grace);
  if (finished) return finished.failure;
  context.signal.throwIfAborted();
  if (result.ending === "idle" && dialogue.retrying) return dialogue.retrying;
  // A program that never spoke the protocol may have printed its complaint instead.
  const complaint = result.stdout.includes('{"') ? "" : result.stdout;
  return processFailure(result, request, complaint);
}
