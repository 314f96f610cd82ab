import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { type ModelServerReply, sendError, sendJson, sendReply } from "./model-server-reply.js";
import { RequestLog } from "./request-log.js";
import { replyTo, type Script } from "./script.js";

/** A chat completion request, as the server got it. */
export interface ModelServerRequest {
  readonly model: string;
  /** A message in several parts has its text parts joined. */
  readonly messages: readonly { readonly role: string; readonly content: string }[];
  /** Every message's content, joined by blank lines. */
  readonly prompt: string;
  /** The last message's content. */
  readonly lastMessage: string;
  /** The names of the tools on offer. */
  readonly tools?: readonly string[];
  readonly stream: boolean;
  readonly headers: IncomingHttpHeaders;
  /** The whole JSON body. */
  readonly body: Readonly<Record<string, unknown>>;
}

/** A running OpenAI-compatible server. */
export interface ModelServer {
  /** The base URL, such as `http://127.0.0.1:40123/v1`. */
  readonly url: string;
  /** The model that it lists. It answers to any name. */
  readonly model: string;
  readonly requests: readonly ModelServerRequest[];
  /** Resolves to the `count`th request, by default the first, once it has come. */
  whenRequested(count?: number): Promise<ModelServerRequest>;
  /** Stops listening and cuts every connection, stalled ones too. */
  close(): Promise<void>;
}

const MODEL = "scripted";

const Body = z.looseObject({
  model: z.string(),
  stream: z.boolean().nullish(),
  tools: z.array(z.looseObject({ function: z.looseObject({ name: z.string() }).optional() })).nullish(),
  messages: z.array(
    z.looseObject({
      role: z.string(),
      content: z.union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))]).nullish(),
    }),
  ),
});

/** Starts a server on a free loopback port that answers `/v1/chat/completions` from a script. */
export async function startModelServer(
  script: Script<ModelServerRequest, ModelServerReply>,
): Promise<ModelServer> {
  const log = new RequestLog<ModelServerRequest>();

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = `${incoming.method} ${incoming.url?.split("?")[0]}`;
    if (route === "GET /v1/models") {
      return sendJson(response, 200, { object: "list", data: [{ id: MODEL, object: "model" }] });
    }
    if (route !== "POST /v1/chat/completions") return sendError(response, 404, `There is no ${route}.`);
    const request = parse(await text(incoming), incoming.headers);
    if (!request) return sendError(response, 400, "The body must be JSON with a model and messages.");
    const index = log.record(request);
    const reply = await replyTo(script, request, index);
    return sendReply(response, request, typeof reply === "string" ? { text: reply } : reply, index);
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else sendError(response, 500, error instanceof Error ? error.message : String(error));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    model: MODEL,
    requests: log.requests,
    whenRequested: (count) => log.whenRequested(count),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function parse(json: string, headers: IncomingHttpHeaders): ModelServerRequest | undefined {
  let body: z.output<typeof Body>;
  try {
    body = Body.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
  const messages = body.messages.map(({ role, content }) => ({
    role,
    content: Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? ""),
  }));
  const prompt = messages.map(({ content }) => content).join("\n\n");
  const lastMessage = messages.at(-1)?.content ?? "";
  const tools = body.tools?.flatMap((tool) => tool.function?.name ?? []);
  return {
    model: body.model,
    messages,
    prompt,
    lastMessage,
    ...(tools && { tools }),
    stream: body.stream === true,
    headers,
    body,
  };
}
