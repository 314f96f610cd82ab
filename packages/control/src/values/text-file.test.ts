import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { readText } from "./text-file.js";

const TEXT = "- [ ] Café ☕\n- [ ] Two\n";
const read = (bytes: Buffer) =>
  readText(Readable.from([bytes.subarray(0, 11), bytes.subarray(11)]), "tasks.md", 1);

test.each(
  Object.entries({
    "a byte-order mark": Buffer.from(`\ufeff${TEXT}`),
    CRLF: Buffer.from(TEXT.replaceAll("\n", "\r\n")),
    CR: Buffer.from(TEXT.replaceAll("\n", "\r")),
    "UTF-16 from Windows": Buffer.from(`\ufeff${TEXT}`, "utf16le"),
    "big-endian UTF-16": Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16(),
    "UTF-16 with no mark": Buffer.from(TEXT, "utf16le"),
    "big-endian UTF-16 with no mark": Buffer.from(TEXT, "utf16le").swap16(),
  }),
)("%s reads like the clean form", async (_, bytes) => {
  expect(await read(bytes)).toBe(TEXT);
});

test("a binary file, and one in an encoding that cannot be told, are refused", async () => {
  await expect(read(Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"))).rejects.toThrow(
    /tasks.md is not a text file/,
  );
  await expect(read(Buffer.from("One\nCafé", "latin1"))).rejects.toThrow(/not valid UTF-8, from line 2/);
});

test("endless input is refused at the limit", async () => {
  const endless = new Readable({ read: () => endless.push("x".repeat(100)) });
  await expect(readText(endless, "Standard input", 1)).rejects.toThrow(/larger than 1 KiB/);
});
