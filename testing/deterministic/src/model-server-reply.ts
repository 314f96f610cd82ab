import type { ServerResponse } from "node:http";
import { piecesOf, roughTokens, type ScriptedToolCall } from "./script.js";

/** What a model server does with one request: streams `text`, then stalls, fails or finishes. */
export interface ModelServerReply {
  /** A string streams word by word; an array, piece by piece. */
  readonly text?: string | readonly string[];
  /** Called after the text. Their arguments stream in two pieces. */
  readonly toolCalls?: readonly ScriptedToolCall[];
  /** Waits for this promise, or if `true` until the connection closes. */
  readonly stall?: true | Promise<unknown>;
  /** An error's message: the body of a failed response, or a frame in the stream once text has been sent. */
  readonly error?: string;
  /** The HTTP status that goes with `error`; 500 by default. */
  readonly status?: number;
  readonly headers?: Readonly<Record<string, string>>;
  /** Cuts the connection in place of finishing. */
  readonly disconnect?: boolean;
  readonly finishReason?: "stop" | "length" | "content_filter";
}

/** Writes a reply in OpenAI's chat completion format, streamed if the request asked for that. */
export async function sendReply(
  response: ServerResponse,
  { model, prompt, stream }: { readonly model: string; readonly prompt: string; readonly stream: boolean },
  reply: ModelServerReply,
  requestIndex: number,
): Promise<void> {
  for (const [name, value] of Object.entries(reply.headers ?? {})) response.setHeader(name, value);
  const pieces = piecesOf(reply.text);
  const head = { id: "chatcmpl-scripted", created: 0, model };
  const chunk = (fields: object) =>
    sendFrame(response, { ...head, object: "chat.completion.chunk", ...fields });

  for (const content of stream ? pieces : []) {
    await chunk({ choices: [{ index: 0, delta: { role: "assistant", content }, finish_reason: null }] });
  }
  const calls = reply.toolCalls?.map(({ name, input = {} }, index) => ({
    index,
    id: `call_${requestIndex}_${index}`,
    type: "function",
    function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
  }));
  for (const call of (stream && calls) || []) {
    const { name, arguments: json } = call.function;
    const opening = { ...call, function: { name, arguments: json.slice(0, 1) } };
    for (const part of [opening, { index: call.index, function: { arguments: json.slice(1) } }]) {
      await chunk({ choices: [{ index: 0, delta: { tool_calls: [part] }, finish_reason: null }] });
    }
  }
  if (reply.stall === true) return;
  await reply.stall;
  if (reply.disconnect) return void response.destroy();
  if (reply.error !== undefined || (reply.status ?? 200) !== 200) {
    const message = reply.error ?? "The script asked for this failure.";
    if (!response.headersSent) return sendError(response, reply.status ?? 500, message);
    await sendFrame(response, { error: { message } });
    return void response.end();
  }

  const content = pieces.join("");
  const [input, output] = [roughTokens(prompt), roughTokens(content)];
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  const choice = { index: 0, finish_reason: reply.finishReason ?? (calls?.length ? "tool_calls" : "stop") };
  if (!stream) {
    const choices = [{ ...choice, message: { role: "assistant", content, tool_calls: calls } }];
    return sendJson(response, 200, { ...head, object: "chat.completion", choices, usage });
  }
  await chunk({ choices: [{ ...choice, delta: {} }] });
  await chunk({ choices: [], usage });
  response.end("data: [DONE]\n\n");
}

/** Ends a response with an error in OpenAI's format. */
export function sendError(response: ServerResponse, status: number, message: string): void {
  sendJson(response, status, { error: { message } });
}

/** Ends a response with a JSON body. */
export function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

/** Resolves once the frame is written, so that a disconnect cannot overtake it. */
function sendFrame(response: ServerResponse, data: object): Promise<unknown> {
  if (!response.headersSent) response.writeHead(200, { "content-type": "text/event-stream" });
  return new Promise((resolve) => response.write(`data: ${JSON.stringify(data)}\n\n`, resolve));
}
