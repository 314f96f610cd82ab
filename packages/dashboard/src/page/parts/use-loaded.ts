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
