import { messageOf } from "@correx/control/wording";
import { useState } from "react";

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
