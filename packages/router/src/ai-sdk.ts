import type { SessionId } from "@correx/events";
import { InferenceError } from "@correx/inference";
import { z } from "zod";
import { RouterError } from "./errors.js";
import type { ChatOptions, RouterFacade, RouterResponse } from "./facade.js";
import type { LookUp, Proposal } from "./tools.js";

/** The data parts of an answer, for `UIMessage<unknown, ChatDataParts>`. */
export type ChatDataParts = {
  /** One part for each look-up, updated in place as its `status` changes. */
  lookUp: LookUp;
  proposal: Proposal;
  /** The note that a `STEERING` message added. */
  note: { readonly noteId: string; readonly late: boolean };
};

/** As for `handleChat`. `thread` is by default the chat's id, kept apart for each `actor`. */
export interface ChatResponseOptions
  extends Omit<ChatOptions, "idempotencyKey" | "regenerate" | "onText" | "onLookUp"> {
  /** The words that the browser gets for a failure. By default a `RouterError`'s message, and of any other only that it failed. */
  readonly onError?: (error: unknown) => string;
}

const requestBody = z.object({
  id: z.string().min(1),
  trigger: z.string().optional(),
  messageId: z.string().optional(),
  messages: z.array(
    z.object({
      id: z.string(),
      role: z.string(),
      parts: z.array(z.object({ type: z.string(), text: z.string().optional() })),
    }),
  ),
});

/**
 * Answers the JSON body that the AI SDK's `useChat` posts, in its UI message stream. Only the person's last
 * message is read: the conversation comes from the log, so a browser cannot put words in the model's mouth.
 */
export function chatResponse(
  router: RouterFacade,
  sessionId: SessionId,
  body: unknown,
  { onError = publicMessage, ...options }: ChatResponseOptions = {},
): Response {
  const request = requestBody.safeParse(body).data;
  const message = request?.messages.findLast(({ role }) => role === "user");
  if (!request || !message) {
    return new Response("The body must be useChat's JSON, with an id and a user's message.", { status: 400 });
  }
  if (message.parts.some(({ type }) => type === "file")) {
    return new Response("This chat takes only text. Send the message without its files.", { status: 400 });
  }
  const text = message.parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
  const left = new AbortController();
  const chat: ChatOptions = {
    ...options,
    thread: options.thread ?? JSON.stringify([options.actor ?? null, request.id]),
    idempotencyKey: message.id,
    // An edited message keeps its id.
    regenerate: request.trigger === "regenerate-message" || request.messageId === message.id,
    signal: options.signal ? AbortSignal.any([options.signal, left.signal]) : left.signal,
  };
  const stream = new ReadableStream<string>({
    async start(controller) {
      const write = (data: string) => left.signal.aborted || controller.enqueue(`data: ${data}\n\n`);
      const send = (chunk: object) => void write(JSON.stringify(chunk));
      try {
        await answer((follow) => router.handleChat(sessionId, text, { ...chat, ...follow }), chat, send);
      } catch (error) {
        send(chat.signal?.aborted ? { type: "abort" } : { type: "error", errorText: onError(error) });
      }
      write("[DONE]");
      if (!left.signal.aborted) controller.close();
    },
    cancel: () => left.abort(),
  });
  return new Response(stream.pipeThrough(new TextEncoderStream()), {
    headers: {
      "content-type": "text/event-stream",
      "cache-control": "no-cache",
      "x-accel-buffering": "no",
      "x-vercel-ai-ui-message-stream": "v1",
    },
  });
}

async function answer(
  ask: (follow: ChatOptions) => Promise<RouterResponse>,
  { mode }: ChatOptions,
  send: (chunk: object) => void,
): Promise<void> {
  // A look-up ends a text part, so that the parts stand in the order in which things happened.
  let textParts = 0;
  let inText = false;
  const onText = (piece: string) => {
    if (!inText) send({ type: "text-start", id: `text-${++textParts}` });
    send({ type: "text-delta", id: `text-${textParts}`, delta: inText ? piece : piece.trimStart() });
    inText = true;
  };
  const endText = () => {
    if (inText) send({ type: "text-end", id: `text-${textParts}` });
    inText = false;
  };
  send({ type: "start" });
  const {
    content,
    proposals = [],
    noteId,
    late = false,
    finishReason,
  } = await ask({
    // A note that was cut off is stored in the person's own words, so it is sent only once it is stored.
    onText: mode === "STEERING" ? undefined : onText,
    onLookUp(lookUp) {
      endText();
      send({ type: "data-lookUp", id: lookUp.id, data: lookUp });
    },
  });
  if (textParts === 0 && content !== "") onText(content);
  endText();
  for (const data of proposals) send({ type: "data-proposal", data });
  if (noteId !== undefined) send({ type: "data-note", data: { noteId, late } });
  send({ type: "finish", finishReason });
}

/** Any other error may name the server's addresses or files. */
function publicMessage(error: unknown): string {
  if (error instanceof RouterError) return error.message;
  return error instanceof InferenceError ? `No model could answer (${error.code}).` : "The chat failed.";
}
