// A `cmd:` agent that does what a step's title says: "Ask" blocks until it is answered, and "Hang" never ends.
import { readFileSync, writeFileSync } from "node:fs";

const { role, task, step, notes } = JSON.parse(readFileSync(process.env.CORREX_REQUEST, "utf8"));
const say = (result) => console.log(JSON.stringify(result));

if (role === "plan") {
  say({ summary: "As the task says.", steps: task.split(", ").map((title) => ({ title })) });
} else if (role === "review") {
  say({
    summary: "Fine.",
    issues: [],
    notes: notes.map(({ id }) => ({ id, verdict: "followed", evidence: "Seen." })),
  });
} else if (step?.title.endsWith("Needless")) {
  say({ status: "completed", summary: "It is so already." });
} else if (step?.title === "Hang") {
  console.log("Hanging");
  setTimeout(() => {}, 300_000);
} else if (step?.title === "Ask" && !readFileSync(0, "utf8").includes("Turquoise")) {
  say({ status: "blocked", summary: "Which colour?" });
} else {
  writeFileSync(
    `step-${step?.number}.txt`,
    `${step?.title}\x1b[2J\r\n`.repeat(step?.title === "Big" ? 5000 : 1),
  );
  say({ status: "completed", summary: "Wrote it.", commit: { subject: step?.title } });
}
