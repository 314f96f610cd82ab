// The soak's `cmd:` agent. What it does depends only on its request, so a call that is cut short can be made again.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

interface Request {
  readonly role: string;
  readonly step: { readonly number: number; readonly title: string } | null;
  readonly notes: readonly { readonly id: string }[];
}

const HALF_DONE = "The first half of the greeting is written.";

/** After the first two steps, two that conflict, two that break together, and one that needs two others. */
const PARALLEL_PLAN = [
  ...["Add a feature", "Greet", "List a", "List b", "Serve a", "Serve b"].map((title) => ({
    title,
    after: [],
  })),
  { title: "Copy the feature", after: [1, 3] },
];
const SERIAL_PLAN = ["Add a feature", "Greet", "Write a manual"].map((title) => ({ title }));

const { role, step, notes }: Request = JSON.parse(readFileSync(process.env.CORREX_REQUEST ?? "", "utf8"));
const prompt = readFileSync(0, "utf8");
const completed = { status: "completed", summary: "Done.", commit: { subject: step?.title ?? "Finish" } };

function develop(): object {
  if (step?.number === 1) {
    writeFileSync("feature.txt", "A feature.\n");
    writeFileSync("bug.txt", "The check fails on this.\n");
    rmSync("obsolete.txt", { force: true });
    for (const args of [
      ["add", "--all"],
      ["commit", "--quiet", "--no-verify", "--allow-empty", "-m", "WIP"],
    ])
      execFileSync("git", args, { stdio: "ignore" });
    return completed;
  }
  const [verb, name = ""] = step?.title.split(" ") ?? [];
  if (verb === "List") return addToList(name);
  if (verb === "Serve" || verb === "Copy") {
    if (verb === "Serve") writeFileSync(`${name}.port`, "8000\n");
    else writeFileSync("copy.txt", readFileSync("feature.txt"));
    return completed;
  }
  if (verb === "Write") {
    writeFileSync("manual.txt", "A manual.\n");
    // The check now needs this file, which git ignores.
    mkdirSync("lib", { recursive: true });
    writeFileSync("lib/index.txt", "An index.\n");
    return { status: "completed", summary: "Done, with no message." };
  }
  if (!prompt.includes(HALF_DONE)) {
    writeFileSync("half.txt", "Half.\n");
    return { status: "partial", summary: HALF_DONE };
  }
  writeFileSync("greeting.txt", "Hello from the run.\n");
  return completed;
}

/** Keeps the list sorted, and drops any conflict markers, so that it ends the same in whatever order steps are merged. */
function addToList(...names: string[]): object {
  const known = existsSync("list.txt") ? (readFileSync("list.txt", "utf8").match(/^\w$/gm) ?? []) : [];
  writeFileSync("list.txt", `${[...new Set([...known, ...names])].sort().join("\n")}\n`);
  return completed;
}

/** The person's edit is made from here, so that it falls in a review however the runner is killed. */
function editAsThePerson(): void {
  const line = `Written by the person: ${randomUUID()}\n`;
  appendFileSync("greeting.txt", line);
  appendFileSync(process.env.SOAK_WRITTEN ?? "", line);
}

function answer(): object {
  switch (role) {
    case "plan":
      return { summary: "A plan.", steps: process.argv[2] === "parallel" ? PARALLEL_PLAN : SERIAL_PLAN };
    case "develop":
      return develop();
    case "fix":
      rmSync("bug.txt", { force: true });
      if (existsSync("a.port") && existsSync("b.port")) writeFileSync("b.port", "8001\n");
      if (prompt.includes("\nlib/\n")) writeFileSync(".gitignore", "");
      return completed;
    case "resolve":
      if (step?.title.startsWith("List")) return addToList();
      writeFileSync("greeting.txt", "Hello from both.\n");
      return completed;
    case "commit":
      return { subject: "Describe the feature" };
    default:
      writeFileSync("scribble.txt", "A reviewer's edit, which must be undone.\n");
      editAsThePerson();
      return {
        summary: "Fine.",
        issues: [],
        notes: notes.map(({ id }) => ({ id, verdict: "followed", evidence: "Seen." })),
      };
  }
}

appendFileSync(process.env.SOAK_CALLS ?? "", `${role}\n`);
console.log(JSON.stringify(answer()));
