// The campaign lives in one browser's storage, which may be full, or be erased.
import { readCampaign, stateOf } from "leygate-client";
import { expect } from "vitest";

import { aetherMap, DAY } from "../../testing/maps.js";
import { test } from "./browser.js";
import { swnr } from "./swnr.js";

test("a full storage stops no roll, and the campaign can still be downloaded", async ({ table }) => {
  await table.start("aether", aetherMap, swnr);
  await table.fill({ origin: "Ash", destination: "Brine" });
  // Only for the module's keys, since the stand-in keeps its world there too.
  await table.page.evaluate(`{
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
      if (key.startsWith("leygate.")) throw new DOMException("Full", "QuotaExceededError");
      setItem.call(this, key, text);
    };
  }`);
  // A failed check, and a mishap that does no harm.
  await table.fly(...[1, 1, 1], ...[6, 6, 6]);
  expect(await table.problem()).toMatch(/^This browser has no room for the campaign[^\n]*$/);
  await table.click("Apply");
  expect(await table.world()).toMatchObject({
    time: (6 * DAY + 30) * 60,
    actors: [{ system: { creditPool: 900 } }, {}],
  });
  expect(stateOf(readCampaign(await table.download("Download it")), "ship").location?.system).toBe("brine");
  expect(await table.page.evaluate('dispatchEvent(new Event("beforeunload", { cancelable: true }))')).toBe(false);
});

test("the browser is asked to keep the campaign, and the GM to download it after an evening", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.reload();
  await table.page.evaluate("window.asked = 0; navigator.storage.persist = async () => ++asked > 0; undefined");
  await table.click("Leygate: travel");
  await table.fill({ origin: "Ash", credits: "5" });
  expect(await table.page.evaluate("asked")).toBe(1);
  expect(await table.button("Download it").count()).toBe(0);

  await table.page.evaluate("{ const later = Date.now() + 3 * 3600_000; Date.now = () => later; } undefined");
  await table.fill({ destination: "Brine" });
  expect(await table.text()).toContain("It has never been downloaded.");
  await table.download("Download it");
  expect(await table.button("Download it").count()).toBe(0);
  await table.reload();
  await table.click("Service and map");
  expect(await table.page.locator("#leygate-setup").innerText()).toMatch(/last downloaded on .*\d{4}/);
});
