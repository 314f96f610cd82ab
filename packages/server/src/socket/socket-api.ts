import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { offeredProtocols } from "../access/gate.js";
import { ServerError } from "../errors.js";
import type { Failure } from "../failure.js";
import { failureHeaders } from "../http/respond.js";
import type { ServerParts } from "../parts.js";
import { SOCKET_PROTOCOL } from "../protocol/version.js";
import { Connection } from "./connection.js";

/** Accepts and holds sockets. */
export class SocketApi {
  readonly #parts: ServerParts;
  readonly #upgrader: WebSocketServer;
  readonly #connections = new Set<Connection>();

  constructor(parts: ServerParts) {
    this.#parts = parts;
    this.#upgrader = new WebSocketServer({
      noServer: true,
      clientTracking: false,
      maxPayload: parts.limits.maxMessageBytes,
      handleProtocols: () => SOCKET_PROTOCOL,
    });
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    try {
      this.#admit(request);
    } catch (error) {
      refuse(socket, this.#parts.explain(error));
      return;
    }
    this.#upgrader.handleUpgrade(request, socket, head, (accepted) => {
      const connection = new Connection(accepted, request.socket.remoteAddress, this.#parts);
      this.#connections.add(connection);
      void connection.done.then(() => this.#connections.delete(connection));
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#connections].map((connection) => connection.close()));
  }

  #admit(request: IncomingMessage): void {
    const { gate, limits, checkOpen } = this.#parts;
    checkOpen();
    gate.checkSource(request);
    gate.admit(request, { socket: true });
    const offered = offeredProtocols(request);
    if (offered.length > 0 && !offered.includes(SOCKET_PROTOCOL)) {
      throw new ServerError(
        "unsupported_protocol",
        `This server speaks ${SOCKET_PROTOCOL}. Offer that subprotocol.`,
      );
    }
    if (this.#connections.size >= limits.maxSockets) {
      throw new ServerError(
        "too_many_requests",
        `The limit of ${limits.maxSockets} sockets is reached. Close one.`,
        { retryAfterMs: 1000 },
      );
    }
  }
}

/** Answers an upgrade with an ordinary HTTP error. */
export function refuse(socket: Duplex, failure: Failure): void {
  const body = JSON.stringify({ error: failure.problem });
  const headers = Object.entries({
    ...failureHeaders(failure),
    Connection: "close",
    "Content-Type": "application/json; charset=utf-8",
    "Content-Length": Buffer.byteLength(body),
  }).map(([name, value]) => `${name}: ${value}\r\n`);
  socket.on("error", () => {});
  socket.end(
    `HTTP/1.1 ${failure.status} ${STATUS_CODES[failure.status]}\r\n${headers.join("")}\r\n${body}`,
    () => socket.destroy(),
  );
}
