import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import { button, go, SIZES, seriousFaults, visit } from "./browser.js";
import { sampleRuns } from "./sample-runs.js";

/** Set SCREENSHOTS to a folder to keep a picture of each page. */
test("every page fits a desktop and a phone, in both themes, and axe finds no serious fault", async () => {
  const sandbox = createSandbox();
  const { page } = await visit(sandbox, {}, sampleRuns(sandbox));
  const { commits } = await sandbox.json("report", "rate-limits");
  const pages = [
    ["list", "", "Needs you"],
    ["run", "runs/rate-limits", /5 changes of agent · 1 wait/],
    ["changes", `runs/rate-limits/changes/${commits[1].commit}`, "class TokenBucket"],
    ["report", "runs/rate-limits/report", "Cost and time"],
    ["chat", "runs/rate-limits/chat", "so Codex finished"],
    ["step", "runs/rate-limits/step/2", "class TokenBucket"],
    ["comment", "runs/rate-limits/step/2", "Comment on a line", "Comment on src/limits/step-2.ts"],
    ["question", "runs/invoice-pdf", "Which do you want?"],
    ["approval", "runs/export-csv", "Quote as RFC 4180 does."],
    ["limit", "runs/audit-log", "Raise it under “Agent and limits”."],
    ["settings", "runs/audit-log", "Cost in dollars", "Agent and limits"],
    ["finished", "runs/search-typos", "3 calls"],
    ["start", "", "What should be done", "New run"],
    ["missing", "runs/nothing", "There is no such run"],
    ["sign-in", "", "Link or token", "Sign out"],
  ] as const;
  await page.getByText("Needs you").waitFor();
  expect(await page.locator("h2, .badge").allInnerTexts()).toEqual([
    ...["Needs you 4", "Reached a limit", "Plan to approve", "Asks a question", "Failed"],
    ...["In progress 1", "Running", "Finished 1", "Completed"],
  ]);

  expect(await page.locator("main").innerText()).not.toMatch(/\*\*|`|--max/);

  for (const [name, path, text, opener] of pages) {
    await go(page, path);
    if (opener) await button(page, opener).click();
    const backgrounds = new Set();
    for (const [size, { viewport }] of Object.entries(SIZES)) {
      await page.setViewportSize(viewport);
      await page.getByText(text).filter({ visible: true }).first().waitFor();
      const misfits = await page.evaluate((phone) => {
        const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
        const targets = phone ? all("button, select, summary, nav a, .plan a, .run-row") : [];
        return [
          ...all("html, main, .run-main, .card, .chat, .top, dialog").filter(
            (box) => box.scrollWidth > box.clientWidth + 1,
          ),
          ...all(".callout, .callout > *").filter((box) => box.scrollHeight > box.clientHeight + 1),
          ...targets.filter(
            (box) => box.checkVisibility() && Math.min(box.offsetWidth, box.offsetHeight) < 44,
          ),
        ].map((box) => box.outerHTML.slice(0, 120));
      }, size === "phone");
      expect.soft(misfits, `${name} on a ${size}`).toEqual([]);
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
        if (process.env.SCREENSHOTS)
          await page.screenshot({
            path: join(process.env.SCREENSHOTS, `${name}-${size}-${colorScheme}.png`),
          });
        // Colours do not depend on the width, so each theme is examined at one.
        if ((size === "phone") === (colorScheme === "dark"))
          expect.soft(await seriousFaults(page), `${name} on a ${size}`).toEqual([]);
      }
    }
    expect(backgrounds.size).toBe(2);
    await page.keyboard.press("Escape");
  }
});
