import { plural } from "@correx/events/text";
import { z } from "zod";
import { oneLine } from "../text/plain.js";
import { type Operation, runOperation } from "./operation.js";

/** The operation that publishes a finished run. */
export const PULL_REQUEST: Operation = runOperation({
  name: "pr",
  summary: "Push the branch, and open or update its pull request",
  kind: "change",
  input: { draft: z.boolean().optional().describe("Open it as a draft") },
  async perform(run, { draft }) {
    const { view, opened, answered } = await (await import("../forge/feedback.js")).publish(run, draft);
    const answers = answered > 0 ? `\nAnswered ${plural(answered, "thread")}.` : "";
    return {
      data: view,
      text: `${opened ? "Opened" : "Updated"} ${oneLine(view.pullRequestUrl ?? "")}${answers}`,
      notice: draft && !opened ? "It was open already, so it has not become a draft." : undefined,
      next: [[`correx continue ${run.id} --from-pr`, "take up its reviews and failed checks"]],
    };
  },
});
