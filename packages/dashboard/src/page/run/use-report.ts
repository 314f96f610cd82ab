import type { RunReport, RunView } from "@correx/pipeline";
import { type Loaded, useLoaded } from "../parts/use-loaded.js";
import { useClient } from "../session/client-context.js";

/** A report reads the whole log, so it is fetched again only at a milestone, or when `key` changes. */
export function useReport(
  { id, head, status, stepsDone, stepCount }: RunView,
  key: number = 0,
): Loaded<RunReport> {
  const client = useClient();
  return useLoaded([id, head, status, stepsDone, stepCount, key].join(), (signal) =>
    client.view<RunReport>(id, "report", { signal }),
  );
}
