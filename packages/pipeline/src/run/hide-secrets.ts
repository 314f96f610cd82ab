import { readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { parseEnv } from "node:util";
import type { EventPayload } from "@correx/events";
import { SecretFilter } from "@correx/events/secrets";
import type { Processes } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import { filesToCopy } from "../git/copy-files.js";
import { listIfThere } from "../git/disk.js";
import { pathText } from "../git/git-path.js";
import { repositoryAt } from "../git/repository.js";

const VARIABLES_FILE = /^\.env(?:rc)?(?:\.|$)|\.env$|^\.dev\.vars/;
const EXAMPLE_FILE = /\.(?:example|sample|template|dist)\b/;
const MAX_FILE_BYTES = 1024 * 1024;

/** The fields that hold what a program or an agent wrote. Ids and names must stay as they are. */
const PROSE_FIELDS = new Set([
  ...[
    "output",
    "message",
    "summary",
    "title",
    "detail",
    "description",
    "evidence",
    "subject",
    "body",
    "learned",
  ],
  ...["text", "reason", "warnings", "file"],
]);

/** A filter for the secrets of the environment, and of the `.env` files that are copied or lie where the run works. */
export async function secretsOf(
  env: NodeJS.ProcessEnv,
  { repository, subdirectory, copy }: Pick<RunSpec, "repository" | "subdirectory" | "copy">,
  processes: Processes,
): Promise<SecretFilter> {
  const filter = new SecretFilter(env);
  const paths = new Set<string>();
  for (const folder of ["", subdirectory])
    for (const name of await listIfThere(join(repository, folder))) paths.add(join(folder, name));
  const found = copy.length > 0 && (await repositoryAt(repository, processes));
  for (const pattern of copy)
    for (const path of found ? await filesToCopy(found, pattern) : []) paths.add(pathText(path));
  for (const path of paths) {
    if (!VARIABLES_FILE.test(basename(path)) || EXAMPLE_FILE.test(basename(path))) continue;
    const file = await stat(join(repository, path)).catch(() => null);
    if (!file?.isFile() || file.size > MAX_FILE_BYTES) continue;
    const bytes = await readFile(join(repository, path)).catch(() => undefined);
    filter.addFile(path, parseEnv(new TextDecoder().decode(bytes)) as NodeJS.ProcessEnv);
  }
  return filter;
}

/** Takes secrets out of what checks and agents say, before it is logged. The same payload if it holds none. */
export function hideInPayload(filter: SecretFilter, payload: EventPayload): EventPayload {
  let found = false;
  const hide = (value: unknown): unknown => {
    const hidden = typeof value === "string" ? filter.hide(value) : value;
    found ||= hidden !== value;
    return hidden;
  };
  const json = JSON.stringify(payload, (key, value: unknown) => {
    if (!PROSE_FIELDS.has(key)) return value;
    return Array.isArray(value) ? value.map(hide) : hide(value);
  });
  // The copy keeps what else a definition's `create` put on the payload, such as its version.
  return found
    ? Object.assign(
        Object.create(Object.prototype, Object.getOwnPropertyDescriptors(payload)),
        JSON.parse(json),
      )
    : payload;
}
