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

/** Something that a person set off, which takes time and may be refused. Its error goes when the server is back. */
export function useAttempt(): { busy: boolean; error?: string; run(work: () => Promise<unknown>): void } {
  const reconnects = useContext(Reconnects);
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  useEffect(() => setState(({ busy }) => ({ busy })), [reconnects]);
  return {
    ...state,
    run(work) {
      if (state.busy) return;
      setState({ busy: true });
      work().then(
        () => setState({ busy: false }),
        (error: unknown) => setState({ busy: false, error: explained(error) }),
      );
    },
  };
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
