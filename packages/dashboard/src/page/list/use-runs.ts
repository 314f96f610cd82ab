import { inPageWords, standingOf } from "@correx/control/wording";
import type { RunSummary } from "@correx/pipeline";
import { useEffect, useState } from "react";
import { unmarked } from "../parts/markdown.js";
import type { Api } from "../session/client-context.js";
import { linkTo } from "../session/route.js";
import { recall, remember } from "../session/storage.js";

const KEY = "correx.notify";

/** A run as the server lists it. */
export type ListedRun = RunSummary & { readonly archived?: boolean };

/** Follows the list of runs, and if asked to, notifies of each that comes to need the person or completes. */
export function useRuns(client: Api | null): { runs?: readonly ListedRun[]; error?: string } {
  const [state, setState] = useState<ReturnType<typeof useRuns>>({});
  useEffect(() => {
    let before: Map<string, RunSummary> | undefined;
    return client?.followRuns<ListedRun>({
      onError: ({ message }) => setState({ error: message }),
      onRuns(all) {
        const runs = all.flatMap(({ detail }) => detail ?? []);
        for (const run of before && notifies() ? runs : []) void notify(run, before?.get(run.id));
        before = new Map(runs.map((run) => [run.id, run]));
        setState({ runs });
      },
    });
  }, [client]);
  return state;
}

async function notify(run: RunSummary, was?: RunSummary): Promise<void> {
  const { label, group } = standingOf(run);
  const needsPerson = group === "attention" && label !== (was && standingOf(was).label);
  const news = run.status === "COMPLETED" ? was?.status !== "COMPLETED" : needsPerson;
  if (!news) return;
  const [body, data] = [unmarked(inPageWords(run.reason ?? "")), new URL(linkTo(run.id), location.href).href];
  await (await navigator.serviceWorker.ready).showNotification(`${label}: ${run.title}`, {
    body,
    data,
    tag: run.id,
  });
}

/** Whether this browser is to notify; null where it cannot, as without TLS. */
export function notifies(): boolean | null {
  if (!("Notification" in window && "serviceWorker" in navigator)) return null;
  return recall(KEY) !== null && Notification.permission === "granted";
}

export async function setNotifying(wanted: boolean): Promise<void> {
  if (!wanted) return remember(KEY, null);
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error("The browser blocks this page's notifications. Allow them in its settings for the site.");
  // The server's policy takes a script's address only from a Trusted Types policy.
  const worker = { createScriptURL: () => "notifications.js" };
  const policy = Reflect.get(window, "trustedTypes")?.createPolicy("notifications", worker) ?? worker;
  await navigator.serviceWorker.register(policy.createScriptURL(""));
  remember(KEY, "on");
}
