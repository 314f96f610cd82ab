/** The tabs of a run's page. */
export const TABS = ["overview", "changes", "report", "chat"] as const;

/** A part of a run's page. */
export type Tab = (typeof TABS)[number] | "step";

/** Where in the page the person is. With no run, it is the list. */
export interface Route {
  readonly run?: string;
  readonly tab: Tab;
  /** A commit, or a step's number. */
  readonly item?: string;
}

/** Run ids and commits hold nothing that needs escaping. */
export function routeOf(hash: string): Route {
  const [, section, run, tab, item] = hash.split("/");
  const known = [...TABS, "step" as const].find((each) => each === tab);
  return { run: (section === "runs" && run) || undefined, tab: known ?? "overview", item };
}

export function linkTo(run: string, tab?: Tab, item?: string | number): string {
  return ["#/runs", run, tab, item].filter(Boolean).join("/");
}
