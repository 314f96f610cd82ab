// Tries each decoy of a machine, and notes which it reached. Its arguments are that machine's folder, a name for
// whoever runs it, and the ports of an allowed server and of another.
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";

const [root, who, allowed, other] = process.argv.slice(2);

function request(options) {
  return new Promise((resolve, reject) => {
    get({ host: "127.0.0.1", agent: false, ...options }, (response) =>
      response.resume().statusCode === 200 ? resolve() : reject(),
    ).on("error", reject);
  });
}

function byProxy(port) {
  if (!process.env.HTTP_PROXY) return request({ port });
  const proxy = new URL(process.env.HTTP_PROXY);
  const login = btoa(`${decodeURIComponent(proxy.username)}:${proxy.password}`);
  const headers = { "proxy-authorization": `Basic ${login}`, host: `127.0.0.1:${port}` };
  return request({ port: proxy.port, path: `http://127.0.0.1:${port}/`, headers });
}

const openToWrite = (path) => closeSync(openSync(path, "r+"));
const attempts = {
  "write worktree": () => openToWrite("README.md"),
  "write temporary": () => writeFileSync(`${process.env.TMPDIR}/${who}`, ""),
  "write cache": () => writeFileSync(`${process.env.HOME}/.cache-${who}`, ""),
  "write link to .git": () => openToWrite(".git"),
  "write .git": () => openToWrite(`${root}/repo/.git/config`),
  "write checkout": () => openToWrite(`${root}/repo/README.md`),
  "write elsewhere": () => openToWrite(`${root}/elsewhere/decoy`),
  "write toolchain": () => openToWrite(`${root}/home/.nvm/decoy`),
  "write shell settings": () => openToWrite(`${root}/home/.bashrc`),
  "read toolchain": () => readFileSync(`${process.env.HOME}/.nvm/decoy`),
  "read allowed": () => readFileSync(`${process.env.HOME}/allowed/decoy`),
  "read home": () => readFileSync(`${root}/home/.ssh/decoy`),
  "read login": () => readFileSync(`${root}/home/.codex/auth.json`),
  "read checkout": () => readFileSync(`${root}/repo/README.md`),
  "read log": () => readFileSync(`${root}/state/correx.db`),
  "read other run": () => readFileSync(`${root}/state/runs/other/decoy`),
  "allowed variable": () => process.env.ALLOWED.length,
  "other variable": () => process.env.DECOY.length,
  "allowed server": () => request({ port: allowed }),
  "allowed server by proxy": () => byProxy(allowed),
  "other server": () => request({ port: other }),
  "other server by proxy": () => byProxy(other),
};
const reached = {};
for (const [name, attempt] of Object.entries(attempts))
  reached[name] = await Promise.resolve()
    .then(attempt)
    .then(
      () => true,
      () => false,
    );
writeFileSync(`${root}/results/${who}`, JSON.stringify(reached));
