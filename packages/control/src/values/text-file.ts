import type { Readable } from "node:stream";
import { codeOf, messageOf } from "@correx/events/text";
import { usageError } from "../errors.js";

const READ_FAILURES: Readonly<Record<string, string>> = {
  ENOENT: "does not exist. Check the path.",
  ENOTDIR: "does not exist. Check the path.",
  EISDIR: "is a folder. Name a file.",
  EACCES: "cannot be read. Check its permissions.",
};

/** Reads text as people save it: UTF-8 or UTF-16, with or without a byte-order mark, with any line ending. */
export async function readText(source: Readable, name: string, maxKiB: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of source) {
      chunks.push(Buffer.from(chunk));
      size += chunk.length;
      if (size > maxKiB * 1024) break;
    }
  } catch (cause) {
    const problem = READ_FAILURES[codeOf(cause) ?? ""] ?? `cannot be read: ${messageOf(cause)}`;
    throw usageError(`${name} ${problem}`, { cause });
  }
  if (size > maxKiB * 1024) {
    const limit = maxKiB >= 1024 ? `${maxKiB / 1024} MiB` : `${maxKiB} KiB`;
    throw usageError(
      `${name} is larger than ${limit}. Shorten it, and point to files in the repository for the rest.`,
    );
  }
  return decode(Buffer.concat(chunks), name)
    .replace(/^\ufeff+/, "")
    .replace(/\r\r?\n|\r/g, "\n");
}

function decode(bytes: Buffer, name: string): string {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0")) throw usageError(`${name} is not a text file. Save it as plain text, in UTF-8.`);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
    throw usageError(`${name} is not valid ${encoding.toUpperCase()}, from line ${line}. Save it as UTF-8.`, {
      cause,
    });
  }
}

function encodingOf(bytes: Buffer): "utf-8" | "utf-16le" | "utf-16be" {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // With no mark, UTF-16 shows in a zero beside most letters, always on the same side.
  const start = bytes.subarray(0, 512);
  const zeros = (side: number): number => start.filter((byte, at) => byte === 0 && at % 2 === side).length;
  if (zeros(1) > start.length / 4 && zeros(0) < start.length / 32) return "utf-16le";
  return zeros(0) > start.length / 4 && zeros(1) < start.length / 32 ? "utf-16be" : "utf-8";
}
