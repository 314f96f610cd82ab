import { setImmediate } from "node:timers/promises";
import type { WebSocket } from "ws";
import { ServerError } from "../errors.js";
import { parsed } from "../failure.js";
import type { ServerParts } from "../parts.js";
import { type ClientFrame, clientFrameSchema, type ServerFrame } from "../protocol/frames.js";
import type { ChatLookUp } from "../protocol/messages.js";
import { PROTOCOL_VERSION } from "../protocol/version.js";
import { sendInBatches } from "./batches.js";

type Request = Exclude<ClientFrame, { type: "stop" }>;

/** One client's socket, and its requests in flight. */
export class Connection {
  /** Resolves when the socket has closed and its requests have stopped. */
  readonly done: Promise<void>;
  readonly #socket: WebSocket;
  readonly #parts: ServerParts;
  readonly #requests = new Map<string, { readonly stop: AbortController; readonly ended: Promise<void> }>();

  constructor(socket: WebSocket, address: string | undefined, parts: ServerParts) {
    this.#socket = socket;
    this.#parts = parts;
    const heartbeatMs = Math.ceil(parts.limits.slowReaderMs / 2);
    const beating = this.#beat(heartbeatMs);
    socket.on("message", (data) => this.#receive(String(data), address));
    // The library has already closed the socket, with a code that says why.
    socket.on("error", () => {});
    this.done = new Promise((resolve) => socket.once("close", resolve)).then(async () => {
      clearInterval(beating);
      for (const { stop } of this.#requests.values()) stop.abort();
      await Promise.all([...this.#requests.values()].map(({ ended }) => ended));
    });
    this.#send({ type: "hello", protocol: PROTOCOL_VERSION, heartbeatMs });
  }

  close(): Promise<void> {
    this.#socket.close(1001, "The server is closing.");
    const timer = setTimeout(() => this.#socket.terminate(), 1000);
    return this.done.finally(() => clearTimeout(timer));
  }

  /** A ping queues behind unsent data, so a reader that has stopped is found out as a dead one is. */
  #beat(heartbeatMs: number): NodeJS.Timeout {
    let unanswered = 0;
    this.#socket.on("pong", () => {
      unanswered = 0;
    });
    return setInterval(() => {
      if (unanswered++ >= 2) return this.#socket.terminate();
      this.#socket.ping();
      // A page cannot see pings, and needs some sign that the line is alive.
      this.#send({ type: "heartbeat" });
    }, heartbeatMs);
  }

  #receive(text: string, address: string | undefined): void {
    const value = jsonOf(text);
    const given: unknown = Reflect.get(Object(value), "id");
    const id = typeof given === "string" && given !== "" && given.length <= 64 ? given : null;
    const running = id === null ? undefined : this.#requests.get(id);
    try {
      if (running && Reflect.get(Object(value), "type") === "stop") {
        running.stop.abort();
        return;
      }
      this.#parts.gate.count(address);
      if (value === undefined) throw new ServerError("invalid_request", "A frame must be JSON.");
      if (running)
        throw new ServerError("invalid_request", `The id ${id} is in use on this socket. Choose another.`);
      const frame = parsed(clientFrameSchema, value, "frame");
      if (frame.type !== "stop") this.#start(frame);
    } catch (error) {
      // An error with a running request's id would say that the request had ended.
      this.#send({ type: "error", id: running ? null : id, error: this.#parts.explain(error).problem });
    }
  }

  #start(request: Request): void {
    const { id } = request;
    const { limits, explain, checkOpen } = this.#parts;
    checkOpen();
    if (this.#requests.size >= limits.maxRequestsPerSocket) {
      throw new ServerError(
        "too_many_requests",
        `A socket may have ${limits.maxRequestsPerSocket} requests in flight. Stop one first.`,
      );
    }
    const stop = new AbortController();
    const ended = this.#serve(request, stop.signal)
      .catch(
        (error: unknown): ServerFrame =>
          stop.signal.aborted ? { type: "end", id } : { type: "error", id, error: explain(error).problem },
      )
      .then((last) => {
        this.#requests.delete(id);
        this.#send(last);
      });
    this.#requests.set(id, { stop, ended });
  }

  /** Resolves to the request's last frame. */
  async #serve(request: Request, signal: AbortSignal): Promise<ServerFrame> {
    const { runs } = this.#parts;
    const { id, type } = request;
    const sendAs = (field: string) => (json: string) =>
      this.#write(`{"type":"${type}","id":${JSON.stringify(id)},"${field}":${json}}`);
    if (request.type === "runs") {
      for await (const json of runs.followList(signal)) await sendAs("runs")(json);
      return { type: "end", id };
    }
    const run = await runs.find(request.run);
    if (request.type === "chat") {
      const onText = (text: string): void => this.#send({ type: "text", id, text });
      const onLookUp = (lookUp: ChatLookUp): void => this.#send({ type: "lookUp", id, lookUp });
      const context = { signal, onText, ...(request.lookUps && { onLookUp }) };
      return { type: "reply", id, reply: await runs.chat(run, request, context) };
    }
    if (request.type === "events")
      await sendInBatches(runs.events(run, request.afterSequence ?? 0, signal), sendAs("events"));
    else await sendInBatches(until(signal, runs.feed(run, request.name, signal)), sendAs("items"));
    return { type: "end", id };
  }

  #send(frame: ServerFrame): void {
    void this.#write(JSON.stringify(frame));
  }

  /** Resolves once the system has taken the text or the socket is gone, and others have had a turn. */
  async #write(text: string): Promise<void> {
    if (this.#socket.bufferedAmount > this.#parts.limits.maxBufferedBytes) this.#socket.terminate();
    await new Promise((resolve) => this.#socket.send(text, resolve));
    await setImmediate();
  }
}

/** Ends a feed that goes on after its signal has aborted. */
async function* until(signal: AbortSignal, source: AsyncIterable<unknown>): AsyncGenerator<unknown> {
  for await (const item of source) {
    if (signal.aborted) return;
    yield item;
  }
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
