import type { ServerFrame } from "../protocol/frames.js";
import type { ChatReply, ChatRequest, Problem } from "../protocol/messages.js";
import { type Client, ClientError, errorOf, type RunStarter, type ViewOptions } from "./client.js";
import { type ConnectionStatus, LiveSocket } from "./live-socket.js";

/** What `createClient` takes. */
export interface ClientOptions {
  /** The server's address, with its base path if it has one. A query or a fragment is ignored. */
  readonly url: string;
  readonly token: string;
  readonly onStatus?: (status: ConnectionStatus) => void;
}

/** A client for browsers and Node. It opens a socket only when asked to follow or stream. */
export function createClient({ url, token, onStatus }: ClientOptions): Client & RunStarter {
  if (!/^https?:\/\/./.test(url) || !/^[\w.~-]+$/.test(token)) {
    throw new ClientError(
      "invalid_argument",
      "Give createClient the server's http or https `url`, and its `token` as it was printed.",
    );
  }
  const base = url.replace(/\/*([?#].*)?$/, "");
  const request = requester(base, token);
  const socket = new LiveSocket({
    base,
    token,
    onStatus,
    probe: () => request("GET", "/health", { signal: AbortSignal.timeout(10_000) }),
  });
  const json = async <Value>(...call: Parameters<typeof request>): Promise<Value> =>
    (await (await request(...call)).json()) as Value;
  const viewPath = (run: string, name: string, { query }: ViewOptions): string =>
    `${pathOf(run, "views", name)}?${new URLSearchParams(query)}`;

  return {
    listRuns: () => json("GET", "/runs"),
    startRun: (body) => json("POST", "/runs", { body }),
    startOptions: () => json("GET", "/start-options"),
    getRun: (run) => json("GET", pathOf(run)),
    getEvents: (run, { afterSequence = 0, limit = 200 } = {}) =>
      json("GET", `${pathOf(run, "events")}?afterSequence=${afterSequence}&limit=${limit}`),
    chat: (run, text, options = {}) => {
      const { onText, onLookUp, signal, mode, step, thread, idempotencyKey, regenerate } = options;
      const body = { text, mode, step, thread, idempotencyKey, regenerate };
      return onText || onLookUp
        ? streamChat(socket, { run, ...body }, options)
        : json("POST", pathOf(run, "chat"), { body, signal });
    },
    addNote: (run, text, { step, idempotencyKey } = {}) =>
      json("POST", pathOf(run, "notes"), { body: { text, step, idempotencyKey } }),
    withdrawNote: async (run, noteId) => void (await request("DELETE", pathOf(run, "notes", noteId))),
    pause: (run, body) => json("POST", pathOf(run, "pause"), { body }),
    cancel: (run, body) => json("POST", pathOf(run, "cancel"), { body }),
    resume: (run) => json("POST", pathOf(run, "resume")),
    view: (run, name, options = {}) => json("GET", viewPath(run, name, options), options),
    async *viewText(run, name, options = {}) {
      yield* piecesOf(await request("GET", viewPath(run, name, options), options));
    },
    act: async <Result>(run: string, name: string, body?: object) =>
      (await json<{ result: Result }>("POST", pathOf(run, "actions", name), { body })).result,
    ...subscriptions(socket),
    close: () => socket.close(),
  };
}

function subscriptions(socket: LiveSocket): Pick<Client, "followRuns" | "followEvents" | "followFeed"> {
  return {
    followRuns: ({ onRuns, onError }) =>
      socket.start({
        resumes: true,
        onError,
        frame: (id) => ({ type: "runs", id }),
        onFrame: (frame) => frame.type === "runs" && onRuns(frame.runs as never),
      }),
    followEvents(run, { afterSequence: from = 0, onEvents, onError }) {
      let afterSequence = from;
      const onFrame = (frame: ServerFrame): void => {
        if (frame.type !== "events") return;
        afterSequence = frame.events.at(-1)?.sequence ?? afterSequence;
        onEvents(frame.events);
      };
      return socket.start({
        resumes: true,
        onError,
        onFrame,
        frame: (id) => ({ type: "events", id, run, afterSequence }),
      });
    },
    followFeed(run, name, { onItems, onError }) {
      let frames = 0;
      return socket.start({
        resumes: true,
        onError,
        frame(id) {
          frames = 0;
          return { type: "feed", id, run, name };
        },
        onFrame: (frame) => frame.type === "feed" && onItems(frame.items as never, frames++ === 0),
      });
    },
  };
}

function streamChat(
  socket: LiveSocket,
  request: ChatRequest & { readonly run: string },
  { onText, onLookUp, signal }: NonNullable<Parameters<Client["chat"]>[2]>,
): Promise<ChatReply> {
  let abort = (): void => {};
  return new Promise<ChatReply>((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = socket.start({
      resumes: false,
      frame: (id) => ({ type: "chat", id, ...request, ...(onLookUp && { lookUps: true }) }),
      onError: reject,
      onFrame(frame) {
        if (frame.type === "text") onText?.(frame.text);
        if (frame.type === "lookUp") onLookUp?.(frame.lookUp);
        if (frame.type === "reply") resolve(frame.reply);
      },
    });
    abort = () => {
      stop();
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
  }).finally(() => signal?.removeEventListener("abort", abort));
}

/** Safari cannot iterate a stream, so it is read by hand. */
async function* piecesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.getReader();
  if (!reader) return;
  const decoder = new TextDecoder();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read())
      yield decoder.decode(read.value, { stream: true });
  } finally {
    await reader.cancel().catch(() => {});
  }
}

function pathOf(...parts: string[]): string {
  return `/runs/${parts.map(encodeURIComponent).join("/")}`;
}

/** Makes one HTTP request below `/api`, and resolves only to a success. */
export type Requester = (
  method: string,
  path: string,
  options?: { readonly body?: unknown; readonly signal?: AbortSignal },
) => Promise<Response>;

function requester(base: string, token: string): Requester {
  return async (method, path, { body, signal } = {}) => {
    const response = await fetch(`${base}/api${path}`, {
      method,
      signal,
      headers: {
        Authorization: `Bearer ${token}`,
        ...(body !== undefined && { "Content-Type": "application/json" }),
      },
      body: body === undefined ? undefined : JSON.stringify(body),
    }).catch((cause: unknown) => {
      signal?.throwIfAborted();
      throw new ClientError(
        "unreachable",
        `The server at ${base} cannot be reached. Check that it is running.`,
        { cause },
      );
    });
    if (response.ok) return response;
    const problem = ((await response.json().catch(() => null)) as { error?: Problem } | null)?.error;
    const stranger = {
      code: "unreachable",
      message: `${base} answered with status ${response.status}, and not as a Correx server does.`,
    };
    throw errorOf(typeof problem?.code === "string" ? problem : stranger);
  };
}
