import { StringDecoder } from "node:string_decoder";
import type { Workspace } from "./workspace.js";
import { pathSegments, WorkspaceError } from "./workspace.js";

type Folder = Map<string, Folder | Buffer>;

/** A workspace in memory, for tests. It behaves as `DiskWorkspace` does. */
export class MemoryWorkspace implements Workspace {
  readonly #root: Folder = new Map();

  /** `files` gives the text at each path to begin with. */
  constructor(files: Readonly<Record<string, string>> = {}) {
    for (const [path, content] of Object.entries(files)) this.#put(path, content);
  }

  async read(path: string, { maxBytes }: { readonly maxBytes?: number } = {}): Promise<string> {
    const entry = this.#find(pathSegments(path));
    if (entry === undefined) throw new WorkspaceError("not_found", path);
    if (entry instanceof Map) throw new WorkspaceError("not_a_file", path);
    return new StringDecoder("utf8").write(entry.subarray(0, maxBytes));
  }

  async write(path: string, content: string): Promise<void> {
    this.#put(path, content);
  }

  async exists(path: string): Promise<boolean> {
    return this.#find(pathSegments(path)) !== undefined;
  }

  async list(path: string): Promise<string[]> {
    const entry = this.#find(pathSegments(path)) ?? new Map();
    if (!(entry instanceof Map)) throw new WorkspaceError("not_a_folder", path);
    return [...entry.keys()].sort();
  }

  async remove(path: string): Promise<void> {
    const segments = pathSegments(path);
    const name = segments.pop();
    if (name === undefined) throw new WorkspaceError("invalid_path", path);
    const folder = this.#find(segments);
    if (folder instanceof Map) folder.delete(name);
  }

  #find(segments: readonly string[]): Folder | Buffer | undefined {
    let entry: Folder | Buffer | undefined = this.#root;
    for (const name of segments) entry = entry instanceof Map ? entry.get(name) : undefined;
    return entry;
  }

  #put(path: string, content: string): void {
    const segments = pathSegments(path);
    const file = segments.pop();
    let folder = this.#root;
    for (const name of segments) {
      const next = folder.get(name) ?? new Map();
      if (!(next instanceof Map)) throw new WorkspaceError("not_a_folder", path);
      folder.set(name, next);
      folder = next;
    }
    if (file === undefined || folder.get(file) instanceof Map) throw new WorkspaceError("not_a_file", path);
    folder.set(file, Buffer.from(content));
  }
}
