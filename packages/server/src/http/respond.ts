import { once } from "node:events";
import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname, join } from "node:path";
import type { Failure } from "../failure.js";

/** Sets what every answer has. Call it only once the Host and Origin have passed, as it repeats them. */
export function allowSource({ headers: { host, origin } }: IncomingMessage, response: ServerResponse): void {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "font-src 'self'",
    // Older Safari does not count a socket as 'self', and a policy cannot name an IPv6 address.
    `connect-src 'self'${host?.startsWith("[") ? "" : ` ws://${host} wss://${host}`}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ];
  response.setHeader("Content-Security-Policy", policy.join("; "));
  response.setHeader("Referrer-Policy", "no-referrer");
  response.setHeader("X-Content-Type-Options", "nosniff");
  response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
  response.setHeader("Cache-Control", "no-store");
  response.setHeader("Vary", "Origin");
  if (origin !== undefined) response.setHeader("Access-Control-Allow-Origin", origin);
}

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  if (status === 204) response.writeHead(status).end();
  else {
    const body = JSON.stringify(value ?? null);
    response
      .writeHead(status, {
        "Content-Type": "application/json; charset=utf-8",
        "Content-Length": Buffer.byteLength(body),
      })
      .end(body);
  }
}

/** Sends text at the reader's pace. The status waits for the first piece, so that an early error can still be told. */
export async function sendText(
  response: ServerResponse,
  pieces: AsyncIterable<string>,
  signal: AbortSignal,
  slowReaderMs: number,
): Promise<void> {
  response.setHeader("Content-Type", "text/plain; charset=utf-8");
  for await (const piece of pieces) {
    signal.throwIfAborted();
    if (response.write(piece)) continue;
    const timer = setTimeout(() => response.destroy(), slowReaderMs);
    await once(response, "drain", { signal }).finally(() => clearTimeout(timer));
  }
  response.end();
}

/** The headers that go with a refusal. */
export function failureHeaders({ status, problem }: Failure): Record<string, string> {
  return {
    ...(status === 401 && { "WWW-Authenticate": "Bearer" }),
    ...(problem.retryAfterMs !== undefined && {
      "Retry-After": String(Math.ceil(problem.retryAfterMs / 1000)),
    }),
  };
}

/** Part of an answer must not pass for the whole, so a failure after the first byte breaks the connection. */
export function sendFailure(response: ServerResponse, failure: Failure): void {
  if (response.headersSent) {
    response.destroy();
    return;
  }
  for (const [name, value] of Object.entries(failureHeaders(failure))) response.setHeader(name, value);
  sendJson(response, failure.status, { error: failure.problem });
}

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".json": "application/json; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".ico": "image/x-icon",
  ".woff2": "font/woff2",
};

/** Sends a file of a page, and resolves to whether there was one. Only plain names pass, so no path leaves the folder. */
export async function sendFile(response: ServerResponse, folder: string, path: string): Promise<boolean> {
  const name = path === "/" ? "/index.html" : path;
  const type = MEDIA_TYPES[extname(name)];
  if (type === undefined || !/^(\/[\w-][\w.-]*)+$/.test(name)) return false;
  const body = await readFile(join(folder, name)).catch(() => null);
  if (body === null) return false;
  response
    .writeHead(200, { "Content-Type": type, "Content-Length": body.length, "Cache-Control": "no-cache" })
    .end(body);
  return true;
}
