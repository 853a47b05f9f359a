// Many tables keep money on their characters, and leave the ship's credit pool at 0.
import { expect } from "vitest";

import { test } from "./browser.js";
import { drillMap, ship, worldOf } from "./swnr.js";
import type { Table } from "./table.js";

const UNTRACKED = "money is not tracked";
const PASS = [6, 6, 6];

/** Its tank is empty, so the drill from Brine takes a load at 500 credits. */
function dryShip(creditPool: number) {
  return worldOf(ship({ fuel: { value: 0, max: 1 }, creditPool }));
}

async function poolAfterAVoyage(table: Table): Promise<unknown> {
  await table.fill({ origin: "Brine", destination: "Coal", reserveFuel: "0" });
  await table.fly(...PASS);
  expect(await table.card()).toMatch(/Arrived.*Credits spent<\/dt><dd>500/s);
  await table.click("Apply");
  return ((await table.world()).actors[0]?.system as { creditPool: number }).creditPool;
}

test("a ship whose pool is 0 when it is first met buys its fuel, and the window says why", async ({ table }) => {
  await table.start("spikeDrill", drillMap, dryShip(0));
  expect(await table.text()).toContain(UNTRACKED);
  expect(await poolAfterAVoyage(table)).toBe(0);
  await table.change(dryShip(700));
  await table.reopen();
  expect(await table.text()).toContain(UNTRACKED);
  await table.fill({ tracksMoney: true });
  expect(await table.text()).not.toContain(UNTRACKED);
  expect(await poolAfterAVoyage(table)).toBe(200);
});

test("a ship that has spent its pool is still short of money, until the GM says otherwise", async ({ table }) => {
  await table.start("spikeDrill", drillMap, dryShip(500));
  expect(await poolAfterAVoyage(table)).toBe(0);
  await table.reopen();
  await table.fill({ origin: "Brine", destination: "Coal" });
  await table.click("Find routes");
  expect(await table.text()).toContain("cannot be flown");
  await table.fill({ tracksMoney: false });
  expect(await poolAfterAVoyage(table)).toBe(0);
});

test("a campaign's file keeps the choice not to track money", async ({ table }) => {
  await table.start("spikeDrill", drillMap, dryShip(100));
  await table.fill({ tracksMoney: false });
  await table.reload();
  await table.click("Service and map");
  const buffer = Buffer.from(await table.download());
  await table.change({ answers: [true] });
  await table.field("campaign").setInputFiles({ name: "campaign.json", mimeType: "application/json", buffer });
  await table.click("Open");
  await table.reopen();
  expect(await table.text()).toContain(UNTRACKED);
  expect(await poolAfterAVoyage(table)).toBe(100);
});
