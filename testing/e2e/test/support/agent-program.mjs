// The `cmd:` agent behind `scriptedAgent`. Its one argument is a folder with its script, where it records each call.
import { spawn } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const inFolder = (name) => join(process.argv[2], name);
const { role, task, step, notes } = JSON.parse(readFileSync(process.env.CORREX_REQUEST, "utf8"));
const rules = JSON.parse(readFileSync(inFolder("script.json"), "utf8"));
const earlier = readFileSync(inFolder("calls.jsonl"), "utf8").split("\n").filter(Boolean);
const nth = earlier.filter((line) => JSON.parse(line).role === role).length + 1;
const rule =
  rules.find(
    (each) => each.role === role && (each.nth ?? nth) === nth && (each.step ?? step?.number) === step?.number,
  ) ?? {};
const prompt = readFileSync(0, "utf8");
const call = {
  role,
  task,
  step: step?.number ?? null,
  notes,
  prompt,
  cwd: process.cwd(),
  env: process.env,
  pid: process.pid,
};
appendFileSync(inFolder("calls.jsonl"), `${JSON.stringify(call)}\n`);

/** The file that a note such as "Create NOTES.md" asks for. */
const wanted = ({ text }) => /Create (\S+)/.exec(text)?.[1];

function work() {
  if (role === "plan") return { summary: "One file.", steps: [{ title: "Write a file" }] };
  if (role === "commit") return { subject: "Finish the work" };
  if (role === "review") {
    const verdicts = notes.map((note) => {
      if (note.text.startsWith("Later")) return { id: note.id, verdict: "pending", evidence: "Not yet." };
      const followed = wanted(note) === undefined || existsSync(wanted(note));
      return {
        id: note.id,
        verdict: followed ? "followed" : "violated",
        evidence: followed ? "It is there." : "It is missing.",
      };
    });
    return { summary: "Looked at the files.", issues: [], notes: verdicts };
  }
  if (role === "develop") writeFileSync(`step-${step.number}.txt`, `${step.title}\n`);
  else for (const name of notes.map(wanted).filter(Boolean)) writeFileSync(name, "As the note asks.\n");
  return {
    status: "completed",
    summary: "Wrote it.",
    commit: { subject: step?.title ?? "Follow the notes" },
  };
}

if (rule.writer) {
  // In a session of its own, as real agents start their tools. It gives up in time, should a test leave it behind.
  const source = `setInterval(() => fs.appendFileSync("written.txt", "."), 20); setTimeout(process.exit, 300_000)`;
  const writer = spawn(process.execPath, ["-e", source], { detached: true, stdio: "ignore" });
  writer.unref();
  writeFileSync(inFolder("writer.pid"), String(writer.pid));
}
if (rule.ignoreTermination) process.on("SIGTERM", () => {});
if (rule.print) writeSync(1, `${rule.print}\n`);
if (rule.hold) {
  writeFileSync(inFolder(`holding-${rule.hold}`), "");
  while (!existsSync(inFolder(`released-${rule.hold}`))) {
    // Its test has ended, and work done now would be written into a folder that is being removed.
    if (!existsSync(inFolder("script.json"))) process.exit(1);
    await sleep(25);
  }
}
if (rule.limitedForSeconds) {
  console.log(`Claude AI usage limit reached|${Math.ceil(Date.now() / 1000) + rule.limitedForSeconds}`);
  process.exitCode = 1;
} else {
  console.log(JSON.stringify({ ...work(), ...rule.result }));
}
