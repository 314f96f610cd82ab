import type { IncomingMessage, ServerResponse } from "node:http";
import type { SessionId } from "@correx/events";
import { ServerError } from "../errors.js";
import { parsed } from "../failure.js";
import type { ServerParts } from "../parts.js";
import { allowSource, sendFailure, sendFile, sendJson, sendText } from "./respond.js";
import { HEALTHY, type Route } from "./routes.js";

const PREFLIGHT = {
  "Access-Control-Allow-Methods": "GET, POST, DELETE",
  "Access-Control-Allow-Headers": "Authorization, Content-Type",
  "Access-Control-Max-Age": "600",
};

/** Answers HTTP requests. */
export class HttpApi {
  readonly #parts: ServerParts;
  readonly #routes: readonly Route[];
  readonly #files: string | undefined;
  readonly #inFlight = new Map<ServerResponse, Promise<void>>();

  constructor(parts: ServerParts, routes: readonly Route[], files: string | undefined) {
    this.#parts = parts;
    this.#routes = routes;
    this.#files = files;
  }

  handle(request: IncomingMessage, response: ServerResponse, target: Target): void {
    const left = new AbortController();
    response.on("close", () => response.writableFinished || left.abort());
    const answered = this.#answer(request, response, target, left.signal)
      .catch((error: unknown) => {
        if (!left.signal.aborted) sendFailure(response, this.#parts.explain(error));
      })
      .finally(() => this.#inFlight.delete(response));
    this.#inFlight.set(response, answered);
  }

  /** Drops the requests in flight, and resolves when their work has stopped. */
  async close(): Promise<void> {
    for (const response of this.#inFlight.keys()) response.destroy();
    await Promise.all(this.#inFlight.values());
  }

  async #answer(
    request: IncomingMessage,
    response: ServerResponse,
    target: Target,
    signal: AbortSignal,
  ): Promise<void> {
    const { gate, runs, limits, basePath } = this.#parts;
    const { path, query } = target;
    this.#parts.checkOpen();
    gate.checkSource(request);
    allowSource(request, response);
    if (request.method === "OPTIONS") return void response.writeHead(204, PREFLIGHT).end();
    if (path === "") return void response.writeHead(308, { Location: `${basePath}/` }).end();
    if (path === "/health") return sendJson(response, 200, HEALTHY);
    if (!path.startsWith("/api/")) {
      const readable = request.method === "GET" || request.method === "HEAD";
      if (readable && this.#files !== undefined && (await sendFile(response, this.#files, path))) return;
      throw this.#notFound();
    }

    gate.admit(request);
    const { route, params } = this.#match(request, response, path);
    const given =
      route.method === "POST" ? await readJson(request, limits.maxMessageBytes) : Object.fromEntries(query);
    const input = route.input && parsed(route.input, given, route.method === "POST" ? "body" : "query");
    const run = params.run === undefined ? ("" as SessionId) : await runs.find(params.run);
    const result = await route.handle({ run, params, input, signal });
    if (Symbol.asyncIterator in Object(result))
      await sendText(response, result as AsyncIterable<string>, signal, limits.slowReaderMs);
    else sendJson(response, route.status ?? 200, result);
  }

  #match(
    { method }: IncomingMessage,
    response: ServerResponse,
    path: string,
  ): { route: Route; params: Record<string, string> } {
    const matches = this.#routes.flatMap((route) => {
      const params = paramsOf(route.path, path);
      return params ? [{ route, params }] : [];
    });
    if (matches.length === 0) throw this.#notFound();
    const found = matches.find(({ route }) => route.method === (method === "HEAD" ? "GET" : method));
    if (found) return found;
    const allowed = matches.map(({ route }) => route.method).join(", ");
    response.setHeader("Allow", allowed);
    throw new ServerError("method_not_allowed", `This route takes ${allowed}.`);
  }

  #notFound(): ServerError {
    return new ServerError(
      "not_found",
      `There is nothing here. ${this.#parts.basePath}/api/openapi.json lists the routes.`,
    );
  }
}

function paramsOf(pattern: string, path: string): Record<string, string> | undefined {
  const wanted = pattern.split("/");
  const given = path.split("/");
  if (
    wanted.length !== given.length ||
    wanted.some((part, at) => !part.startsWith("{") && part !== given[at])
  )
    return undefined;
  try {
    return Object.fromEntries(
      wanted.flatMap((part, at) =>
        part.startsWith("{") ? [[part.slice(1, -1), decodeURIComponent(given[at] ?? "")]] : [],
      ),
    );
  } catch (cause) {
    throw new ServerError("invalid_request", "The path is not valid percent-encoding.", { cause });
  }
}

/** A request's JSON; `{}` if it has none. */
async function readJson(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  if (Number(request.headers["content-length"]) > maxBytes) throw tooLarge(maxBytes);
  // An application's own middleware, such as express.json(), may have got there first.
  if (request.readableEnded) return Reflect.get(request, "body") ?? {};
  const bytes = await readBytes(request, maxBytes);
  if (bytes.length === 0) return {};
  if (!/^application\/json\s*(;|$)/i.test(request.headers["content-type"] ?? "")) {
    throw new ServerError("unsupported_media_type", "Send the body with `Content-Type: application/json`.");
  }
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new ServerError("invalid_request", "The body is not JSON in UTF-8.", { cause });
  }
}

/** Past the limit it keeps nothing, but leaves the connection open for the refusal. */
function readBytes(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) chunks.push(chunk);
      else reject(tooLarge(maxBytes));
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", reject);
  });
}

function tooLarge(maxBytes: number): ServerError {
  return new ServerError("too_large", `The body is over the limit of ${maxBytes} bytes. Send less.`);
}

/** What a request asks for, below the server's base path. */
export interface Target {
  /** Still percent-encoded. Empty for the base path with no slash after it. */
  readonly path: string;
  readonly query: URLSearchParams;
}

/** A request's target, or nothing if it is outside the base path. */
export function targetOf(request: IncomingMessage, basePath: string): Target | undefined {
  // Express cuts its mount point from `url`, but not for an upgrade.
  const url: string = Reflect.get(request, "originalUrl") ?? request.url ?? "/";
  const [path = "", ...query] = url.split("?");
  if (path !== basePath && !path.startsWith(`${basePath}/`)) return undefined;
  return { path: path.slice(basePath.length), query: new URLSearchParams(query.join("?")) };
}
