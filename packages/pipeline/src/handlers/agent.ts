import type { AgentFailure, AgentNote, AgentOutcome, AgentProgress, AgentRequest } from "@correx/agents";
import type { EffectContext, EffectResult, Note } from "@correx/engine";
import type { EventPayload } from "@correx/events";
import {
  InvocationFailedEvent,
  InvocationProgressedEvent,
  InvocationSucceededEvent,
  NoteDeliveredEvent,
} from "../core/contract/agent-events.js";
import type { CallAgent } from "../core/contract/effects.js";
import type { Role, RoleResult } from "../core/contract/results.js";
import { parseResult } from "../parsing/parse-result.js";
import { storedText } from "../parsing/stored-text.js";
import { composePrompt } from "../prompts/compose.js";
import { clearInputs, prepareMemory, prepareTask, prepareText, prepareWords } from "./inputs.js";
import type { PipelineContext } from "./pipeline-context.js";
import { ROLE_ROWS, type RoleRow } from "./roles.js";

const MAX_MESSAGE_CHARS = 2_000;

type FailureKind = InvocationFailedEvent["kind"];
type Failure = Omit<AgentFailure, "kind"> & { readonly kind: FailureKind };

const NEEDS_A_PERSON: readonly FailureKind[] = ["missing", "auth", "denied", "budget"];

/** Calls one agent once, in any role, and reports how that went. */
export async function callAgent(call: CallAgent, ctx: PipelineContext): Promise<EffectResult> {
  const { role } = call.brief;
  const row = ROLE_ROWS[role] as RoleRow<Role>;
  const transcript = ctx.transcriptName(role);
  const request = await buildRequest(row, call, transcript, ctx);
  ctx.signal.throwIfAborted();
  const { answer, failure, usage, conversation } = await ctx.git.duringCall(() =>
    converse(row, call, request, ctx),
  );

  const facts = { agent: call.agent, usage, transcript, ...(conversation !== undefined && { conversation }) };
  const failed = ({ kind, message, resetsAt }: Failure) =>
    InvocationFailedEvent.create({
      ...facts,
      role,
      kind,
      message: storedText(message, MAX_MESSAGE_CHARS),
      retriable: !NEEDS_A_PERSON.includes(kind),
      ...(resetsAt !== undefined && { resetsAt }),
    });
  // An agent whose every edit was refused may still claim to have finished.
  if (failure?.kind === "denied") return { events: [failed(failure)] };
  const parsed = parseResult(row.shape(call.noteIds), answer, request.prompt);
  if (parsed.error !== undefined)
    return { events: [failed(failure ?? { kind: "invalid_result", message: parsed.error })] };
  const result = { role, value: parsed.value } as RoleResult;
  return { events: [InvocationSucceededEvent.create({ ...facts, result })] };
}

async function buildRequest(
  row: RoleRow<Role>,
  call: CallAgent,
  transcript: string,
  ctx: PipelineContext,
): Promise<AgentRequest> {
  const { brief, step, conversation, timeoutMs, maxCostUsd } = call;
  const { task, subdirectory, prompts, policy } = ctx.run;
  const inputDir = await clearInputs(ctx);
  const notes = ctx.notes.filter(({ id }) => call.noteIds.includes(id)).map(toAgentNote);
  const prompt = composePrompt(await row.prompt(brief, call, ctx), {
    call,
    ...(await prepareTask(call, ctx)),
    memory: row.remembers ? await prepareMemory(ctx) : { text: "" },
    stepDetail: await prepareText("step.md", step?.detail ?? "", ctx),
    ...(await prepareWords(notes, call.answers, ctx)),
    subdirectory,
    addition: prompts[brief.role],
  });
  return {
    prompt,
    cwd: ctx.paths.cwd,
    ...(subdirectory !== "" && { worktree: ctx.paths.worktree }),
    checkout: `${ctx.run.repository}/${subdirectory}`,
    readOnly: row.readOnly,
    ...(ctx.confine && { sandboxed: true }),
    // A child's session is `<run>/<step>`.
    runId: ctx.sessionId.replace(/\/.*/, ""),
    role: brief.role,
    task,
    step: step && { number: step.number, title: step.title },
    notes,
    conversation,
    inputDir,
    transcriptPath: `${ctx.paths.transcripts}/${transcript}`,
    timeoutMs,
    idleTimeoutMs: policy.idleTimeoutMs,
    maxCostUsd,
  };
}

/** Makes the call, passing notes in and progress out while it runs. */
async function converse(
  row: RoleRow<Role>,
  call: CallAgent,
  request: AgentRequest,
  ctx: PipelineContext,
): Promise<AgentOutcome> {
  const progress = new CallProgress(ctx);
  const awaitingReceipt = new Set<string>();
  try {
    const outcome = await ctx.agent(call.agent).call(request, {
      processes:
        ctx.confine?.({ kind: "agent", agent: ctx.run.team.agents[call.agent], readOnly: row.readOnly }) ??
        ctx.processes,
      signal: ctx.signal,
      onNote: (listener) =>
        ctx.onNote((note) => {
          if (!row.steerable || (note.step !== undefined && note.step !== call.step?.number)) return;
          awaitingReceipt.add(note.id);
          listener(toAgentNote(note));
        }),
      onNoteReceived(noteId) {
        if (awaitingReceipt.delete(noteId)) progress.noteDelivered(noteId);
      },
      onProgress: (report) => progress.update(report),
      onActivity(activity) {
        progress.update();
        ctx.onActivity(activity);
      },
    });
    return { ...outcome, conversation: outcome.conversation ?? progress.conversation };
  } catch (error) {
    progress.log();
    throw error;
  } finally {
    await progress.close();
  }
}

function toAgentNote({ id, content, original = content }: Note): AgentNote {
  return { id, text: original, ...(content !== original && { guidance: content }) };
}

const INTERVAL_MS = 30_000;

/** Logs what a call in flight has come to: soon enough that a crash loses little, seldom enough to keep the log small. */
class CallProgress {
  readonly #ctx: EffectContext;
  readonly #timer = setInterval(() => this.#stirred && this.log(), INTERVAL_MS);
  #known: AgentProgress = {};
  #stirred = false;
  #writes: Promise<void> = Promise.resolve();

  constructor(ctx: EffectContext) {
    this.#ctx = ctx;
  }

  /** The conversation as last reported. */
  get conversation(): string | undefined {
    return this.#known.conversation;
  }

  /** Takes a driver's report, or with none, a sign of life. */
  update({ conversation, usage }: AgentProgress = {}): void {
    const first = conversation !== undefined && this.conversation === undefined;
    this.#known = {
      ...this.#known,
      ...(conversation !== undefined && { conversation }),
      ...(usage && { usage }),
    };
    this.#stirred = true;
    if (!first) return;
    this.log();
    this.#timer.refresh();
  }

  noteDelivered(noteId: string): void {
    this.#emit(NoteDeliveredEvent.create({ noteId }));
  }

  /** Logs all that is known now. */
  log(): void {
    this.#stirred = false;
    this.#emit(InvocationProgressedEvent.create(this.#known));
  }

  /** Stops, and waits for what is being written. */
  close(): Promise<void> {
    clearInterval(this.#timer);
    return this.#writes;
  }

  /** A failed write must not cost the call its result. If the store stays broken, the engine finds out next. */
  #emit(event: EventPayload): void {
    this.#writes = this.#writes.then(() => this.#ctx.emit(event)).catch(() => {});
  }
}
