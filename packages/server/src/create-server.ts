import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  createServer as createHttpServer,
  type Server as HttpServer,
  type IncomingMessage,
  type ServerResponse,
} from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Duplex } from "node:stream";
import type { EventStore } from "@correx/events";
import type { Router } from "@correx/router";
import { Gate } from "./access/gate.js";
import { ServerError } from "./errors.js";
import { explainer } from "./failure.js";
import { HttpApi, targetOf } from "./http/http-api.js";
import { openApiRoute } from "./http/openapi.js";
import { sendFailure } from "./http/respond.js";
import { routesOf } from "./http/routes.js";
import { limitsOf, type ServerLimits } from "./limits.js";
import type { ServerParts } from "./parts.js";
import { Runs } from "./runs.js";
import { refuse, SocketApi } from "./socket/socket-api.js";
import type { WorkflowAdapter } from "./workflow-adapter.js";

/** What `createServer` takes. Only `store` and `router` are required. */
export interface ServerOptions {
  readonly store: EventStore;
  /** Make it with `rememberChat: true`, so that a conversation has a memory. */
  readonly router: Router;
  readonly workflow?: WorkflowAdapter;
  /** By default, 256 random bits. */
  readonly token?: string;
  /** Who the notes that clients add are from. */
  readonly actor?: string;
  /** A folder with a web page. Its files need no token. */
  readonly files?: string;
  /** Where the server is mounted, such as `/correx`. */
  readonly basePath?: string;
  /** Host names to answer to, besides `localhost`, addresses and the one listened on. */
  readonly allowedHosts?: readonly string[];
  /** Other origins whose pages may call, such as a proxy's. Their host names are allowed too. */
  readonly allowedOrigins?: readonly string[];
  readonly limits?: Partial<ServerLimits>;
  /** Gets the errors that a client is not shown. By default, `console.error`. */
  readonly onError?: (error: unknown) => void;
}

/** Where a server listens. */
export interface Listening {
  /** With no slash at its end. */
  readonly url: string;
  /** The address that it is bound to. */
  readonly address: string;
  readonly port: number;
}

/** A router on the network. Let it `listen`, or mount it with `handleRequest` and `handleUpgrade`. */
export interface Server {
  readonly token: string;
  /** Listens on 127.0.0.1 and a free port, unless told otherwise. Throws `cannot_listen`. */
  listen(options?: { readonly port?: number; readonly host?: string }): Promise<Listening>;
  /** Answers a request under `basePath`. Any other goes to `next`, or gets a 404. */
  handleRequest(request: IncomingMessage, response: ServerResponse, next?: () => void): void;
  /** Takes an upgrade of `basePath/api/socket`, and returns whether it was one. */
  handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): boolean;
  /** Aborts what is in flight, closes the sockets and stops listening. The store stays open. */
  close(): Promise<void>;
}

/** Puts a store's runs on the network. Nothing is opened until `listen`. */
export function createServer(options: ServerOptions): Server {
  const { workflow = {}, token = randomBytes(32).toString("base64url") } = options;
  let closed = false;
  const parts = partsOf({ ...options, workflow, token }, () => closed);
  const { basePath, gate } = parts;
  const routes = routesOf(parts.runs, workflow);
  const http = new HttpApi(parts, [...routes, openApiRoute(routes, basePath)], options.files);
  const sockets = new SocketApi(parts);
  const listeners: HttpServer[] = [];
  const notFound = parts.explain(
    new ServerError(
      "not_found",
      `There is nothing here. The API is under ${basePath}/api, and its socket is ${basePath}/api/socket.`,
    ),
  );

  const server: Server = {
    token,
    handleRequest(request, response, next) {
      const target = targetOf(request, basePath);
      // At the root, with no page of its own, it leaves an application the paths that it has no use for.
      const foreign =
        next && basePath === "" && options.files === undefined && !target?.path.startsWith("/api/");
      if (target && !foreign) http.handle(request, response, target);
      else if (next) next();
      else sendFailure(response, notFound);
    },
    handleUpgrade(request, socket, head) {
      const mine = targetOf(request, basePath)?.path === "/api/socket";
      if (mine) sockets.upgrade(request, socket, head);
      return mine;
    },
    async listen({ port = 0, host = "127.0.0.1" } = {}) {
      parts.checkOpen();
      const listener = createHttpServer(
        { requestTimeout: 60_000, headersTimeout: 30_000 },
        server.handleRequest,
      );
      listener.on(
        "upgrade",
        (request, socket, head) => server.handleUpgrade(request, socket, head) || refuse(socket, notFound),
      );
      const bound = await bind(listener, port, host);
      listener.on("error", parts.explain);
      listeners.push(listener);
      gate.allowHost(host);
      const name =
        { "0.0.0.0": "127.0.0.1", "::": "[::1]" }[bound.address] ?? (isIPv6(host) ? `[${host}]` : host);
      return { url: `http://${name}:${bound.port}${basePath}`, address: bound.address, port: bound.port };
    },
    async close() {
      closed = true;
      const stopped = listeners.map((listener) => new Promise((resolve) => listener.close(resolve)));
      await Promise.all([http.close(), sockets.close()]);
      for (const listener of listeners) listener.closeAllConnections();
      await Promise.all(stopped);
    },
  };
  return server;
}

function partsOf(
  options: ServerOptions & { token: string; workflow: WorkflowAdapter },
  isClosed: () => boolean,
): ServerParts {
  const { store, router, workflow, actor, token, allowedHosts = [], allowedOrigins = [] } = options;
  const limits = limitsOf(options.limits);
  const basePath = options.basePath?.replace(/\/$/, "") ?? "";
  if (!/^(\/[\w.~-]+)*$/.test(basePath))
    throw new ServerError("invalid_argument", 'basePath must be a path such as "/correx".');
  return {
    limits,
    basePath,
    runs: new Runs({ store, router, workflow, actor, maxChats: limits.maxChats }),
    gate: new Gate({ token, allowedHosts, allowedOrigins, requestsPerSecond: limits.requestsPerSecond }),
    explain: explainer(options.onError ?? console.error),
    checkOpen() {
      if (isClosed()) throw new ServerError("server_closing", "The server has been closed.");
    },
  };
}

async function bind(listener: HttpServer, port: number, host: string): Promise<AddressInfo> {
  // To Node, an empty host means every interface.
  if (host.trim() === "")
    throw new ServerError("invalid_argument", "The host is empty. Give an address such as 127.0.0.1.");
  try {
    await once(listener.listen(port, host), "listening");
    return listener.address() as AddressInfo;
  } catch (cause) {
    const code = String(Reflect.get(Object(cause), "code"));
    const advice = {
      EADDRINUSE: "the port is in use. Choose another",
      EACCES: "that port needs more rights. Choose one above 1023",
    }[code];
    throw new ServerError(
      "cannot_listen",
      `Cannot listen on ${host}, port ${port}: ${advice ?? `${code}. Give an address of this machine and a port up to 65535`}.`,
      { cause },
    );
  }
}
