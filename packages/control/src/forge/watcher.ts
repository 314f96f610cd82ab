import { codeOf, formatMoney, messageOf, plural } from "@correx/events/text";
import type { RunRequest, RunSummary, RunView } from "@correx/pipeline";
import { usageError } from "../errors.js";
import { runGit } from "../project/git-command.js";
import { detachRun } from "../runner/detach.js";
import { runsOf } from "../runs/find-run.js";
import { isGoing } from "../runs/go-on.js";
import type { Run, Runs } from "../runs/open-runs.js";
import { createRun, prepareRun, type StartOptions } from "../runs/start-run.js";
import { oneLine } from "../text/plain.js";
import { hasEnded } from "../wording/run-state.js";
import { alone, digest, findOwn, marked, why, writersOf } from "./comments.js";
import { dueAnswers, newFeedback, reportRound, startRound } from "./feedback.js";
import { type Forge, ForgeError, type PullRequest, type Repository, type Topic } from "./forge.js";
import { objectionTo, taskOf } from "./issue-task.js";

/** A closed pull request may be reopened, and a run that met an error may be put right. Each is looked at this rarely. */
const CLOSED_LOOKS = 60;
const TROUBLED_LOOKS = 5;
/** The ids of the runs that are made from an issue's label, and from a pull request's feedback. */
const FROM_LABEL = /^issue-\d+-[0-9a-f]{6}$/;
const ROUND = /^pr-\d+-[0-9a-f]{6}$/;

/** What a watcher works on, and within which limits. */
export interface Terms {
  readonly top: string;
  /** For the runs that it starts. */
  readonly options: Omit<StartOptions, "task">;
  readonly label: string | undefined;
  readonly concurrency: number;
  readonly maxRounds: number;
  readonly maxCostUsd: number | null;
  readonly intervalMs: number;
  readonly sandbox: RunRequest["sandbox"];
}

/** It decides from the store and the forge alone, so that another can take its place at any time. What it remembers only saves requests. */
export class Watcher {
  readonly #runs: Runs;
  readonly #forge: Forge;
  readonly #repository: Repository;
  readonly #terms: Terms;
  readonly #say: (line: string) => void;
  /** The runs and issues that need no look for some time, unless they change. */
  readonly #resting = new Map<string, { readonly updatedAt: string; readonly untilMs: number }>();
  /** The branches with no work under way and no open pull request. */
  readonly #settled = new Set<string>();
  #free = 0;

  constructor(runs: Runs, forge: Forge, repository: Repository, terms: Terms, say: (line: string) => void) {
    this.#runs = runs;
    this.#forge = forge;
    this.#repository = repository;
    this.#terms = terms;
    this.#say = say;
    const { label } = terms;
    say(
      `Watching ${repository.url} for reviews and checks${label ? `, and for issues labelled ${oneLine(label)}` : ""}.`,
    );
    if (repository.readOnly)
      say("Warning: GitHub tells only those with write access who has it, so no label or review will count.");
  }

  /** One look at everything, unless another watcher is taking one. Resolves to whether it met no error. */
  async look(signal: AbortSignal): Promise<boolean> {
    const { top, concurrency, label } = this.#terms;
    let sound = true;
    const visit = async (name: string, updatedAt: string, work: () => Promise<number>): Promise<void> => {
      const rest = this.#resting.get(name);
      if (signal.aborted || (rest?.updatedAt === updatedAt && rest.untilMs > Date.now())) return;
      const looks = await work().catch((error: unknown) => {
        if (codeOf(error) === "forge_unavailable") throw error;
        this.#say(`${name}: ${oneLine(messageOf(error))}`);
        sound = false;
        return TROUBLED_LOOKS;
      });
      this.#resting.set(name, { updatedAt, untilMs: Date.now() + looks * this.#terms.intervalMs });
    };
    await alone(this.#runs, this.#repository.url, async () => {
      const all = await this.#runs.pipeline.list();
      const here = all.filter(await runsOf(top, this.#runs.env));
      this.#free = concurrency - here.filter((run) => isUnattended(run) && isUnderWay(run)).length;
      for (const { id, branch, updatedAt, issueUrl } of here.toReversed()) {
        const chain = here.filter((run) => run.branch === branch);
        const latest = all.find((run) => run.issueUrl === issueUrl && FROM_LABEL.test(run.id));
        if (!chain.some(({ continues }) => continues === id))
          await visit(id, updatedAt, () =>
            this.#follow({ ...this.#runs, id }, chain, latest?.branch === branch),
          );
      }
      if (!label || this.#free <= 0) return;
      for (const { url, updatedAt } of await this.#forge.labelledIssues(label)) {
        const earlier = all.filter(({ issueUrl }) => issueUrl === url);
        if (this.#free > 0 && earlier.every(({ branch }) => this.#settled.has(branch)))
          await visit(url, updatedAt, () => this.#takeUp(url, label, earlier));
      }
    });
    return sound;
  }

  /**
   * Does what the latest run of a branch needs. Of an issue's branches, only the newest keeps its comment.
   * Resolves to how many looks it can be left for.
   */
  async #follow(run: Run, chain: readonly RunSummary[], isNewest: boolean): Promise<number> {
    let view = await run.pipeline.view(run.id);
    const fromLabel = chain.some(({ id }) => FROM_LABEL.test(id));
    const pull =
      view.pullRequestUrl && !view.landed ? await this.#forge.pullRequest(view.pullRequestUrl) : null;
    const issue = fromLabel && view.issueUrl ? await this.#forge.issue(view.issueUrl) : null;
    const over =
      pull && pull.state !== "open"
        ? `The pull request was ${pull.state}.`
        : issue?.open === false
          ? "The issue was closed."
          : null;
    let capped: string | null = null;
    let failure: unknown;
    if (hasEnded(view)) {
      if (!over && view.status === "COMPLETED" && !view.landed) {
        capped = await this.#advance(run, view, pull, chain).catch((error: unknown) => {
          if (codeOf(error) === "forge_unavailable") throw error;
          failure = error;
          return null;
        });
      }
    } else if (over && isUnattended(view)) {
      await run.pipeline.cancel(run.id, { reason: over });
      this.#say(`${run.id}: Stopped. ${over}`);
    } else if (isUnattended(view) && isUnderWay(view) && !isGoing(view)) {
      if (this.#terms.sandbox && !view.sandboxed)
        throw usageError(
          `Its runner is gone, and it has no sandbox. To go on without: correx resume ${run.id}`,
        );
      await this.#drive(run, "Its runner was gone, and it goes on.");
    }
    view = await run.pipeline.view(run.id);
    if (view.continuedBy) view = await run.pipeline.view(view.continuedBy);
    const status = capped ?? statusOf(view, pull);
    if (issue && isNewest) await this.#keepStatus(issue, status, true);
    const stopped = capped !== null || (ROUND.test(view.id) && !hasEnded(view) && !isUnderWay(view));
    if (pull?.state === "open") await this.#keepStatus(pull, status, stopped);
    if (failure) throw failure;

    const done = hasEnded(view) && (view.pullRequestUrl === null || over !== null || Boolean(view.landed));
    this.#settled[done ? "add" : "delete"](view.branch);
    return !done ? 0 : pull && pull.state !== "merged" ? CLOSED_LOOKS : Infinity;
  }

  /** Publishes, answers and starts the next round of a completed run. Resolves to the cap that stops that, if one does. */
  async #advance(
    run: Run,
    view: RunView,
    pull: PullRequest | null,
    chain: readonly RunSummary[],
  ): Promise<string | null> {
    if (view.publishFailed && (pull || isUnattended(view))) {
      try {
        this.#say(`${run.id}: Published to ${(await run.pipeline.publish(run.id)).pullRequestUrl}`);
        return null;
      } catch (error) {
        // The next round brings the two sides together.
        if (codeOf(error) !== "branch_diverged" || !pull) throw error;
      }
    }
    if (!pull) return null;
    if ((await dueAnswers(this.#forge, view, pull)).length > 0) await reportRound(run, view, pull.url);
    const feedback = await newFeedback(view, pull, writersOf(this.#forge, pull));
    // Failed checks wait for the others, so that one round has them all.
    const running = pull.checks.some(({ state }) => state === "running");
    if (!view.publishFailed && feedback.every(({ sourceId }) => running && sourceId.startsWith("check:")))
      return null;

    const { maxRounds, maxCostUsd, sandbox } = this.#terms;
    const spent = chain.filter(isUnattended).reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0);
    const cap =
      chain.filter(({ id }) => ROUND.test(id)).length >= maxRounds
        ? plural(maxRounds, "round")
        : maxCostUsd !== null && spent >= maxCostUsd
          ? formatMoney(maxCostUsd)
          : null;
    if (cap)
      return `Correx has reached its limit of ${cap} for ${pull.url}. To go on: \`correx continue ${run.id} --from-pr\``;
    if (this.#free <= 0) return null;
    const budget = { maxCostUsd: maxCostUsd === null ? null : maxCostUsd - spent };
    const round = await startRound(run, pull, feedback, { budget, sandbox });
    this.#free -= 1;
    await this.#drive(round.run, `Started, with ${plural(feedback.length, "step")}, for ${pull.url}`);
    return null;
  }

  /** Starts a run for the latest labelling of an issue, unless that has had one or is not to be trusted. */
  async #takeUp(url: string, label: string, earlier: readonly RunSummary[]): Promise<number> {
    const issue = await this.#forge.issue(url);
    const labelling = issue.labellings.findLast((each) => each.label.toLowerCase() === label.toLowerCase());
    if (!labelling || !issue.open) return 0;
    const id = `issue-${issue.number}-${digest(url, labelling.id)}`;
    if (earlier.some((run) => run.id === id || Date.parse(run.createdAt) >= Date.parse(labelling.at)))
      return Infinity;
    const writers = writersOf(this.#forge, issue);
    const objection = await objectionTo(issue, labelling, writers);
    if (objection) {
      this.#say(`${url} is left alone: ${objection}`);
      return Infinity;
    }
    const { options } = this.#terms;
    const base = options.base ?? (await this.#freshBase());
    const prepared = await prepareRun(this.#runs, {
      ...options,
      ...(await taskOf(issue, writers)),
      id,
      base,
      pr: true,
    });
    const { run } = await createRun(this.#runs, prepared);
    this.#free -= 1;
    await this.#drive(run, `Started, for ${url}`);
    await this.#keepStatus(issue, statusOf(await run.pipeline.view(id), null), true);
    return 0;
  }

  /** The default branch as the remote has it now, whatever is checked out. */
  async #freshBase(): Promise<string> {
    const { path, defaultBranch } = this.#repository;
    const git = (...args: string[]) =>
      runGit(args, this.#terms.top, { ...this.#runs.env, GIT_TERMINAL_PROMPT: "0" });
    const rows = (await git("remote", "--verbose")).stdout.split("\n").map((row) => row.split(/\s/));
    const named = rows.find(
      ([, url]) =>
        url
          ?.toLowerCase()
          .replace(/(\.git)?\/?$/, "")
          .split(/[:/]/)
          .slice(-2)
          .join("/") === path.toLowerCase(),
    );
    const remote = named?.[0] ?? "origin";
    const ref = `refs/remotes/${remote}/${defaultBranch}`;
    const { exitCode, output } = await git(
      "fetch",
      "--quiet",
      "--no-write-fetch-head",
      "--",
      remote,
      `+refs/heads/${defaultBranch}:${ref}`,
    );
    if (exitCode !== 0)
      throw new ForgeError(
        "forge_unavailable",
        `Git could not fetch from ${remote}: ${oneLine(output, 300)}`,
      );
    return ref;
  }

  /** Runners are detached, so that the work outlives the watcher. */
  async #drive(run: Run, news: string): Promise<void> {
    this.#say(`${run.id}: ${news}`);
    if ((await run.pipeline.view(run.id)).remote !== null) return;
    await detachRun(run).catch((error: unknown) => {
      if (!["run_locked", "run_finished"].includes(codeOf(error) ?? "")) throw error;
    });
  }

  /** Brings Correx's one comment on a topic up to date. With `create`, it writes one if there is none. */
  async #keepStatus(topic: Topic, text: string, create: boolean): Promise<void> {
    const body = marked("status", text);
    const own = await findOwn(topic.comments, "status", writersOf(this.#forge, topic));
    if (own ? own.body === body : !create) return;
    await (own ? this.#forge.edit(topic, own, body) : this.#forge.post(topic, body));
    this.#say(`${topic.url}: ${text.split("\n", 1)[0]}`);
  }
}

function isUnattended({ id }: RunSummary): boolean {
  return FROM_LABEL.test(id) || ROUND.test(id);
}

function isUnderWay({ status }: RunSummary): boolean {
  return status === "RUNNING" || status === "IDLE";
}

function statusOf(view: RunView, pull: PullRequest | null): string {
  const { pullRequestUrl: url, steps } = view;
  const run = `the run \`${view.id}\``;
  if (pull && pull.state !== "open") return `${url} was ${pull.state}.`;
  if (view.cancelled) return `Correx has stopped ${run}.${why(view.reason)}`;
  const progress = steps.length > 0 ? ` Steps left: ${steps.length - view.stepsDone}.` : "";
  if (isUnderWay(view)) return `Correx is working on ${url ?? "this"} in ${run}.${progress}`;
  if (view.status !== "COMPLETED")
    return `Correx needs a person to resume ${run}.${why(view.question ?? view.reason)}`;
  if (view.publishFailed) return `Correx has finished ${run}, but could not yet publish it.`;
  return url
    ? `${url} is ready for review.`
    : `Correx has finished ${run} with no commit.${why(steps.at(-1)?.summary ?? steps.at(-1)?.reason)}`;
}
