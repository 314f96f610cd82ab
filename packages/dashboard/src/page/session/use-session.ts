import { type ConnectionStatus, createClient } from "@correx/server/client";
import { useCallback, useEffect, useState } from "react";
import type { Api } from "./client-context.js";
import { type Route, routeOf } from "./route.js";
import { recall, remember } from "./storage.js";

const KEY = "correx.token";

/** The page's tie to its server, and its address. */
export interface Session {
  /** Null when signed out. */
  readonly client: Api | null;
  readonly status: ConnectionStatus;
  readonly reconnects: number;
  readonly route: Route;
  /** Null signs out, in every tab. */
  signIn(token: string | null): void;
}

/** The token in a pasted link, or the text itself if it is one. */
export function tokenIn(text: string): string | null {
  return /^(?:.*#token=)?([\w.~-]{16,512})$/.exec(text.trim())?.[1] ?? null;
}

/** Takes a link's token out of the address bar and of this entry of the history. */
function takeLinkToken(): string | null {
  if (!location.hash.startsWith("#token=")) return null;
  const token = tokenIn(location.hash);
  history.replaceState(null, "", location.pathname);
  return token;
}

export function useSession(): Session {
  // An object, so that giving the same token again tries again.
  const [login, setLogin] = useState(() => ({ token: takeLinkToken() ?? recall(KEY) }));
  const [client, setClient] = useState<Api | null>(null);
  const [status, setStatus] = useState<ConnectionStatus>("connecting");
  const [reconnects, setReconnects] = useState(0);
  const [route, setRoute] = useState(() => routeOf(location.hash));
  const signIn = useCallback((token: string | null) => {
    if (token === null) remember(KEY, null);
    setLogin({ token });
  }, []);

  useEffect(() => {
    const stop = new AbortController();
    const onHash = (): void => {
      const token = takeLinkToken();
      if (token !== null) signIn(token);
      setRoute(routeOf(location.hash));
    };
    const onStorage = ({ key, newValue }: StorageEvent): void => {
      if ((key ?? KEY) === KEY && newValue === null) signIn(null);
    };
    window.addEventListener("hashchange", onHash, { signal: stop.signal });
    window.addEventListener("storage", onStorage, { signal: stop.signal });
    window.addEventListener("online", () => setReconnects((count) => count + 1), { signal: stop.signal });
    return () => stop.abort();
  }, [signIn]);

  useEffect(() => {
    const { token } = login;
    let opened = 0;
    const onStatus = (next: ConnectionStatus): void => {
      // Only a token that worked is kept, so a stale link signs nobody out; and only once, so signing out lasts.
      if (next === "open" && opened++ === 0) remember(KEY, token);
      else if (next === "open") setReconnects((count) => count + 1);
      setStatus(next);
    };
    const made =
      token === null ? null : createClient({ url: new URL(".", location.href).href, token, onStatus });
    setClient(made);
    setStatus("connecting");
    return () => made?.close();
  }, [login]);

  return { client: status === "refused" ? null : client, status, reconnects, route, signIn };
}
