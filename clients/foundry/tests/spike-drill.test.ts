import { expect } from "vitest";

import { DAY } from "../../testing/maps.js";
import { test } from "./browser.js";
import { drillMap, fitted, pilot, worldOf } from "./swnr.js";

const PASS = [6, 6, 6];

test.for([13, 14] as const)("on v%i, a ship with one load buys the next on the way", async (generation, { table }) => {
  await table.start("spikeDrill", drillMap, { ...worldOf(fitted(1)), generation });
  await table.fill({ origin: "Ash", destination: "Coal" });
  await table.fly(...PASS, ...PASS);
  expect((await table.world()).messages[0]).toMatchObject({ flavor: "Pilot check against 8", seenBy: "public" });
  await table.click("Apply");
  // Twice: 30 minutes, and 2 hexes at 6 days over drive 2. Between them, a day in to the port and a day out.
  expect(await table.world()).toMatchObject({
    time: (2 * (30 + 6 * DAY) + 2 * DAY) * 60,
    actors: [{ system: { fuel: { value: 0 }, creditPool: 500 } }, {}],
  });
});

test("bunkers and scoops count while they work, and scooped fuel reaches the sheet", async ({ table }) => {
  const kettle = fitted(0, "Fuel bunkers", "Fuel Bunkers", "Fuel scoops");
  kettle.items.push({ id: "holed", name: "Fuel bunkers", type: "shipFitting", system: { broken: true } });
  await table.start("spikeDrill", drillMap, worldOf(kettle));
  expect(await table.values("driveRating", "fuel", "fuelCapacity", "fuelScoops")).toEqual(["2", "0", "3", "on"]);
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.fly(...PASS);
  await table.click("Apply");
  expect(await table.world()).toMatchObject({
    time: (4 * DAY + 30 + 6 * DAY) * 60,
    actors: [{ system: { fuel: { value: 2 }, creditPool: 1000 } }, {}],
  });
});

test.for([
  { level: 0, counts: "1", minutes: 30 + 6 * DAY },
  // Drive 2 + 1, and half the time.
  { level: 2, counts: "2", minutes: 30 + 2 * DAY },
])("a Starfarer focus of level $level counts as $counts", async ({ level, counts, minutes }, { table }) => {
  const focus = { id: "focus", name: "Starfarer", type: "feature", system: { level } };
  await table.start("spikeDrill", drillMap, worldOf(fitted(1), { ...pilot, items: [...pilot.items, focus] }));
  expect(await table.values("starfarer")).toEqual([counts]);
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.fly();
  await table.click("Apply");
  expect((await table.world()).time).toBe(minutes * 60);
});

test("a repeated check can be re-rolled, and a power spike in the drive wrecks it", async ({ table }) => {
  await table.start("spikeDrill", drillMap, worldOf(fitted(1)));
  await table.fill({ origin: "Ash", destination: "Brine" });
  // 14 repeats the check. 7 is a power spike, and the drive is the only system.
  await table.change({ dice: [...[1, 1, 1], ...[4, 5, 5], ...[1, 1, 1], ...[1, 1, 2], ...[2, 2, 3]] });
  await table.click("Find routes");
  await table.click("Roll this route");
  await table.click("Let it stand");
  await table.click("Re-roll");
  await table.click("Apply");
  const { messages, actors } = await table.world();
  expect(messages.filter(({ flavor }) => flavor === "Mishap")).toHaveLength(2);
  expect(actors[0]?.system).toMatchObject({ spikeDrive: { value: 0, max: 2 } });
  expect(await table.values("systems", "driveRating")).toEqual(["Spike drive: destroyed", "2"]);
});

test("a drive's upgrade is a fitting, not a second drive", async ({ table }) => {
  const upgrade = { id: "up", name: "Drive-2 upgrade", type: "shipFitting", system: { broken: true } };
  await table.start("spikeDrill", drillMap, worldOf({ ...fitted(1), items: [upgrade] }));
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.fly(...PASS);
  expect(await table.card()).toContain("Arrived");
});
