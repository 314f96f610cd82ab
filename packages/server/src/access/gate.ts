import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { ServerError } from "../errors.js";
import { TOKEN_PROTOCOL_PREFIX } from "../protocol/version.js";

/** Who may come in. */
export interface GateOptions {
  readonly token: string;
  readonly allowedHosts: readonly string[];
  readonly allowedOrigins: readonly string[];
  readonly requestsPerSecond: number;
}

/** Checks each request's Host, Origin, token and rate. */
export class Gate {
  readonly #digest: Buffer;
  readonly #hosts: Set<string>;
  readonly #origins: Set<string>;
  readonly #rate: RateLimiter;

  constructor({ token, allowedHosts, allowedOrigins, requestsPerSecond }: GateOptions) {
    if (!/^[\w.~-]{16,512}$/.test(token)) {
      throw new ServerError(
        "invalid_argument",
        "The token must have 16 to 512 letters, digits or any of . _ ~ -. Leave it out to get a random one.",
      );
    }
    const origins = allowedOrigins.map(originOf);
    this.#digest = digest(token);
    this.#origins = new Set(origins.map(({ origin }) => origin));
    this.#hosts = new Set(["localhost", ...origins.map(({ hostname }) => hostname)]);
    this.#rate = new RateLimiter(requestsPerSecond);
    for (const name of allowedHosts) this.allowHost(name);
  }

  allowHost(name: string): void {
    this.#hosts.add(name.toLowerCase().replace(/:\d+$/, ""));
  }

  /** Refuses what another site's page sent. An address needs no listing, as only a name can be rebound to this machine. */
  checkSource({ headers: { host = "", origin } }: IncomingMessage): void {
    const [, address, name = address] =
      /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?$/.exec(host.toLowerCase()) ?? [];
    if (name === undefined || !(isIP(name) || this.#hosts.has(name))) {
      throw new ServerError(
        "forbidden_host",
        "This server does not answer to that host name. Use its address, or have the name allowed.",
      );
    }
    const own = [`http://${host.toLowerCase()}`, `https://${host.toLowerCase()}`];
    if (origin !== undefined && !own.includes(origin) && !this.#origins.has(origin)) {
      throw new ServerError(
        "forbidden_origin",
        "Pages from that origin may not use this server. Open the server's own link, or have the origin allowed.",
      );
    }
  }

  /** Refuses a missing or wrong token. Only then does the request count, so a stranger cannot use up the owner's rate. */
  admit(request: IncomingMessage, { socket = false }: { readonly socket?: boolean } = {}): void {
    const offered = socket
      ? offeredProtocols(request).find((name) => name.startsWith(TOKEN_PROTOCOL_PREFIX))
      : undefined;
    const token =
      offered?.slice(TOKEN_PROTOCOL_PREFIX.length) ??
      /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    if (token === undefined)
      throw new ServerError("unauthorized", "Send the server's token as `Authorization: Bearer TOKEN`.");
    if (!timingSafeEqual(digest(token), this.#digest)) {
      throw new ServerError(
        "unauthorized",
        "The token is wrong. Use the one that the server gave when it started.",
      );
    }
    this.count(request.socket.remoteAddress);
  }

  /** Counts a request or a frame against its address's rate. */
  count(address: string | undefined): void {
    this.#rate.take(address);
  }
}

/** The subprotocols that a socket's request offers. */
export function offeredProtocols({ headers }: IncomingMessage): string[] {
  return headers["sec-websocket-protocol"]?.split(",").map((name) => name.trim()) ?? [];
}

/** Digests are of one length, so the comparison does not give away even the token's. */
function digest(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}

function originOf(text: string): URL {
  if (/^https?:\/\/[^*]+$/i.test(text) && URL.canParse(text)) return new URL(text);
  throw new ServerError(
    "invalid_argument",
    `"${text}" is not an origin. Write one such as https://runs.example.com.`,
  );
}

const BURST_SECONDS = 10;
const MAX_ADDRESSES = 10_000;

/** A token bucket for each address. */
export class RateLimiter {
  readonly #perSecond: number;
  readonly #buckets = new Map<string, { readonly left: number; readonly at: number }>();

  constructor(perSecond: number) {
    this.#perSecond = perSecond;
  }

  /** Counts one request, or throws `too_many_requests`. */
  take(address = "", now: number = performance.now()): void {
    const full = Math.max(1, this.#perSecond * BURST_SECONDS);
    const last = this.#buckets.get(address);
    const left = last ? Math.min(full, last.left + ((now - last.at) / 1000) * this.#perSecond) : full;
    if (left < 1) {
      throw new ServerError(
        "too_many_requests",
        `The limit is ${this.#perSecond} requests a second from one address. Slow down.`,
        {
          retryAfterMs: Math.ceil(((1 - left) / this.#perSecond) * 1000),
        },
      );
    }
    if (!last && this.#buckets.size >= MAX_ADDRESSES) this.#buckets.clear();
    this.#buckets.set(address, { left: left - 1, at: now });
  }
}
