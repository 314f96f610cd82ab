import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export interface Received {
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: Record<string, unknown> & { messages: { role: string; content: string }[] };
  /** Resolves when the response is complete or the client has hung up. */
  readonly closed: Promise<unknown>;
}

export type Script = (response: ServerResponse, request: Received) => unknown;

/** An HTTP server on loopback that lives as long as the test. The last script answers all later requests. */
export async function serve(...scripts: Script[]) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const closed = once(response, "close");
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
    const request = { url: incoming.url ?? "", headers: incoming.headers, body, closed };
    requests.push(request);
    await (scripts[requests.length - 1] ?? scripts.at(-1))?.(response, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, baseUrl: `${origin}/v1`, requests };
}

/** Answers with a body that is not a stream. */
export const respond =
  (status: number, body: unknown, headers: Record<string, string> = {}): Script =>
  (response) =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(typeof body === "string" ? body : JSON.stringify(body));

export const refuse = (status: number, message: string, headers?: Record<string, string>) =>
  respond(status, { error: { message } }, headers);

export const frame = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`;

/** Sends frames and leaves the stream open. */
export function send(response: ServerResponse, ...frames: string[]) {
  if (!response.headersSent) response.writeHead(200, { "content-type": "text/event-stream" });
  for (const text of frames) response.write(text);
  return response;
}

/** Sends frames and ends the stream. */
export const stream =
  (...frames: string[]): Script =>
  (response) =>
    send(response, ...frames).end();

export const delta = (fields: object, finish_reason: string | null = null) =>
  frame({ id: "chatcmpl-1", model: "served", choices: [{ index: 0, delta: fields, finish_reason }] });

export const text = (content: string) => delta({ content });

export const finish = (reason = "stop") =>
  `${delta({}, reason)}${frame({ choices: [], usage: { prompt_tokens: 11, completion_tokens: 3 } })}data: [DONE]\n\n`;

/** A whole Chat Completions reply. */
export const reply = (...pieces: string[]) => stream(...pieces.map(text), finish());
