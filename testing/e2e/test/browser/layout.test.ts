import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import { openPage, serve } from "./browser.js";
import { sampleRuns } from "./sample-runs.js";

const SIZES = { desktop: { width: 1440, height: 960 }, phone: { width: 375, height: 812 } };

/** Set SCREENSHOTS to a folder to keep a picture of each page. */
test("every page fits a desktop and a phone, in both themes", async () => {
  const sandbox = createSandbox();
  const [{ link }, page] = await Promise.all([
    serve(sandbox),
    openPage({ deviceScaleFactor: process.env.SCREENSHOTS ? 1.5 : 1 }),
    sampleRuns(sandbox),
  ]);
  const { commits } = await sandbox.json("report", "rate-limits");
  const pages = [
    ["list", "", "Needs you"],
    ["run", "runs/rate-limits", /5 changes of agent · 1 wait/],
    ["changes", `runs/rate-limits/changes/${commits[1].commit}`, "class TokenBucket"],
    ["report", "runs/rate-limits/report", "By agent"],
    ["chat", "runs/rate-limits/chat", "so Codex finished"],
    ["question", "runs/invoice-pdf", "needs your answer"],
    ["missing", "runs/nothing", "There is no such run"],
  ] as const;
  await page.goto(link);
  await page.getByText("Needs you").waitFor();
  expect(await page.getByRole("heading", { level: 2 }).allInnerTexts()).toEqual([
    "Needs you 2",
    "In progress 1",
    "Finished 1",
  ]);

  for (const [name, path, text] of pages) {
    await page.evaluate((hash) => location.assign(hash), `#/${path}`);
    for (const [size, viewport] of Object.entries(SIZES)) {
      await page.setViewportSize(viewport);
      await page.getByText(text).first().waitFor();
      const overflowing = await page.evaluate(() =>
        [...document.querySelectorAll("html, main, .run-main, .card, .chat, .top")]
          .filter((box) => box.scrollWidth > box.clientWidth + 1)
          .map((box) => box.outerHTML.slice(0, 80)),
      );
      expect(overflowing, `${name} on a ${size}`).toEqual([]);
      const backgrounds = new Set();
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
        if (process.env.SCREENSHOTS)
          await page.screenshot({
            path: join(process.env.SCREENSHOTS, `${name}-${size}-${colorScheme}.png`),
          });
      }
      expect(backgrounds.size).toBe(2);
    }
  }
});
