import { inPageWords, messageOf } from "@correx/control/wording";
import { useContext, useEffect, useState } from "react";
import { Reconnects } from "../session/client-context.js";

/** A value from the server, or why there is none. */
export interface Loaded<Value> {
  readonly value?: Value;
  readonly error?: string;
  retry(): void;
}

/** An error in the page's words. */
export function explained(error: unknown): string {
  return inPageWords(messageOf(error));
}

/** Loads anew whenever `version` changes or the server is back, and shows the old value meanwhile. */
export function useLoaded<Value>(
  version: string,
  load: (signal: AbortSignal) => Promise<Value>,
): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  const [tries, setTries] = useState(0);
  const reconnects = useContext(Reconnects);
  // `version` stands for all that `load` depends on.
  useEffect(() => {
    const stop = new AbortController();
    load(stop.signal).then(
      (value) => stop.signal.aborted || setState({ value }),
      (error: unknown) =>
        stop.signal.aborted || setState(({ value }) => ({ value, error: explained(error) })),
    );
    return () => stop.abort();
  }, [version, tries, reconnects]);
  return { ...state, retry: () => setTries(tries + 1) };
}

/** Things that a person sets off, which take time and may be refused. */
export interface Attempts {
  /** The names of those under way. One name runs once at a time. */
  readonly busy: readonly string[];
  /** The latest one's. It goes when the server is back. */
  readonly error?: string;
  run(name: string, work: () => Promise<unknown>): void;
}

export function useAttempts(): Attempts {
  const [busy, setBusy] = useState<readonly string[]>([]);
  const [error, setError] = useState<string>();
  useEffect(() => setError(undefined), [useContext(Reconnects)]);
  const run: Attempts["run"] = (name, work) => {
    if (busy.includes(name)) return;
    setBusy((names) => [...names, name]);
    setError(undefined);
    work()
      .catch((thrown: unknown) => setError(explained(thrown)))
      .finally(() => setBusy((names) => names.filter((each) => each !== name)));
  };
  return { busy, error, run };
}

/** The time, renewed at an interval while `ticking`. */
export function useNow(intervalMs: number, ticking = true): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!ticking) return;
    setNow(Date.now());
    const timer = setInterval(() => setNow(Date.now()), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs, ticking]);
  return now;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Correx`;
  }, [title]);
}
