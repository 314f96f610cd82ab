import type { ClientFrame, ServerFrame } from "../protocol/frames.js";
import { SOCKET_PROTOCOL, TOKEN_PROTOCOL_PREFIX } from "../protocol/version.js";
import { ClientError, errorOf } from "./client.js";

/** How a client's socket is doing. It keeps trying while `offline`, and has given up once `refused`. */
export type ConnectionStatus = "connecting" | "open" | "offline" | "refused";

/** One request on the socket. */
export interface Exchange {
  /** The request, made anew for each connection. */
  frame(id: string): ClientFrame;
  /** Whether it is sent again after a reconnect. */
  readonly resumes: boolean;
  onFrame(frame: ServerFrame): void;
  onError(error: ClientError): void;
}

/** What a socket needs to know. */
export interface LiveSocketOptions {
  readonly base: string;
  readonly token: string;
  /** An HTTP request with the same token: a browser does not say why a socket was refused. */
  probe(): Promise<unknown>;
  readonly onStatus: ((status: ConnectionStatus) => void) | undefined;
}

/** The part of a WebSocket that browsers, Node and the ws package share. */
interface Socket {
  onmessage: ((event: { data: unknown }) => void) | null;
  onclose: ((event: { code: number }) => void) | null;
  onerror: (() => void) | null;
  send(text: string): void;
  close(): void;
}

const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 4000;
const HELLO_TIMEOUT_MS = 20_000;
const REFUSALS = ["unauthorized", "forbidden_host", "forbidden_origin"];
const DISCONNECTED = {
  code: "disconnected",
  message: "The connection to the server was lost before its answer came.",
};
const TOO_LARGE = { code: "too_large", message: "The message is over the server's size limit. Send less." };

/** A socket that opens on first use, and reconnects until it is closed or refused. */
export class LiveSocket {
  readonly #options: LiveSocketOptions;
  readonly #exchanges = new Map<string, Exchange>();
  #socket: Socket | undefined;
  #state: "idle" | "connecting" | "open" | "closed" = "idle";
  #timer: ReturnType<typeof setTimeout> | undefined;
  #silenceMs = HELLO_TIMEOUT_MS;
  #failures = 0;
  #lastId = 0;

  constructor(options: LiveSocketOptions) {
    this.#options = options;
  }

  /** Starts a request, and returns the function that stops it. */
  start(exchange: Exchange): () => void {
    if (this.#state === "closed")
      throw new ClientError("disconnected", "This client is closed. Make another.");
    const id = String(++this.#lastId);
    this.#exchanges.set(id, exchange);
    if (this.#state === "open") this.#send(exchange.frame(id));
    else if (this.#state === "idle") {
      this.#state = "connecting";
      this.#options.onStatus?.("connecting");
      void this.#connect();
    }
    return () => {
      if (this.#exchanges.delete(id) && this.#state === "open") this.#send({ type: "stop", id });
    };
  }

  close(): void {
    this.#state = "closed";
    this.#hangUp();
    this.#fail(errorOf(DISCONNECTED), ({ resumes }) => !resumes);
    this.#exchanges.clear();
  }

  async #connect(): Promise<void> {
    const { base, token } = this.#options;
    // Node 20 has no WebSocket of its own.
    const found: unknown = Reflect.get(globalThis, "WebSocket") ?? (await import("ws")).WebSocket;
    const Constructor = found as new (url: string, protocols: string[]) => Socket;
    if (this.#state === "closed") return;
    const socket: Socket = new Constructor(`${base.replace(/^http/, "ws")}/api/socket`, [
      SOCKET_PROTOCOL,
      `${TOKEN_PROTOCOL_PREFIX}${token}`,
    ]);
    this.#socket = socket;
    socket.onerror = () => {};
    socket.onclose = ({ code }) => void this.#lost(code);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(String(data)));
    this.#after(HELLO_TIMEOUT_MS, () => this.#lost());
  }

  #receive(frame: ServerFrame): void {
    if (frame.type === "hello") this.#silenceMs = Math.max(3 * frame.heartbeatMs, HELLO_TIMEOUT_MS);
    this.#after(this.#silenceMs, () => this.#lost());
    if (frame.type === "hello") {
      this.#state = "open";
      this.#failures = 0;
      for (const [id, exchange] of [...this.#exchanges]) this.#send(exchange.frame(id));
      this.#options.onStatus?.("open");
    } else if ("id" in frame && frame.id !== null) {
      const exchange = this.#exchanges.get(frame.id);
      // The subscription is sent again once the server is back.
      if (frame.type === "error" && frame.error.code === "server_closing") return;
      if (frame.type === "reply" || frame.type === "end" || frame.type === "error")
        this.#exchanges.delete(frame.id);
      if (frame.type === "error") exchange?.onError(errorOf(frame.error));
      else exchange?.onFrame(frame);
    }
  }

  async #lost(code?: number): Promise<void> {
    const { probe, onStatus } = this.#options;
    const wasOpen = this.#state === "open";
    this.#state = "connecting";
    this.#hangUp();
    const failure = wasOpen
      ? undefined
      : await probe().then(
          () => undefined,
          (error: unknown) => error,
        );
    if (this.#state !== "connecting") return;
    if (failure instanceof ClientError && REFUSALS.includes(failure.code)) {
      this.#state = "idle";
      onStatus?.("refused");
      this.#fail(failure, () => true);
      return;
    }
    const waitMs = Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#after(waitMs * (0.5 + Math.random() / 2), () => this.#connect());
    onStatus?.("offline");
    // A chat is never sent twice: the first may have added its note.
    this.#fail(
      failure instanceof ClientError ? failure : errorOf(code === 1009 ? TOO_LARGE : DISCONNECTED),
      ({ resumes }) => !resumes,
    );
  }

  #fail(error: ClientError, which: (exchange: Exchange) => boolean): void {
    for (const [id, exchange] of [...this.#exchanges]) {
      if (which(exchange) && this.#exchanges.delete(id)) exchange.onError(error);
    }
  }

  #hangUp(): void {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#socket = undefined;
  }

  #after(ms: number, act: () => Promise<void>): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }

  #send(frame: ClientFrame): void {
    this.#socket?.send(JSON.stringify(frame));
  }
}
