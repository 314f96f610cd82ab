import { randomBytes } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import type { Listening } from "@correx/server";
import type { Call } from "../call.js";

/** The home's token, made on first use. It is kept so that an open page outlives a restart of the server. */
export async function serverToken(
  home: string,
  { renew = false }: { readonly renew?: boolean } = {},
): Promise<string> {
  const path = join(home, "server-token");
  const kept = renew ? "" : (await readFile(path, "utf8").catch(() => "")).trim();
  if (/^[\w-]{32,512}$/.test(kept)) return kept;
  const token = randomBytes(32).toString("base64url");
  const draft = `${path}.${process.pid}`;
  await mkdir(home, { recursive: true, mode: 0o700 });
  await writeFile(draft, `${token}\n`, { mode: 0o600 });
  await rename(draft, path);
  return token;
}

/** Prints the links that sign a browser in, and warns if the server is open to other machines. */
export function announce(
  { out, err, flags }: Pick<Call<{ readonly allowOrigin: readonly string[] }>, "out" | "err" | "flags">,
  { url, address, port }: Listening,
  token: string,
): void {
  // A fragment is never sent to a server, a proxy's log or another site.
  const link = (base: string): string => `${base}/#token=${token}`;
  if (!/^(127\.|::1$)/.test(address)) {
    err.line(
      { yellow: "Warning: " },
      "other machines can reach this server, and it has no TLS. Anyone who sees the traffic gets the token, and can run code as you. Use a TLS proxy or a private network.",
    );
  }
  if (flags.json) {
    out.jsonLine({ url: link(url), token });
    return;
  }
  const everywhere = address === "0.0.0.0" || address === "::";
  const others = Object.values(everywhere ? networkInterfaces() : {})
    .flatMap((found) => found ?? [])
    .filter(({ internal, family }) => !internal && family === "IPv4")
    .map((found) => `http://${found.address}:${port}`);
  err.line("Open the dashboard with this link. Keep it private: it signs a browser in.");
  for (const base of [url, ...others, ...(flags.allowOrigin ?? []).map((origin) => new URL(origin).origin)])
    out.line(link(base));
  err.line({ dim: "Ctrl-C stops the server. Runs go on without it." });
}
