// The campaign as a file, which the page reads and writes with the same client.
import {
  addShip,
  carryOut,
  Leygate,
  newCampaign,
  readCampaign,
  record,
  setPlan,
  stateOf,
  voyageOrder,
  writeCampaign,
  type AnyRequest,
  type Campaign,
} from "leygate-client";
import { expect, inject } from "vitest";

import { aetherMap, DAY, voidGateMap } from "../../testing/maps.js";
import { test } from "./browser.js";
import { swnr } from "./swnr.js";
import type { Table } from "./table.js";

async function open(table: Table, text: string, ...answers: boolean[]): Promise<void> {
  await table.change({ answers });
  await table.field("campaign").setInputFiles({ name: "c.json", mimeType: "text/plain", buffer: Buffer.from(text) });
  await table.click("Open");
}

/** A ship that has set out from Ash for Brine, as on the page. */
async function flownElsewhere(dice: Partial<AnyRequest>): Promise<Campaign> {
  const ship = { credits: 300, fuel: 2, systems: [{ name: "Plasma Beam", state: "destroyed" }, { name: "Sails" }] };
  const start = addShip(newCampaign("aether", aetherMap), {
    id: "k",
    name: "Kettle",
    ship,
    location: { system: "ash" },
  });
  const campaign = setPlan(start, "k", { destination: { system: "brine" } });
  const order = voyageOrder(campaign, "k", dice);
  return record(campaign, order, await carryOut(new Leygate(inject("service")), order));
}

const PASSED = { rolls: [{ id: "legs.0.check", total: 12 }] };

test("the file has the log, and carries it to another browser", async ({ table }) => {
  await table.start("aether", aetherMap, swnr);
  await table.click("Service and map");
  await table.fill({ origin: "Ash", destination: "Brine", navCrew: "5" });
  await table.fly(6, 6, 6);
  await table.click("Download");
  expect(await table.problem()).toBe("Apply or discard the rolled voyage first.");
  await table.click("Apply");
  const text = await table.download();
  expect(stateOf(readCampaign(text), "ship")).toMatchObject({
    location: { system: "brine" },
    minute: 6 * DAY + 30,
    ship: { credits: 900, navCrew: 5 },
  });

  const world = await table.world();
  await table.page.evaluate(() => localStorage.clear());
  await table.enter(world);
  await table.click("Service and map");
  await open(table, text);
  await table.click("Leygate: travel");
  expect(await table.values("actor", "origin", "credits", "navCrew")).toEqual(["ship", "brine", "900", "5"]);
  expect(await table.log()).toContain("Arrives at Brine");
  expect(await table.world()).toEqual(world);
});

test.for([
  { answer: true, credits: 200, fuel: 2, destroyed: true },
  { answer: false, credits: 1000, fuel: 4, destroyed: false },
])("a ship from the page finds its sheet, and writes to it if told $answer", async (given, { table }) => {
  await table.enter(swnr);
  await table.click("Service and map");
  await open(table, writeCampaign(await flownElsewhere(PASSED)), given.answer);
  expect((await table.world()).actors[0]).toMatchObject({
    system: { creditPool: given.credits, fuel: { value: given.fuel } },
    items: [{}, { system: { destroyed: given.destroyed } }, {}],
  });
  await table.click("Leygate: travel");
  expect(await table.values("actor", "origin", "credits")).toEqual(["k", "brine", String(given.credits)]);
});

test("a voyage that waits for a die on the page is finished here", async ({ table }) => {
  await table.enter({ dice: [6, 6] });
  await table.click("Service and map");
  await open(table, writeCampaign(await flownElsewhere({ askFor: ["check"] })));
  await table.click("Leygate: travel");
  await table.click("Go on rolling");
  await table.click("Apply");
  expect(await table.values("origin", "credits")).toEqual(["brine", "200"]);
  expect((await table.world()).time).toBe((6 * DAY + 30) * 60);
});

test("no file and no other ruleset replaces a campaign unasked, and a new map keeps the ships", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.click("Service and map");
  await table.fill({ origin: "Coal", credits: "77" });
  await open(table, "{");
  expect(await table.problem()).toContain("not whole JSON");
  await open(table, writeCampaign(await flownElsewhere(PASSED)), false);
  await table.change({ answers: [false] });
  await table.fill({ ruleset: "Void Gate" });
  await table.load({ "gates.json": JSON.stringify(voidGateMap) });
  expect((await table.world()).questions).toHaveLength(2);
  await table.load({ "again.json": JSON.stringify({ ...aetherMap, name: "Redrawn" }) });
  expect(readCampaign(await table.download()).map.name).toBe("Redrawn");
  expect(await table.values("origin", "credits")).toEqual(["coal", "77"]);
});

test("a house rule changes the plan and its quote, and goes with the file", async ({ table }) => {
  await table.start("voidGate", voidGateMap);
  await table.click("Service and map");
  await table.fill({ "rule.feeBasis": "Actual time", "rule.daysPerMonth": "28" });
  await table.fill({ origin: "Tally", destination: "Sum", driveRating: "2" });
  await table.click("Find routes");
  // 1,000 for each of the 3 weeks that drive 2 takes, times the drive.
  expect(await table.figures()).toMatchObject({
    Credits: "6,000",
    "Gate fee, Tally to Sum": expect.stringMatching(/^6,000 /) as string,
  });
  await table.reload();
  await table.click("Service and map");
  expect(await table.values("rule.feeBasis")).toEqual(["actualTime"]);
  await table.fill({ "rule.daysPerMonth": "" });
  expect(readCampaign(await table.download()).houseRules).toEqual({ feeBasis: "actualTime" });
});
