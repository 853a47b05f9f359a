// One pass through the page in Firefox. The page's other tests are in tests/browser, and run in Chromium.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import puppeteer from "puppeteer-core";
import { expect, inject, onTestFinished, test } from "vitest";

const folders = process.env.PATH?.split(delimiter) ?? [];
const executablePath = folders
  .flatMap((folder) => ["firefox-esr", "firefox"].map((name) => join(folder, name)))
  .find(existsSync);

test.skipIf(!executablePath && !process.env.CI)(
  "a voyage is rolled, kept and shown to the players in Firefox",
  async () => {
    const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 90_000 });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    const press = (name: string) => page.locator(`::-p-xpath(//button[.="${name}" and not(@disabled)])`).click();
    const status = () => page.evaluate(() => document.querySelector("#status")?.textContent);

    await page.setViewport({ width: 1280, height: 900 });
    await page.goto(inject("service"));
    await page.locator("::-p-xpath(//label[.='Void Gate']/input)").click();
    await press("Open an example");
    await page.locator('#chart[aria-busy=false] .star[data-system="tally"] .target').click();
    await expect.poll(status).toContain("at Tally");
    await page.locator('#chart[aria-busy=false] .star[data-system="reckon"] .target').click();
    await press("Roll route A");
    await expect.poll(status).toContain("at Reckon");
    await page.reload();
    await expect.poll(status).toContain("at Reckon");

    const screen = await browser.newPage();
    await screen.goto(`${inject("service")}/players`);
    await expect.poll(() => screen.evaluate(() => document.body.textContent)).toContain("Arrives at Reckon");
    expect(errors).toEqual([]);
  },
);
