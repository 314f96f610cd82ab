import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { CORREX_BIN, type Sandbox } from "../support/sandbox.js";
import { until } from "../support/until.js";

const locate = (program: string) =>
  execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

/** A shell at 80×24 in a tmux server of the test's own, with `correx` on its PATH. */
export function openTerminal({ root, repo, env, install }: Sandbox) {
  const [program, config] = [locate("tmux"), join(root, "tmux.conf")];
  writeFileSync(config, "set -g status off\nset -g default-terminal screen-256color\n");
  install("correx", `exec node "${CORREX_BIN}"`);
  const tmux = (...args: string[]) =>
    execFileSync(program, ["-u", "-S", join(root, "tmux"), "-f", config, ...args], {
      cwd: repo,
      env: { ...env, LANG: "C.UTF-8" },
      encoding: "utf8",
    });
  tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-i");
  let open = true;
  const close = () => {
    if (open) tmux("kill-server");
    open = false;
  };
  onTestFinished(close);

  /** The scrollback and the screen. */
  const text = () => tmux("capture-pane", "-p", "-J", "-S", "-").replace(/ +$/gm, "");
  return {
    ...{ tmux, text, close },
    /** Types a line and presses Enter. */
    enter: (line: string) => tmux("send-keys", "-l", `${line}\r`),
    shows: (wanted: RegExp) =>
      until(() => wanted.test(text()), `the terminal shows ${wanted}`).catch((error) => {
        throw new Error(`${error.message} It shows:\n${text()}`);
      }),
    /** The terminal's modes, as a shell would find them. */
    modes() {
      const [tty, ...flags] = tmux("display-message", "-p", "#{pane_tty} #{cursor_flag} #{wrap_flag}").split(
        " ",
      );
      return [
        execFileSync("stty", [process.platform === "linux" ? "-F" : "-f", tty, "-g"], { encoding: "utf8" }),
        ...flags,
      ];
    },
  };
}
