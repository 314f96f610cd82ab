import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import type { Sandbox } from "../support/sandbox.js";

export const SIZES = {
  desktop: { viewport: { width: 1440, height: 960 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true },
};
/** The two ways in which each ability is tried. */
export const WAYS = [
  ["phone", "touch"],
  ["desktop", "keyboard"],
] as const;
export const MARKUP = "<script>window.ran=1</script><img src=x onerror=window.ran=1>";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

function findChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)));
  const found = (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find(existsSync);
  if (!found)
    throw new Error(
      "These tests need Chromium. Put it on PATH (apt-get install chromium), or name it in CHROMIUM.",
    );
  return found;
}

/** A page in a browser of its own. The test fails if the page throws, breaks its policy, or asks anything of another host. */
export async function openPage(options: BrowserContextOptions = {}) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const context = await browser.newContext({ ...SIZES.desktop, locale: "en-US", ...options });
  context.setDefaultTimeout(Number(process.env.BROWSER_TIMEOUT_MS ?? 90_000));
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => {
    const sound = new URL(request.url()).hostname === "127.0.0.1" && !request.headers().referer;
    if (!sound)
      faults.push(`${request.url()} was asked for, with the referrer "${request.headers().referer}"`);
  });
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  return page;
}

/** Starts `correx serve`, and resolves once it listens. */
export async function serve(sandbox: Sandbox, port = "0") {
  const server = sandbox.start(["serve", "--port", port, "--json"]);
  await server.prints("}\n");
  const { url, token } = JSON.parse(server.printed());
  return { ...server, link: url as string, token: token as string, port: new URL(url).port };
}

/** Starts the server and a browser, waits for `meanwhile` too, and opens the server's link. */
export async function visit(sandbox: Sandbox, options?: BrowserContextOptions, meanwhile?: Promise<unknown>) {
  const [server, page] = await Promise.all([serve(sandbox), openPage(options), meanwhile]);
  await page.goto(server.link);
  return { server, page };
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const shows = (page: Page, region: string, text: string | RegExp) =>
  page.getByRole("region", { name: region, exact: true }).getByText(text).first().waitFor();
export const go = (page: Page, path: string) => page.evaluate((hash) => location.assign(hash), `#/${path}`);

/** Someone who taps, or who has only a keyboard and must reach each control with Tab. */
export function person(page: Page, by: "touch" | "keyboard") {
  async function reach(target: Locator) {
    await expect.poll(() => page.locator("button[aria-busy=true]").count(), { timeout: 90_000 }).toBe(0);
    for (
      let tabs = 0;
      by === "keyboard" && !(await target.evaluate((it) => it === document.activeElement));
      tabs++
    ) {
      expect(tabs, `Tab reaches ${target}`).toBeLessThan(150);
      await page.keyboard.press("Tab");
    }
  }
  async function use(target: Locator, key = "Enter") {
    await reach(target);
    await (by === "touch" ? target.tap() : page.keyboard.press(key));
  }
  async function write(field: Locator, text: string) {
    await reach(field);
    await field.fill(text);
  }
  const dialog = page.getByRole("dialog");
  return {
    use,
    write,
    async send(message: string) {
      await page.getByRole("button", { name: "Send" }).waitFor();
      await write(page.getByLabel("Message", { exact: true }), message);
      await page.keyboard.press("Enter");
    },
    /** Tab stops at the chosen one of two radio buttons, and an arrow key moves to the other. */
    choose: (radio: Locator) =>
      by === "touch" ? radio.tap() : use(page.getByRole("radio", { checked: true }), "ArrowRight"),
    press: (name: string) => use(button(page, name)),
    follow: (name: string | RegExp) => use(page.getByRole("link", { name }).first()),
    /** A phone has tabs for what a desktop shows side by side. */
    async turnTo(name: "Chat" | "Overview") {
      if (by === "touch") await use(page.getByRole("link", { name }).first());
    },
    /** Fills the open form in, and sends it. */
    async fill(fields: Record<string, string | true> = {}) {
      for (const [label, value] of Object.entries(fields)) {
        const field = dialog.getByLabel(label, { exact: true });
        await (value === true ? use(field, "Space") : write(field, value));
      }
      await use(dialog.locator("[type=submit]"));
    },
    closed: () => dialog.waitFor({ state: "detached" }),
  };
}

/**
 * Gives a function that waits for the page's next notification, and then lists the titles that the browser shows.
 * Polling that list would not do: Chromium drops a notification that is on its way while the list is read.
 */
export async function watchNotifications(page: Page) {
  const watch = await page.evaluateHandle(async () => {
    const worker = await navigator.serviceWorker.ready;
    const show = worker.showNotification.bind(worker);
    const watch = { worker, shown: false };
    worker.showNotification = async (...given) => {
      await show(...given);
      watch.shown = true;
    };
    return watch;
  });
  return async () => {
    await expect.poll(() => watch.evaluate(({ shown }) => shown), { timeout: 90_000 }).toBe(true);
    return watch.evaluate(async ({ worker }) => (await worker.getNotifications()).map(({ title }) => title));
  };
}

/** Fails if any text became an element, or ran. */
export async function expectNoMarkup(page: Page) {
  const found = () => [Reflect.get(window, "ran"), document.querySelectorAll("main script, main img").length];
  expect(await page.evaluate(found)).toEqual([undefined, 0]);
}

/** The serious faults that axe finds. */
export async function seriousFaults(page: Page) {
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    Reflect.get(window, "axe").run({ resultTypes: ["violations"] }),
  );
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}
