import { isSecretName } from "@correx/events/secrets";
import { invalidSetting } from "./settings.js";

/** Where a server is and how to be let in, cleaned of what copying and pasting adds. */
export interface Connection {
  /** With no final slash, query or credentials, so it is safe to show. */
  readonly baseUrl: string;
  readonly query: Readonly<Record<string, string>>;
  readonly apiKey: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
  /** What must never appear in an error. */
  readonly secrets: readonly string[];
}

interface ConnectionOptions {
  readonly baseUrl: string;
  readonly apiKey?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\x20-\x7e]*$/;

/** Checks a server's address and key. `basePath` turns the path that was given into the API's root. */
export function connectionOf(options: ConnectionOptions, basePath: (path: string) => string): Connection {
  const url = parseBaseUrl(options.baseUrl);
  const apiKey = headerValue("`apiKey`", options.apiKey ?? "") || undefined;
  const headers = Object.entries(options.headers ?? {}).map(([name, value]): [string, string] => {
    if (!HEADER_NAME.test(name)) throw invalidSetting("A name in `headers` is not a valid header name.");
    return [name, headerValue(`The header ${name}`, value)];
  });
  const otherSecrets = [...headers, ...url.searchParams]
    .filter(([name]) => isSecretName(name))
    .map(([, value]) => value.replace(/^(?:Bearer|Basic) /i, ""));
  return {
    baseUrl: url.origin + basePath(url.pathname.replace(/\/+$/, "")),
    query: Object.fromEntries(url.searchParams),
    apiKey,
    headers: Object.fromEntries(headers),
    secrets: [apiKey ?? "", ...otherSecrets].filter((secret) => secret !== ""),
  };
}

function parseBaseUrl(baseUrl: string): URL {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw invalidSetting(
      "`baseUrl` must be a URL that begins with http:// or https://, such as http://127.0.0.1:11434/v1.",
    );
  }
  if (url.username || url.password) {
    throw invalidSetting("`baseUrl` must not hold a user name or password. Use `apiKey` or `headers`.");
  }
  return url;
}

/** `fetch` would refuse a bad value too, but its error quotes it. */
function headerValue(label: string, value: string): string {
  const trimmed = String(value).trim();
  if (HEADER_VALUE.test(trimmed)) return trimmed;
  throw invalidSetting(`${label} holds a line break or a character that is not ASCII. Copy it again.`);
}
