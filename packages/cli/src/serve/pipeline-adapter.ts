import { createHash } from "node:crypto";
import {
  agentNames,
  assertSteerable,
  Conversation,
  OPERATIONS,
  type Operation,
  type OperationResult,
  operationNamed,
  type Runs,
  readField,
  takesRun,
} from "@correx/control";
import { NO_MODEL_THREAD } from "@correx/control/wording";
import { ChatTurnRecordedEvent, eventId, newEvent, type SessionId } from "@correx/events";
import { type ChatRequest, defineAction, type View, type WorkflowAdapter } from "@correx/server";
import { archiveAction, listWithArchive } from "./archive.js";
import { runStarter } from "./start-runs.js";

const MAX_CONVERSATIONS = 50;

/** The table of operations as the server offers it: each read is a view, and each change an action. */
export function pipelineAdapter(runs: Runs, repositories: readonly string[]): WorkflowAdapter {
  const { pipeline } = runs;
  const perform = (name: string, id: string, input: object, signal?: AbortSignal): Promise<OperationResult> =>
    operationNamed(name).perform({ ...runs, id }, input, { signal });
  const offered = (kind: Operation["kind"]): Operation[] =>
    OPERATIONS.filter((operation) => operation.kind === kind && takesRun(operation));
  return {
    async list() {
      return (await listWithArchive(runs)).map((detail) => {
        const { id, status, reason, cancelled, stage, createdAt, updatedAt } = detail;
        return { id, status, reason, cancelled, stage, createdAt, updatedAt, detail };
      });
    },
    start: runStarter(runs, repositories),
    pause: (id, { reason, signal }) => perform("pause", id, { reason }, signal),
    cancel: (id, { reason, signal }) => perform("cancel", id, { reason }, signal),
    resume: (id) => perform("resume", id, {}),
    chat: browserChat(runs),
    checkNote: (id, { text, step }) => assertSteerable({ ...runs, id }, text, step),
    views: {
      ...Object.fromEntries(offered("read").map((operation) => [operation.name, viewOf(operation, runs)])),
      run: viewOf(operationNamed("status"), runs),
      agents: (id) => agentNames({ ...runs, id }),
      async *"report-markdown"(id) {
        yield `${(await perform("report", id, {})).text}\n`;
      },
    },
    feeds: {
      run: (id, { signal }) => pipeline.watch(id, { signal }),
      activity: (id, { signal }) => pipeline.activity(id, { follow: signal }),
    },
    actions: {
      archive: archiveAction(runs),
      ...Object.fromEntries(
        offered("change").map(({ name, summary, fields }) => [
          name,
          defineAction({
            summary,
            input: fields,
            perform: (id, input, { signal }) => perform(name, id, input, signal).then(bodyOf),
          }),
        ]),
      ),
    },
  };
}

/** A read's input is its query. What can be streamed is sent whole, as text. */
function viewOf(operation: Operation, runs: Runs): View {
  return (id, { query, signal }) => {
    const known = Object.entries(query).filter(([name]) => Object.hasOwn(operation.fields.shape, name));
    const input = Object.fromEntries(known.map(([name, typed]) => [name, readField(operation, name, typed)]));
    const run = { ...runs, id };
    const pieces = operation.stream?.(run, input);
    return pieces ? withoutSecrets(pieces, runs, id) : operation.perform(run, input, { signal }).then(bodyOf);
  };
}

/** A piece may end inside a secret, so its last line waits for the next. */
async function* withoutSecrets(
  pieces: AsyncIterable<string>,
  { pipeline }: Runs,
  id: string,
): AsyncIterable<string> {
  const secrets = await pipeline.secrets(id);
  let rest = "";
  for await (const piece of pieces) {
    const end = piece.lastIndexOf("\n") + 1;
    if (end > 0) yield secrets.hide(rest + piece.slice(0, end));
    rest = (end > 0 ? "" : rest) + piece.slice(end);
  }
  if (rest !== "") yield secrets.hide(rest);
}

/** The URL names the run, so the body does not. */
function bodyOf({ data, notice }: OperationResult): object {
  const { run: _, ...body }: { run?: unknown } = data;
  return notice ? { ...body, notice } : body;
}

/** Chat for the server, as `correx chat` does it. */
function browserChat(runs: Runs): NonNullable<WorkflowAdapter["chat"]> {
  const conversations = new Map<string, Conversation>();
  return async (id, { text, mode, step, ...repeat }, context) => {
    const run = { ...runs, id };
    if (conversations.size >= MAX_CONVERSATIONS) conversations.clear();
    const conversation = conversations.get(id) ?? new Conversation(run);
    conversations.set(id, conversation);
    if (mode !== "STEERING") {
      const answer = await conversation.ask(text, { ...context, ...repeat });
      const proposals = answer.proposals.map(({ operation, input }) => ({ operation, input }));
      const { text: content, notice, remark, lookUps } = answer;
      if (notice !== null) await recordWithoutModel(runs, id, { text, ...repeat }, `${notice}\n\n${content}`);
      return { content, noteId: null, late: false, notice: notice ?? remark, proposals, lookUps };
    }
    // As with `correx steer --step`, a note for one step is stored as typed.
    const { note, notice } =
      step === undefined
        ? await conversation.guide(text, { ...context, ...repeat })
        : { note: await conversation.note(text, { ...repeat, step }), notice: null };
    return { content: note.guidance ?? note.text, noteId: note.id, late: note.late, notice };
  };
}

/** Keeps a turn that no model answered, for a page that reloads. It quotes output, so it is in a thread that no model reads. */
async function recordWithoutModel(
  { store }: Runs,
  id: SessionId,
  { text: question, thread, idempotencyKey }: ChatRequest,
  answer: string,
): Promise<void> {
  if (thread !== undefined || idempotencyKey === undefined) return;
  // The store keeps one event for each id, so a repeat adds nothing.
  const name = createHash("sha256").update(JSON.stringify([id, NO_MODEL_THREAD, idempotencyKey]));
  const turn = ChatTurnRecordedEvent.create({ question, answer, thread: NO_MODEL_THREAD, idempotencyKey });
  await store.append(newEvent(id, turn, { ids: { next: () => eventId(name.digest("hex").slice(0, 32)) } }));
}
