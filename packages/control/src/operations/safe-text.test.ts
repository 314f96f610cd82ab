import { expect, test } from "vitest";
import { person } from "../../test/person.js";
import { withoutSecrets } from "./safe-text.js";

test.each([0, 500_000])(
  "a streamed patch hides a private key that lies in two pieces, after %i lines",
  async (lines) => {
    const { runs, perform } = await person();
    await perform("start", { task: "- [ ] Write", id: "keys" }, { drive: async () => {} });
    const body = "b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2gtZW";
    const pieces = [
      `diff --git a/key b/key\n${"+some text\n".repeat(lines)}`,
      `+-----BEGIN OPENSSH ${"PRIVATE"} KEY-----\n`,
      `+${body}\n+-----END OPENSSH PRIVATE KEY-----\ndiff --git a/next b/next\n`,
      "+harmless\n",
    ];
    let patch = "";
    for await (const piece of withoutSecrets({ ...runs, id: "keys" }, pieces)) patch += piece;
    expect(patch).not.toContain(body);
    expect(patch).toMatch(/\ndiff --git a\/next b\/next\n\+harmless\n$/);
  },
);
