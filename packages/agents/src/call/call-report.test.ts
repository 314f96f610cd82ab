import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import type { AgentContext } from "../agent.js";
import { MAX_ANSWER_CHARS } from "./answer-buffer.js";
import { CallReport } from "./call-report.js";

test("the answer is exactly the end of what was said", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(1_500_000), { maxLength: 8 }), (sizes) => {
      const report = new CallReport({} as AgentContext);
      const pieces = sizes.map((size, index) => `${index}語`.padEnd(size, String(index)));
      for (const piece of pieces) report.say(piece);
      expect(report.outcome(undefined).answer === pieces.join("").slice(-MAX_ANSWER_CHARS)).toBe(true);
    }),
    { seed: 2, numRuns: 20 },
  );
});

test("a flood of activity is thinned, and later activity shows again", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const onActivity = vi.fn();
  const report = new CallReport({ onActivity } as unknown as AgentContext);
  for (let line = 0; line < 1000; line += 1) report.show("text", "Busy");
  expect(onActivity).toHaveBeenCalledTimes(50);
  vi.advanceTimersByTime(1000);
  report.show("tool", "npm test");
  expect(onActivity).toHaveBeenLastCalledWith({ kind: "tool", text: "npm test" });
});
