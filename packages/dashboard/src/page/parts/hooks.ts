import { messageOf } from "@correx/control/wording";
import { useEffect, useState } from "react";

/** A value from the server, or why there is none. */
export interface Loaded<Value> {
  readonly value?: Value;
  readonly error?: string;
  retry(): void;
}

/** Loads anew whenever `version` changes, and shows the old value meanwhile. */
export function useLoaded<Value>(
  version: string,
  load: (signal: AbortSignal) => Promise<Value>,
): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  const [tries, setTries] = useState(0);
  // `version` stands for all that `load` depends on.
  useEffect(() => {
    const stop = new AbortController();
    load(stop.signal).then(
      (value) => stop.signal.aborted || setState({ value }),
      (error: unknown) =>
        stop.signal.aborted || setState(({ value }) => ({ value, error: messageOf(error) })),
    );
    return () => stop.abort();
  }, [version, tries]);
  return { ...state, retry: () => setTries(tries + 1) };
}

/** Something that a person set off, which takes time and may be refused. */
export interface Attempt {
  readonly busy: boolean;
  readonly error: string | undefined;
  run(work: () => Promise<unknown>): void;
}

export function useAttempt(): Attempt {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  return {
    busy: state.busy,
    error: state.error,
    run(work) {
      if (state.busy) return;
      setState({ busy: true });
      work().then(
        () => setState({ busy: false }),
        (error: unknown) => setState({ busy: false, error: messageOf(error) }),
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
