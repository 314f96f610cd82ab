import {
  agentNames,
  assertSteerable,
  Conversation,
  listWithArchive,
  OPERATIONS,
  type Operation,
  type OperationResult,
  operationNamed,
  type Runs,
  readField,
  remoteStart,
  setArchived,
  takesRun,
  withoutSecrets,
} from "@correx/control";
import { defineAction, type View, type WorkflowAdapter } from "@correx/server";
import { z } from "zod";

const MAX_CONVERSATIONS = 50;
/** One huge file of a diff must not fill the server's memory. */
const MAX_HELD_CHARS = 4_000_000;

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
    start: {
      input: operationNamed("start").fields,
      options: async () => ({ repositories }),
      perform: remoteStart(runs, repositories),
    },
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
      archive: defineAction({
        summary: "Move a stopped run to the end of the dashboard's list, or back",
        input: z.strictObject({ archived: z.boolean().default(true) }),
        perform: (id, { archived }) => setArchived({ ...runs, id }, archived),
      }),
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
    return pieces
      ? withoutSecrets(run, pieces, { maxHeldChars: MAX_HELD_CHARS })
      : operation.perform(run, input, { signal }).then(bodyOf);
  };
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
    if (conversations.size >= MAX_CONVERSATIONS) conversations.clear();
    const conversation = conversations.get(id) ?? new Conversation({ ...runs, id });
    conversations.set(id, conversation);
    if (mode !== "STEERING") {
      const answer = await conversation.ask(text, { ...context, ...repeat });
      const proposals = answer.proposals.map(({ operation, input }) => ({ operation, input }));
      const { text: content, notice, remark, lookUps } = answer;
      if (notice !== null) await conversation.keepUnanswered(text, `${notice}\n\n${content}`, repeat);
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
