import { chmod, mkdir, readdir, readFile, stat, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { temporaryFolder } from "../../test/temporary-folder.js";
import { DiskWorkspace, MemoryWorkspace, type Workspace, WorkspaceError } from "../index.js";

let folder: string;
let root: string;
beforeEach(() => {
  folder = temporaryFolder();
  root = join(folder, "root");
});

const codes = (...actions: Promise<unknown>[]) =>
  Promise.all(
    actions.map((action) =>
      action.then(
        () => "ok",
        (error) => (error instanceof WorkspaceError ? error.code : error),
      ),
    ),
  );
const everyOperation = (files: Workspace, path: string) =>
  codes(files.read(path), files.write(path, "x"), files.exists(path), files.list(path), files.remove(path));

describe.each([
  ["on disk", (): Workspace => new DiskWorkspace(root)],
  ["in memory", (): Workspace => new MemoryWorkspace()],
])("a workspace %s", (_, create) => {
  test("begins empty", async () => {
    const files = create();
    expect([await files.list("."), await files.exists(""), await files.exists("a")]).toEqual([
      [],
      true,
      false,
    ]);
  });

  test.each(["a.txt", "deep/er/-ü b", "..a/__proto__"])("reads back %s", async (path) => {
    const files = create();
    await files.write(path, "old");
    await files.write(`./x/..//${path}`, "\ufeffé\0\r\n😀");
    expect(await files.read(path)).toBe("\ufeffé\0\r\n😀");
  });

  test("reads a beginning without cutting a character", async () => {
    const files = create();
    await files.write("a", "a€b");
    const starts = await Promise.all([0, 3, 4, 99].map((maxBytes) => files.read("a", { maxBytes })));
    expect(starts).toEqual(["", "a", "a€", "a€b"]);
  });

  test("lists in order, and removes files, folders and what is not there", async () => {
    const files = create();
    for (const path of ["d/b", "d/a/x", "d/C", "e/f"]) await files.write(path, "");
    expect(await files.list("d")).toEqual(["C", "a", "b"]);
    for (const path of ["d/a", "e/f", "none/x", "d/b/x"]) await files.remove(path);
    expect([await files.list("d"), await files.exists("e"), await files.list("e")]).toEqual([
      ["C", "b"],
      true,
      [],
    ]);
  });

  test("tells files from folders", async () => {
    const files = create();
    await files.write("d/f", "");
    expect(await codes(files.read("x"), files.read("d/f/x"))).toEqual(["not_found", "not_found"]);
    expect(await codes(files.read("d"), files.write("d", ""), files.write("", ""))).toEqual(
      Array(3).fill("not_a_file"),
    );
    expect(await codes(files.list("d/f"), files.write("d/f/x", ""), files.write("d/f/x/y", ""))).toEqual(
      Array(3).fill("not_a_folder"),
    );
    expect(await codes(files.remove("."), files.read("a\0"))).toEqual(["invalid_path", "invalid_path"]);
  });

  test("refuses paths that leave the root", async () => {
    for (const path of ["..", "../x", "a/../../root/x", join(folder, "x")]) {
      expect(await everyOperation(create(), path)).toEqual(Array(5).fill("outside_root"));
    }
    expect(await readdir(folder)).toEqual([]);
  });

  test("a reader never sees half a write", async () => {
    const files = create();
    const versions = ["a", "b", "c"].map((letter) => letter.repeat(1_000_000));
    await files.write("f", "first");
    let writing = true;
    const writes = Promise.all(versions.map((text) => files.write("f", text))).finally(
      () => (writing = false),
    );
    while (writing) expect(["first", ...versions].includes(await files.read("f"))).toBe(true);
    await writes;
    expect(await files.list("")).toEqual(["f"]);
  });
});

describe("links on disk", () => {
  let files: Workspace;
  beforeEach(async () => {
    await mkdir(root);
    await mkdir(`${root}-beside`);
    await writeFile(`${root}-beside/kept`, "kept");
    files = new DiskWorkspace(root);
  });

  test("cannot lead out, even to what does not exist yet", async () => {
    await symlink("../root-beside", join(root, "out"));
    await symlink("../root-beside/new", join(root, "dangling"));
    for (const path of ["out/kept", "out/new/x", "dangling/x"]) {
      expect(await everyOperation(files, path)).toEqual(Array(5).fill("outside_root"));
    }
    expect(await codes(files.write("dangling", "x"))).toEqual(["outside_root"]);
    await files.remove("out");
    expect([await files.list(""), await readdir(`${root}-beside`)]).toEqual([["dangling"], ["kept"]]);
  });

  test("are followed inside the root, and to the root", async () => {
    await symlink("real", join(root, "link"));
    await symlink(root, join(folder, "alias"));
    await new DiskWorkspace(join(folder, "alias")).write("link", "x");
    expect(await readFile(join(root, "real"), "utf8")).toBe("x");
  });

  test("that loop are refused", async () => {
    await symlink("loop", join(root, "loop"));
    await symlink("none/../again", join(root, "again"));
    expect(await codes(files.read("loop"), files.read("again"))).toEqual(["invalid_path", "invalid_path"]);
  });
});

test("a file on disk keeps its mode when it is replaced", async () => {
  const files = new DiskWorkspace(root);
  await files.write("run", "a");
  await chmod(join(root, "run"), 0o770);
  await files.write("run", "b");
  expect((await stat(join(root, "run"))).mode & 0o777).toBe(0o770);
});

test("a memory workspace can begin with files", async () => {
  expect(await new MemoryWorkspace({ "a/b": "c" }).read("a/b")).toBe("c");
});
