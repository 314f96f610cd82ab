import type { SqliteDriver } from "@correx/events/sqlite";
import type { PeerFolder } from "./install-peers.js";

/** What one run of a workload measured, by name. */
export type Figures = Readonly<Record<string, number>>;

/** What a suite is given. */
export interface Bench {
  /** Do a token amount of work, to show that the workloads still run. */
  readonly tiny: boolean;
  /** The SQLite driver that a store picks on this Node. The bare baselines use it too. */
  readonly driver: SqliteDriver;
  /** An empty folder of the suite's own, removed afterwards. */
  readonly folder: string;
}

/** Does the work once, in a new process, with an empty folder of its own. */
export type Contender = (folder: string) => Promise<Figures>;

/** One contender's figure. */
export type Source = readonly [contender: string, figure: string];

/** A bound on Correx's figure divided by the baseline's; with no baseline, on the figure itself. */
export type Target = { readonly atMost: number } | { readonly atLeast: number };

/** One line of the results. */
export interface Row {
  readonly work: string;
  readonly unit: string;
  readonly correx: Source;
  readonly baseline?: { readonly name: string; readonly source: Source };
  /** A row without one is there for context. */
  readonly target?: Target;
}

/** Contenders that take turns, and the rows that their figures make. */
export interface Suite {
  readonly rounds: number;
  /** It needs programs that not everybody has, so it runs only when it is named. */
  readonly onRequest?: boolean;
  readonly rows: readonly Row[];
  /** The contenders that need the peers installed, each with the oldest Node that it runs on, and its folder if that is not `peers`. */
  readonly peers?: Readonly<Record<string, { readonly node: number; readonly folder?: PeerFolder }>>;
  /** Builds whatever the contenders share. Its time is not counted. */
  prepare(bench: Bench): Promise<Readonly<Record<string, Contender>>>;
}
