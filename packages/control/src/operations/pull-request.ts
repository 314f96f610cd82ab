import { z } from "zod";
import { oneLine } from "../text/plain.js";
import { type Operation, runOperation } from "./operation.js";

/** The operation that publishes a finished run. */
export const PULL_REQUEST: Operation = runOperation({
  name: "pr",
  summary: "Push the branch, and open or update its pull request",
  kind: "change",
  input: { draft: z.boolean().optional().describe("Open it as a draft") },
  async perform({ id, pipeline }, { draft }) {
    const before = await pipeline.view(id);
    const view = await pipeline.publish(id, { draft });
    const verb = view.pullRequestUrl === before.pullRequestUrl ? "Updated" : "Opened";
    return { data: view, text: `${verb} ${oneLine(view.pullRequestUrl ?? "")}` };
  },
});
