import type { Agent, AgentFailure, AgentNote, AgentRequest } from "@correx/agents";
import { MARKER } from "./repository.js";
import type { Scene } from "./scene.js";

const FAILURES = ["usage_limit", "server", "context_overflow", "denied", "idle", "timeout", "crash"] as const;
const HALF_CALL_MS = 20_000;
const SLEEP_MS = 9 * 3_600_000;
const HALF_COST_USD = 0.05;

/** The file that a note such as "Create note-3." asks for. */
export function fileAskedBy(text: string) {
  return text.slice("Create ".length, -1);
}

/** An agent that does honest work, but for the mischief of the moment. */
export function simulatedAgent(scene: Scene): Agent {
  const { repository, deeds, strikes, random } = scene;
  return {
    async call(request, context) {
      const usage = (halves: number) => {
        deeds.billedUsd = halves * HALF_COST_USD;
        return { inputTokens: halves * 100, outputTokens: halves * 10, costUsd: deeds.billedUsd };
      };
      const failed = (kind: AgentFailure["kind"], halves: number) => {
        const known = kind === "usage_limit" && random.chance(0.5);
        const resetsAt = known ? new Date(scene.now() + 3_600_000).toISOString() : undefined;
        return { answer: "", usage: usage(halves), failure: { kind, message: kind, resetsAt } };
      };
      await scene.point("agent: starting");
      deeds.prompt = request.prompt;
      if (!repository.worktree) return failed("crash", 0);
      deeds.sawTree = repository.tree(repository.open.files);
      deeds.unprepared = repository.unprepared;
      if (repository.open.installed && strikes("git clean", 2)) repository.open.installed = "gone";
      for (const kind of ["missing", "auth"] as const) if (strikes(kind, 0.15)) return failed(kind, 0);

      const notes = [...request.notes];
      context.onNote((note) => {
        notes.push(note);
        context.onNoteReceived(note.id);
      });
      context.onProgress({ conversation: `talk-${random.below(1000)}`, usage: usage(1) });
      await scene.spend(Math.min(HALF_CALL_MS, request.timeoutMs));
      if (strikes("closed lid", 0.3)) {
        await scene.spend(SLEEP_MS);
        deeds.sleptMs = SLEEP_MS;
      }
      if (!repository.worktree) return failed("crash", 1);
      const result = request.readOnly ? read(scene, request) : work(scene, request, notes);
      await scene.point("agent: edits made");

      if (request.timeoutMs < 2 * HALF_CALL_MS) return failed("timeout", 1);
      if ((request.maxCostUsd ?? Infinity) <= HALF_COST_USD) return failed("budget", 1);
      for (const kind of FAILURES) if (strikes(kind, 0.25)) return failed(kind, 1);
      return { answer: strikes("invalid result") ? "All done!" : JSON.stringify(result), usage: usage(2) };
    },
  };
}

function read({ repository, strikes, random }: Scene, { role, notes }: AgentRequest) {
  const { files } = repository.open;
  if (strikes("stray edit")) files.stray = role;
  if (strikes("live edit")) repository.scribble("mine", `mine-${random.below(2 ** 32)}.`);
  if (role === "commit") return { subject: "Drafted" };
  if (role === "plan")
    return { summary: "A plan.", steps: [{ title: "One" }, { title: "Two" }].slice(random.below(2)) };
  const verdictOn = ({ text }: AgentNote) => {
    if (strikes("pending note")) return "pending";
    return fileAskedBy(text) in files ? "followed" : "violated";
  };
  return {
    summary: "Read it.",
    issues: strikes("objection") ? [{ severity: "blocking", description: "Not like that." }] : [],
    notes: notes
      .filter(() => !strikes("omitted note"))
      .map((note) => ({ id: note.id, verdict: verdictOn(note), evidence: "Looked for the file." })),
  };
}

function work(scene: Scene, request: AgentRequest, notes: readonly AgentNote[]) {
  const { repository, strikes } = scene;
  const subject = request.step?.title ?? "Finish";
  if (!strikes("no change", 2)) edit(scene, request, notes);
  if (strikes("own commit")) {
    const tree = repository.tree(repository.open.files);
    repository.moveHead(
      repository.commit({ parent: repository.head, tree, subject: "WIP", author: "agent" }),
    );
  }
  if (strikes("blocked")) return { status: "blocked", summary: "Which way?" };
  if (strikes("partial")) return { status: "partial", summary: "Half way." };
  return { status: "completed", summary: "Done.", ...(!strikes("no message", 4) && { commit: { subject } }) };
}

function edit(
  { repository, strikes, random, deeds }: Scene,
  { role, step, prompt }: AgentRequest,
  notes: readonly AgentNote[],
) {
  const { files } = repository.open;
  const conflicted = Object.values(files).some((content) => content.includes(MARKER));
  if ((role === "resolve" || conflicted) && !strikes("markers left", 3)) {
    for (const [path, content] of Object.entries(files)) {
      files[path] = [...new Set(content.split("\n").filter((line) => !/^[<=>]{7}/.test(line)))].join("\n");
    }
  }
  if (role === "resolve") return;
  deeds.wrote = `work-${random.below(2 ** 32)}.`;
  const path = step?.number === 2 ? "second" : "shared";
  files[path] = `${files[path] ?? ""}\n${deeds.wrote}`;
  if (strikes("secret")) files.secret = "yes";
  else if (prompt.includes("secret:1 holds")) delete files.secret;
  if (role === "develop" && strikes("half a pair", 5))
    files[(step?.number ?? 0) % 2 ? "left" : "right"] = "yes";
  if (role === "fix") delete files.right;
  if (strikes("bug")) files.bug = "yes";
  else if (role === "fix") delete files.bug;
  if (role === "develop" && strikes("ignored file", 2)) {
    files.import = "helper";
    repository.open.ignored = { helper: "yes" };
  }
  // A fixer finds the file if it is told that it was left out, or sees that it is gone.
  if (role === "fix" && files.import && (prompt.includes("\nhelper\n") || !repository.open.ignored))
    files.helper = "yes";
  if (role === "fix" && prompt.includes("legacy")) delete files.legacy;
  for (const { text } of notes) if (!strikes("ignored note", 2)) files[fileAskedBy(text)] = "yes";
}
