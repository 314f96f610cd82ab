import { randomUUID } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { AgentRequest } from "../agent.js";
import { MAX_ANSWER_CHARS } from "../call/answer-buffer.js";
import type { Driver } from "../call/call.js";
import { CallReport } from "../call/call-report.js";
import { processLimits } from "../call/converse.js";
import { classify } from "../failure/classify.js";
import { processFailure } from "../failure/process-failure.js";
import { commandOf } from "../programs.js";

/** Runs any program as an agent: the prompt on standard input, the answer on standard output. */
export const callCommand: Driver = async (spec, request, context) => {
  const report = new CallReport(context);
  const requestPath = resolve(request.inputDir, `request-${randomUUID()}.json`);
  try {
    await writeRequest(requestPath, request);
  } catch (error) {
    return report.outcome(
      classify(`Could not write the agent's request: ${(error as Error).message}`, "crash"),
    );
  }

  const result = await context.processes.start({
    ...processLimits(request, context),
    command: [...commandOf(spec), ...(spec.args ?? [])],
    env: {
      CORREX_RUN: request.runId,
      CORREX_ROLE: request.role,
      CORREX_REQUEST: requestPath,
      CORREX_MODEL: spec.model,
    },
    input: request.prompt,
    maxOutputChars: MAX_ANSWER_CHARS,
    onStdout: (text) => report.show("text", text),
  }).result;
  await rm(requestPath, { force: true }).catch(() => {});
  if (result.ending === "aborted") context.signal.throwIfAborted();
  const answer = withoutEcho(result.stdout, request.prompt);
  report.say(answer);
  if (result.ending === "exited" && result.exitCode === 0) return report.outcome(undefined);
  const stderr = withoutEcho(result.stderr, request.prompt);
  return report.outcome(processFailure({ ...result, stderr }, request, answer));
};

async function writeRequest(
  path: string,
  { inputDir, role, task, step, notes }: AgentRequest,
): Promise<void> {
  const content = {
    role,
    task,
    step: step && { number: step.number, title: step.title },
    notes: notes.map(({ id, text, guidance }) => ({ id, text, guidance })),
  };
  await mkdir(inputDir, { recursive: true, mode: 0o700 });
  await writeFile(path, JSON.stringify(content), { mode: 0o600 });
}

/** A prompt printed back is neither an answer nor an error, whatever it quotes. Only its end may have been kept. */
function withoutEcho(output: string, prompt: string): string {
  const ending = prompt.trim().slice(-MAX_ANSWER_CHARS / 2);
  // A few words may well be repeated in a real answer.
  if (ending.length < 40) return output.trim() === ending ? "" : output;
  const at = output.indexOf(ending);
  if (at === -1) return output;
  const echoStart = Math.max(0, at + ending.length - prompt.trim().length);
  return output.slice(0, echoStart) + output.slice(at + ending.length);
}
