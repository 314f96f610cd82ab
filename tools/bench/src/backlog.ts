import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { CORREX, RUN_ID } from "./correx-run.js";
import { benchFolder, run } from "./processes.js";
import { createRepository } from "./sample-repository.js";

const AGENTS = join(benchFolder, "scripts/backlog");
const RUNNERS = join(benchFolder, "runners/node_modules/.bin");
const BRANCH = `correx/${RUN_ID}`;

/** A repository with a `prd.json` of independent items, which either runner can work through. */
export class Backlog {
  readonly #items: readonly string[];
  readonly #place: { readonly home: string; readonly cwd: string };

  private constructor(home: string, cwd: string, items: readonly string[]) {
    this.#items = items;
    this.#place = { home, cwd };
  }

  /** An item named `service-N` takes a port, and any other writes a file. Each agent call waits `callSeconds`. */
  static async create(home: string, items: readonly string[], callSeconds: number): Promise<Backlog> {
    const backlog = new Backlog(home, await createRepository(home, 100), items);
    const userStories = items.map((item, index) => ({
      id: `US-${index + 1}`,
      title: `Write ${item}`,
      description: "It touches a file of its own.",
      acceptanceCriteria: ["sh check.sh passes"],
      priority: 1,
      passes: false,
    }));
    writeFileSync(join(home, "wait"), `${callSeconds}\n`);
    await backlog.#git("reset", "--quiet", "--hard");
    backlog.#write("prd.json", `${JSON.stringify({ name: "Backlog", userStories }, null, 2)}\n`);
    backlog.#write("check.sh", 'test -z "$(sort ports/* | uniq -d)"\n');
    backlog.#write("ports/web", "8000\n");
    backlog.#write(".gitignore", ".ralph-tui/\n");
    await backlog.#git("add", "--all");
    await backlog.#git("commit", "--quiet", "-m", "Add the backlog");
    return backlog;
  }

  /** Resolves to the time of the whole command, and its peak memory. */
  async withCorrex(...flags: string[]): Promise<{ seconds: number; peakMegabytes: number }> {
    const { home, cwd } = this.#place;
    const meter = ["--import", import.meta.resolve("./record-memory.js")];
    const task = ["--id", RUN_ID, "--repo", cwd, "--file", join(cwd, "prd.json"), "--check", "sh check.sh"];
    const agent = ["--agent", `cmd:sh "${join(AGENTS, "agent.sh")}"`];
    const args = [...meter, CORREX, "run", ...task, ...agent, ...flags];
    const seconds = await this.#timed(() => run(process.execPath, args, { home }));
    assert.equal((await this.#commits()).length, this.#items.length);
    return { seconds, peakMegabytes: Number(readFileSync(join(home, "peak-bytes"), "utf8")) / 1e6 };
  }

  /** Resolves to the time of the whole command. Its pause between iterations and its limit on them are off. */
  async withRalph(workers: number): Promise<{ seconds: number }> {
    // It refuses to run in parallel without this.
    this.#write(".ralph-tui/config.toml", 'configVersion = "2.1"\nautoCommit = true\n');
    const args = [
      ...["run", "--prd", "prd.json", "--headless", "--no-setup", "--no-notify", "--agent", "claude"],
      ...["--parallel", String(workers), "--delay", "0", "--iterations", "0", "--target-branch", BRANCH],
    ];
    const place = { ...this.#place, path: [AGENTS, RUNNERS, process.env.PATH].join(delimiter) };
    return { seconds: await this.#timed(() => run(join(RUNNERS, "ralph-tui"), args, place)) };
  }

  /** How many of the commits that the branch has stood at fail the check. */
  async brokenCommits(): Promise<number> {
    let broken = 0;
    for (const commit of await this.#commits()) {
      await this.#git("checkout", "--quiet", "--force", "--detach", commit);
      await run("sh", ["check.sh"], this.#place).catch(() => broken++);
    }
    return broken;
  }

  /** Times a runner, and checks that its branch has every item. */
  async #timed(runner: () => Promise<string>): Promise<number> {
    const start = performance.now();
    const printed = await runner();
    const seconds = (performance.now() - start) / 1000;
    const files = await this.#git("diff", "--name-only", "main", BRANCH);
    const missing = this.#items.filter((item) => !new RegExp(`\\b${item}\\b`).test(files));
    assert.deepEqual(missing, [], `Not done: ${missing.join(", ")}\n${printed}`);
    return seconds;
  }

  async #commits(): Promise<string[]> {
    return (await this.#git("rev-list", "--first-parent", `main..${BRANCH}`)).trimEnd().split("\n");
  }

  #git(...args: string[]): Promise<string> {
    return run("git", args, this.#place);
  }

  #write(file: string, text: string): void {
    const path = join(this.#place.cwd, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
