import type { RunReport, RunView } from "@correx/pipeline";
import type { ClientError } from "@correx/server/client";
import { useEffect, useReducer, useState } from "react";
import { type Loaded, useLoaded } from "../parts/hooks.js";
import { type Api, useClient } from "../session/client-context.js";
import { History } from "../timeline/history.js";

/** However fast events come, the page is drawn no more often than this. */
const DRAW_MS = 150;

/** Follows one run. The history is one object that grows, so what shows it must not be memoised. */
export function useRun(id: string): { view?: RunView; history: History; error?: ClientError } {
  const client = useClient();
  const [history] = useState(() => new History());
  const [view, setView] = useState<RunView>();
  const [error, onError] = useState<ClientError>();
  const [, draw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stopView = client.followFeed<RunView>(id, "run", {
      onError,
      onItems: (views) => setView(views.at(-1)),
    });
    const stopEvents = client.followEvents(id, {
      afterSequence: history.sequence,
      onError,
      onEvents(events) {
        for (const event of events) history.add(event);
        timer ??= setTimeout(() => {
          timer = undefined;
          draw();
        }, DRAW_MS);
      },
    });
    return () => {
      clearTimeout(timer);
      stopView();
      stopEvents();
    };
  }, [client, id, history]);
  return { view, history, error };
}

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

/** The whole of a view that is text. */
export async function readText(client: Api, run: string, name: string, query = {}): Promise<string> {
  let text = "";
  for await (const piece of client.viewText(run, name, { query })) text += piece;
  return text;
}
