import type { Outcome } from "../call.js";

/** A command's grammar and help. Its code loads only when it runs. */
export interface CommandSpec {
  readonly name: string;
  /** Such as `[run]` and `<text>`. */
  readonly args: readonly string[];
  readonly summary: string;
  readonly detail?: string;
  /** Each flag with its help. One that ends in `...` can be repeated. */
  readonly flags?: Readonly<Record<string, string>>;
  readonly examples: readonly string[];
  /** The operation's field for each flag that is named otherwise. */
  readonly fields?: Readonly<Record<string, string>>;
  /** Left out, the command performs the operation of its name, with its words and flags as the input. */
  load?(): Promise<{ execute(call: never): Outcome }>;
}

/** A command's flags, each with its name in a call and the field of the operation that it fills. */
export function flagsOf({
  flags = {},
  fields,
}: CommandSpec): Record<"flag" | "value" | "help" | "name" | "field", string>[] {
  return Object.entries(flags).map(([usage, help]) => {
    const [, flag = "", value = ""] = /(--[\w-]+)(?: <(\w+)>)?/.exec(usage) ?? [];
    const name = flag.replace(/^--(no-)?/, "").replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    return { flag, value, help, name, field: fields?.[name] ?? name };
  });
}

/** The flag of every command that reports. */
const JSON_FLAG: Readonly<Record<string, string>> = { "--json": "Print the result as JSON" };

const DRIVING_FLAGS = {
  "--agent <agent>...":
    "claude, codex, gemini, opencode, acp:COMMAND, cmd:COMMAND or a name from the settings; repeat it for a chain",
  "--model <name>": "The model that the first agent uses, by that agent's name for it",
  "--reviewer <agent>...": "The agent that reviews, named as for --agent; repeat it for a chain",
  "--parallel <n>": "Develop up to this many steps at once, from 1 to 64",
  "--max-cost <usd>": "Pause once the run has cost this much, or none",
  "--max-time <duration>": "Pause after this much working time, such as 8h, or none",
  "--until <time>": "Pause at this time, such as 07:00, or none",
  "--detach": "Return once the worktree is ready, and go on in the background",
  "--plain": "Print plain lines on a terminal too, with no live view",
  "--json": "Print events as JSON lines",
};

const APPROVE_HELP = "Pause once there is a plan, until you approve it";
const REVISIT_FLAGS = {
  "--id <name>": "The id of the continuation, if the run has finished",
  ...DRIVING_FLAGS,
};
const goOn: CommandSpec["load"] = () => import("../commands/go-on.js");
const inspect =
  (name: "diff" | "logs" | "wait" | "events" | "replay"): CommandSpec["load"] =>
  async () => ({ execute: (await import("../commands/inspect.js"))[name] });
const REPO_FLAG = { "--repo <dir>": "The repository (default: this one)" };

/** Every command, under its heading in the help. */
export const CATALOG: Readonly<Record<string, readonly CommandSpec[]>> = {
  "A first night": [
    {
      name: "run",
      args: ["[task]"],
      summary: "Start a run",
      detail:
        "It works in a worktree and on a branch of its own, so your checkout is not touched. A checklist, or a task file of spec-kit, Kiro, OpenSpec, task-master, beads or Ralph, is its own plan, and its finished items are marked.",
      flags: {
        "--file <file>": "Read the task from a file; - is standard input",
        "--issue <number>": "Take the task from a GitHub issue, by its number or URL",
        "--plan <how>": "items: the task's items are the steps; agent: an agent plans it (default: auto)",
        "--review <when>":
          "each: review every step (the default); end: review the branch once, and steps only for a note",
        "--repo <dir>": "The repository, or a folder in it (default: this folder)",
        "--id <name>": "The run's id",
        "--base <ref>": "What to start from and rebase onto (default: what is checked out)",
        "--branch <name>": "The run's branch (default: correx/<id>)",
        "--check <command>...": "A command that must pass before each commit; repeatable",
        "--setup <command>...": "A command that prepares a new worktree; repeatable",
        "--approve": APPROVE_HELP,
        "--pr": "Push the finished branch and open a pull request with gh",
        "--draft": "As --pr, and open it as a draft",
        "--sandbox": "Confine agents, checks, set-up and hooks to the worktree and to allowed hosts",
        "--queue": "Leave the run to a worker, which pushes its branch; needs CORREX_DATABASE_URL",
        ...DRIVING_FLAGS,
      },
      examples: [
        'correx run "Make the failing test pass" --check "npm test"',
        "correx run --file TODO.md --agent claude --agent codex --max-time 8h",
        "correx run --file prd.json --agent claude --model sonnet --reviewer codex --review end",
        "correx run --file TODO.md --detach --until 07:00 --pr",
        'correx run "Add a changelog" --agent "cmd:node my-agent.mjs"',
      ],
      load: goOn,
    },
    {
      name: "chat",
      args: ["[run]", "[question]"],
      summary: "Ask a run what is happening, or for a change",
      detail:
        "With no question, it opens the live view: a conversation in which /steer, /skip, /diff and the like are commands.",
      flags: {
        "--steer": "Have the model turn the text into a steering note",
        "--yes": "Perform what the model proposes without asking",
        "--plain": "Converse in plain lines on a terminal too",
        ...JSON_FLAG,
      },
      examples: [
        'correx chat "What is happening?"',
        'correx chat nightly --steer "Leave the public API alone"',
        'correx chat "Skip the docs step" --yes',
        "correx chat nightly",
      ],
      load: () => import("../commands/chat.js"),
    },
    {
      name: "steer",
      args: ["[run]", "<text>"],
      summary: "Add a note that the run must follow",
      detail: "It is stored at once, as typed. Nothing more is committed until a review has checked it.",
      flags: {
        "--step <number>": "The one unfinished step that the note is for",
        "--once": "A request, not a rule: it lapses once a review finds it done",
        "--withdraw <note>": "Withdraw a note, by its id or a prefix of it",
        ...JSON_FLAG,
      },
      examples: [
        'correx steer "Do not add dependencies"',
        'correx steer nightly "Reuse the existing parser" --step 3',
        "correx steer nightly --withdraw 4f2a",
      ],
      load: () => import("../commands/steer.js"),
    },
    {
      name: "report",
      args: ["[run]"],
      summary: "Print a run's report in Markdown",
      detail:
        "It has each commit with its checks and review, what became of each note, and the cost and time.",
      flags: JSON_FLAG,
      examples: ["correx report", "correx report nightly > report.md"],
    },
    {
      name: "land",
      args: ["[run]"],
      summary: "Fast-forward the base branch to a run's commits",
      detail: "It marks the finished items of a task file that was not committed.",
      flags: {
        "--rebase": "Rebase first if the base has moved, and run the checks on the result",
        "--no-check": "Land without running the checks again",
        ...JSON_FLAG,
      },
      examples: ["correx land", "correx land nightly --rebase"],
    },
  ],
  "Set up and tidy up": [
    {
      name: "demo",
      args: [],
      summary: "Watch a sample run; it needs no agent or key",
      detail: "The pipeline, the log and git are real. The agent and the chat model are scripted.",
      examples: ["correx demo"],
      load: () => import("../commands/demo.js"),
    },
    {
      name: "init",
      args: [],
      summary: "Write a correx.toml for this repository",
      detail:
        "Set-up and checks are detected for the usual tools of JavaScript, Rust, Go, Python and Java, and for Make. It never overwrites.",
      flags: { ...REPO_FLAG, ...JSON_FLAG },
      examples: ["correx init"],
      load: () => import("../commands/init.js"),
    },
    {
      name: "doctor",
      args: [],
      summary: "Check git, agents, models, settings and store",
      detail: "Each model in the settings is asked one short question. It exits 1 if it finds a fault.",
      flags: { ...REPO_FLAG, ...JSON_FLAG },
      examples: ["correx doctor"],
      load: () => import("../commands/doctor.js"),
    },
    {
      name: "clean",
      args: ["[run]"],
      summary: "Remove the worktrees of finished runs, or of one",
      detail: "Branches and logs stay. Work that only a worktree had is kept, and you are told where.",
      flags: {
        "--dry-run": "Say what would happen, and change nothing",
        "--forget": "Also drop the run's refs, with parked and kept work, and its transcripts",
        ...JSON_FLAG,
      },
      examples: ["correx clean", "correx clean nightly --forget --dry-run"],
      load: () => import("../commands/clean.js"),
    },
  ],
  "Follow a run": [
    {
      name: "status",
      args: ["[run]"],
      summary: "Show where a run stands",
      flags: JSON_FLAG,
      examples: ["correx status", "correx status nightly --json"],
    },
    {
      name: "list",
      args: [],
      summary: "List runs, newest first",
      flags: { "--here": "Only the runs of this repository", ...JSON_FLAG },
      examples: ["correx list", "correx list --here --json"],
    },
    {
      name: "logs",
      args: ["[run]"],
      summary: "Show progress and the agents' activity",
      flags: { "-f, --follow": "Go on until the run stops", "--json": "Print JSON lines" },
      examples: ["correx logs", "correx logs nightly -f"],
      load: inspect("logs"),
    },
    {
      name: "wait",
      args: ["[run]"],
      summary: "Return when a run stops",
      detail: "It exits as run would have.",
      flags: { "--timeout <duration>": "Give up after this long, such as 10m, and exit 124", ...JSON_FLAG },
      examples: ["correx wait nightly", "correx wait --timeout 30m"],
      load: inspect("wait"),
    },
  ],
  "Change the plan": [
    {
      name: "plan",
      args: ["[run]"],
      summary: "Print the plan, or edit it",
      detail: "Unfinished steps can be reworded, added, removed and reordered, also while the run works.",
      flags: {
        "--edit": "Open it in $EDITOR",
        "--file <file>": "Take an edited copy; - is standard input",
        ...JSON_FLAG,
      },
      examples: ["correx plan --edit", "correx plan nightly", "correx plan nightly --file plan.md"],
      load: () => import("../commands/plan.js"),
    },
    {
      name: "approve",
      args: ["[run]"],
      summary: "Approve a run's plan, and go on",
      flags: DRIVING_FLAGS,
      examples: ["correx approve", "correx approve nightly --detach"],
      load: goOn,
    },
    {
      name: "add",
      args: ["[run]", "<title>"],
      summary: "Add a step to the plan",
      flags: { "--after <step>": "The step to put it after; 0 puts it first (default: last)", ...JSON_FLAG },
      examples: ['correx add nightly "Update the README"', 'correx add "Add a migration" --after 2'],
    },
    {
      name: "skip",
      args: ["[run]", "[step]"],
      summary: "Take a step out of the plan",
      detail: "By default, the current step, if there is only one. Its work so far is kept on a ref.",
      flags: JSON_FLAG,
      examples: ["correx skip", "correx skip nightly 4"],
    },
    {
      name: "retry",
      args: ["[run]", "<step>"],
      summary: "Take up a parked or skipped step",
      detail:
        "It starts from its saved work, and the steps that were parked for it come back too. A stopped run is driven, and a finished one continued.",
      flags: { "--answer <text>": "The answer to its question, or how to go on", ...REVISIT_FLAGS },
      examples: ['correx retry nightly 3 --answer "Use port 8080"', "correx retry 3"],
      load: goOn,
    },
    {
      name: "undo",
      args: ["[run]", "<step>"],
      summary: "Revert a step's commit, as a new step",
      detail:
        "It is checked and reviewed like any other. A stopped run is driven, and a finished one continued.",
      flags: REVISIT_FLAGS,
      examples: ["correx undo nightly 2"],
      load: goOn,
    },
  ],
  "Stop and go on": [
    {
      name: "pause",
      args: ["[run]"],
      summary: "Stop a run for now",
      detail: "The agent's edits are kept, and the runner exits.",
      flags: { "--after-step": "Stop only when the current step is settled", ...JSON_FLAG },
      examples: ["correx pause", "correx pause nightly --after-step"],
    },
    {
      name: "resume",
      args: ["[run]"],
      summary: "Go on after a pause, a failure or a crash",
      flags: {
        "--answer <text>": "Your answer to a stuck step",
        "--reload": "Read set-up, copy, checks, limits and parallel from the settings again",
        "--repo <dir>": "The repository's new place, if it has moved",
        ...DRIVING_FLAGS,
      },
      examples: [
        "correx resume",
        'correx resume nightly --answer "Use PostgreSQL"',
        "correx resume --max-cost 40",
      ],
      load: goOn,
    },
    {
      name: "cancel",
      args: ["[run]"],
      summary: "Stop a run for good",
      detail: "Its branch and its log stay.",
      flags: JSON_FLAG,
      examples: ["correx cancel nightly"],
    },
    {
      name: "continue",
      args: ["[run]", "[task]"],
      summary: "Go on from a finished run",
      detail:
        "A new run takes over its branch, worktree, pull request, settings, notes and memory. With no task, it rebases onto the base, resolves conflicts and verifies.",
      flags: {
        "--file <file>": "Read the task from a file; - is standard input",
        "--from-pr": "Take up the pull request's unresolved threads and failed checks, and answer them",
        "--id <name>": "The new run's id",
        "--approve": APPROVE_HELP,
        ...DRIVING_FLAGS,
      },
      examples: ['correx continue "Also handle an empty file"', "correx continue nightly"],
      load: goOn,
    },
    {
      name: "fork",
      args: ["[run]"],
      summary: "Make a new, paused run from an earlier point",
      detail:
        "It has the files of the last checkpoint at or before that event. The first run is not touched.",
      flags: {
        "--at <sequence>": "The event to fork at, as logs and events number them (required)",
        "--id <name>": "The new run's id",
        "--pr": "Open a pull request at the end, as the first run does",
        ...JSON_FLAG,
      },
      examples: ["correx fork nightly --at 42 --id second-try"],
      fields: { at: "atSequence" },
    },
  ],
  "Look closer": [
    {
      name: "diff",
      args: ["[run]"],
      summary: "Show what a run has changed",
      detail: "Work that is not yet committed is included.",
      flags: {
        "--stat": "Only the files and their line counts",
        "--step <number>": "Only that step's commit, or its work so far if it is current or parked",
        "--path <path>": "Only that file or folder, from the top of the repository",
        ...JSON_FLAG,
      },
      examples: ["correx diff --stat", "correx diff nightly --step 2"],
      load: inspect("diff"),
    },
    {
      name: "step",
      args: ["[run]", "[step]"],
      summary: "Show all that is known of a step",
      detail: "With no step, it lists each one's cost and time, the most expensive first.",
      flags: JSON_FLAG,
      examples: ["correx step 7", "correx step nightly"],
    },
    {
      name: "output",
      args: ["[run]", "[step]"],
      summary: "Show what a step's checks or agents printed",
      detail: "The latest comes first. With no step, it shows the run's start and finish.",
      flags: { "--kind <kind>": "check (the default) or agent", ...JSON_FLAG },
      examples: ["correx output 7", "correx output nightly 7 --kind agent"],
    },
    {
      name: "file",
      args: ["[run]", "<path>"],
      summary: "Show a file as a run last saved it",
      flags: { "--line <number>": "The line to start at", ...JSON_FLAG },
      examples: ["correx file src/parser.ts", "correx file nightly src"],
    },
    {
      name: "search",
      args: ["[run]", "<text>"],
      summary: "Find words in a run's steps, findings and paths",
      flags: JSON_FLAG,
      examples: ['correx search "negative numbers"'],
    },
    {
      name: "events",
      args: ["[run]"],
      summary: "Print the stored events as JSON lines",
      flags: { "--after <sequence>": "Only the events after this one", "--json": "The same as without it" },
      examples: ["correx events nightly | jq .payload.type", "correx events --after 120"],
      load: inspect("events"),
    },
    {
      name: "replay",
      args: ["[run]"],
      summary: "Verify a log against this version",
      detail: "It checks that today's code makes the recorded decisions. No agent is called.",
      flags: JSON_FLAG,
      examples: ["correx replay nightly"],
      load: inspect("replay"),
    },
  ],
  "Work with GitHub": [
    {
      name: "pr",
      args: ["[run]"],
      summary: "Push a run's branch, and open or update its pull request",
      detail: "It needs GitHub's gh. The report is the description; what you write around it stays.",
      flags: { "--draft": "Open it as a draft", ...JSON_FLAG },
      examples: ["correx pr", "correx pr nightly --draft"],
    },
    {
      name: "watch",
      args: [],
      summary: "Take up reviews, failed checks and labelled issues",
      detail:
        "It works unattended and in the sandbox, on this repository's pull requests. Only people with write access can start or direct work.",
      flags: {
        "--label <name>": "Also start a run for each open issue with this label",
        "--concurrency <n>": "How many runs at once (default: 1)",
        "--max-rounds <n>": "Rounds of fixes for each pull request (default: 5)",
        "--max-cost <usd>":
          "What each pull request may cost, or none (default: the settings' max_cost, or 20)",
        "--interval <duration>": "How often to look (default: 60s)",
        "--once": "Look once, start what is due, and exit",
        "--no-sandbox": "Let agents run with all your rights",
        "--agent <agent>...": "As for run, for an issue's run",
        "--check <command>...": "As for run, for an issue's run",
        "--base <ref>": "What an issue's run starts from (default: the remote's default branch)",
        "--draft": "Open pull requests as drafts",
        ...REPO_FLAG,
      },
      examples: ["correx watch", "correx watch --label correx --concurrency 2 --max-cost 10"],
      load: () => import("../commands/watch.js"),
    },
  ],
  "Serve a browser, an editor or a team": [
    {
      name: "serve",
      args: [],
      summary: "Start, steer and land runs from a browser",
      detail: "It prints a link that signs a browser in. Whoever has the link can run code as you.",
      flags: {
        "--repo <dir>...": "A repository in which it may start runs; repeatable (default: this one)",
        "--port <n>": "The port; 0 for any (default: 4720, or any if that is taken)",
        "--host <address>": "Where to listen (default: 127.0.0.1)",
        "--allow-origin <url>...": "An address by which a proxy serves it",
        "--new-token": "Replace the token, so that old links stop working",
        "--json": "Print the link and the token as one line of JSON",
      },
      examples: ["correx serve", "correx serve --port 8080 --allow-origin https://runs.example.com"],
      load: () => import("../commands/serve.js"),
    },
    {
      name: "mcp",
      args: [],
      summary: "Let Claude Code, Codex or an editor use runs",
      detail:
        "It is an MCP server on standard input and output. Started by a run's own agent, it only reads.",
      flags: {
        "--repo <dir>": "The repository to act in (default: this folder)",
        "--read-only": "Offer only the tools that change nothing",
        "--chat <run>": "Serve that run's chat model, for which a change is only a proposal",
      },
      examples: ["correx mcp", "correx mcp --read-only --repo ~/code/shop"],
      load: () => import("../commands/mcp.js"),
    },
    {
      name: "worker",
      args: [],
      summary: "Drive the runs that a team queues",
      detail:
        "It needs CORREX_DATABASE_URL. A queued run's agents, set-up and checks execute on this machine, with your rights. SIGTERM or Ctrl-C hands the runs back.",
      flags: {
        "--repo <url>...":
          "A repository to take runs of: its URL, or the folder of a clone (required); repeatable",
        "--concurrency <n>": "How many runs to drive at once (default: 1)",
        "--json": "Print events as JSON lines",
      },
      examples: ["correx worker --repo git@github.com:acme/shop.git --concurrency 4"],
      load: () => import("../commands/worker.js"),
    },
  ],
};
