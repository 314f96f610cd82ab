import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, open, readdir, readlink, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { StringDecoder } from "node:string_decoder";
import type { Workspace } from "./workspace.js";
import { pathSegments, WorkspaceError, type WorkspaceErrorCode } from "./workspace.js";

const MAX_LINKS = 40;

const CODES: Record<string, WorkspaceErrorCode> = {
  ENOTDIR: "not_a_folder",
  EEXIST: "not_a_folder",
  EISDIR: "not_a_file",
  ELOOP: "invalid_path",
  ENAMETOOLONG: "invalid_path",
};

/**
 * The files under a folder, which the first write creates. It guards against paths that lead astray;
 * it is no sandbox against a process that swaps links while a call runs.
 */
export class DiskWorkspace implements Workspace {
  readonly #root: string;

  constructor(root: string) {
    this.#root = resolve(root);
  }

  async read(path: string, { maxBytes = Infinity }: { readonly maxBytes?: number } = {}): Promise<string> {
    return this.#at(path, pathSegments(path), async (file) => {
      const stats = await unlessAbsent(stat(file));
      if (!stats?.isFile()) throw new WorkspaceError(stats ? "not_a_file" : "not_found", path);
      if (maxBytes <= 0) return "";
      const decoder = new StringDecoder("utf8");
      let text = "";
      for await (const chunk of createReadStream(file, { end: maxBytes - 1 })) text += decoder.write(chunk);
      return stats.size > maxBytes ? text : text + decoder.end();
    });
  }

  async write(path: string, content: string): Promise<void> {
    return this.#at(path, pathSegments(path), async (file, root) => {
      const before = await unlessAbsent(stat(file));
      if (file === root || before?.isFile() === false) throw new WorkspaceError("not_a_file", path);
      await mkdir(dirname(file), { recursive: true });
      await replaceFile(file, content, before?.mode);
    });
  }

  async exists(path: string): Promise<boolean> {
    return this.#at(
      path,
      pathSegments(path),
      async (file, root) => file === root || (await unlessAbsent(stat(file))) !== undefined,
    );
  }

  async list(path: string): Promise<string[]> {
    return this.#at(path, pathSegments(path), async (folder) =>
      (await unlessAbsent(stat(folder))) ? (await readdir(folder)).sort() : [],
    );
  }

  /** A link is removed itself, and what it points to is left alone. */
  async remove(path: string): Promise<void> {
    const segments = pathSegments(path);
    const name = segments.pop();
    if (name === undefined) throw new WorkspaceError("invalid_path", path);
    await this.#at(path, segments, (folder) =>
      unlessAbsent(rm(join(folder, name), { recursive: true, force: true })),
    );
  }

  /** Acts on where the names really lead, if that is inside the root, and gives any failure its type. */
  async #at<Value>(
    path: string,
    segments: readonly string[],
    act: (place: string, root: string) => Promise<Value>,
  ): Promise<Value> {
    try {
      const root = await followLinks(this.#root);
      const place = await followLinks(join(root, ...segments));
      const inside = relative(root, place);
      if (isAbsolute(inside) || inside.split(sep)[0] === "..") throw new WorkspaceError("outside_root", path);
      return await act(place, root);
    } catch (cause) {
      if (cause instanceof WorkspaceError) throw cause;
      throw new WorkspaceError(CODES[codeOf(cause)] ?? "io_failed", path, { cause });
    }
  }
}

/** Like `realpath`, but also for what does not exist yet, so that a dangling link is judged by its target. */
async function followLinks(path: string, links = 0): Promise<string> {
  const real = await unlessAbsent(realpath(path));
  if (real !== undefined) return real;
  const folder = await followLinks(dirname(path), links);
  const place = join(folder, basename(path));
  const target = await readlink(place).catch(() => undefined);
  if (target === undefined) return place;
  if (links === MAX_LINKS) throw Object.assign(new Error("Too many links."), { code: "ELOOP" });
  return followLinks(resolve(folder, target), links + 1);
}

async function replaceFile(file: string, content: string, mode: number | undefined): Promise<void> {
  const draft = join(dirname(file), `.${randomUUID()}.tmp`);
  const handle = await open(draft, "wx", mode);
  try {
    await handle.writeFile(content);
    if (mode !== undefined) await handle.chmod(mode);
    await handle.sync();
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  } finally {
    await handle.close();
  }
}

async function unlessAbsent<Value>(action: Promise<Value>): Promise<Value | undefined> {
  try {
    return await action;
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(codeOf(error))) return undefined;
    throw error;
  }
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}
