// Each fixture is what a release stored for a few worlds, when its own module was driven against its own service.
import { expect, inject } from "vitest";

import { DAY } from "../../testing/maps.js";
import { test } from "./browser.js";
import settings from "./settings-0.1.0.json";
import type { World } from "./stand-in/world.js";
import storage from "./storage-0.2.0.json";
import thirdStorage from "./storage-0.3.0.json";
import { pilot, ship, swnr } from "./swnr.js";
import type { Table } from "./table.js";

async function upgrade(table: Table, world: Partial<World>, stored: object = settings): Promise<void> {
  const texts = Object.entries(stored).map(([key, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return [key, text.replaceAll("http://localhost:8000", `${inject("service")}/`)] as const;
  });
  await table.enter(world, Object.fromEntries(texts));
  await table.click("Leygate: travel");
}

test("0.1.0: a voyage that waited is applied once, and each ship's form is as it was", async ({ table }) => {
  await upgrade(table, swnr);
  expect(await table.text()).toContain("Arrives at Brine after 6 days 10 minutes");
  await table.reopen();
  await table.click("Apply");
  expect(await table.world()).toMatchObject({
    time: (6 * DAY + 10) * 60,
    messages: [],
    actors: [{ system: { fuel: { value: 3 }, creditPool: 900 }, items: [{}, { system: { broken: true } }, {}] }, {}],
  });
  expect(await table.values("actor", "origin", "destination", "chargeMinutes")).toEqual(["ship", "brine", "", "120"]);

  // Back to the time at which the other ship's form was typed, or its charge and deadline would have run down.
  await table.change({ time: 0 });
  await table.fill({ actor: "The ship (typed in below)" });
  const typed = {
    ...{ origin: "coal", destination: "ash", "destination.spot": '["hob",null]', "destination.surface": "on" },
    ...{ credits: "5000", fuel: "7", speedReduction: "25", navCrew: "2", chargeMinutes: "90" },
    ...{ systems: "Sails\nMast: damaged", skill: "2", attribute: "-1", modifier: "1", pool: "4d6kh2", starfarer: "1" },
    ...{ via: "Brine", deadlineMinutes: "20.5", trim: "on", avoidDropZones: "on", includeHidden: "on" },
  };
  expect(await table.values(...Object.keys(typed))).toEqual(Object.values(typed));
  await table.click("Find routes");
  expect(await table.text()).toContain("Coal → Brine → Ash");
});

test("0.1.0: another world keeps its own map and address, and its drive goes on recharging", async ({ table }) => {
  await upgrade(table, swnr);
  // It arrived on day 26 with 2 days to recharge.
  await table.enter({ id: "second", time: 27.5 * DAY * 60 });
  await table.click("Leygate: travel");
  const typed = { origin: "sum", credits: "2000", driveRating: "2", skill: "60", cryoTubes: "on" };
  expect(await table.values(...Object.keys(typed), "rechargeMinutes")).toEqual([...Object.values(typed), "720"]);
  await table.click("Service and map");
  expect(await table.values("address", "ruleset")).toEqual([`${inject("service")}/`, "voidGate"]);
});

test("0.1.0: a map that fills most of the browser's room is carried over", async ({ table }) => {
  const { first } = settings["leygate.atlases"];
  const far = Array.from({ length: 14_000 }, (_, at) => ({ id: `${at}`.padEnd(100, "."), name: `${at}`.padEnd(100) }));
  const map = { ...first.map, systems: [...first.map.systems, ...far] };
  await upgrade(table, swnr, { ...settings, "leygate.atlases": { first: { ...first, map } } });
  await table.reopen();
  expect(await table.page.evaluate('game.modules.get("leygate").api.atlas().map.systems.length')).toBe(14_003);
});

test("0.2.0: the log is whole, a voyage that waited is applied once, and each form is as it was", async ({ table }) => {
  // One voyage has been applied, and the way back has been rolled.
  const time = (6 * DAY + 10) * 60;
  const actors = [ship({ fuel: { value: 3, max: 6 }, creditPool: 900 }), pilot];
  await upgrade(table, { ...swnr, time, actors }, storage);
  expect(await table.text()).toContain("Arrives at Hob after 8 days 4 hours 30 minutes");
  await table.reopen();
  await table.click("Apply");
  expect(await table.world()).toMatchObject({
    time: time + (8 * DAY + 270) * 60,
    messages: [],
    actors: [{ system: { fuel: { value: 2 }, creditPool: 900 } }, {}],
  });
  expect(await table.values("actor", "origin", "origin.surface", "rutters")).toEqual(["ship", "ash", "on", "Amber"]);
  expect(await table.log()).toMatch(/Arrives at Hob.*Arrives at Brine/s);

  await table.change({ time: 0 });
  await table.fill({ actor: "The ship (typed in below)" });
  const typed = {
    ...{ origin: "coal", destination: "ash", credits: "750", fuel: "7", fuelCapacity: "12", speedReduction: "25" },
    ...{ navCrew: "4", systems: "Sails\nMast: disabled", skill: "2", attribute: "1", modifier: "-1", pool: "3d6kh2" },
    ...{ autoSuccessUpTo: "10", via: "Brine", deadlineMinutes: "40", trim: "on", carryOn: "on" },
  };
  expect(await table.values(...Object.keys(typed))).toEqual(Object.values(typed));
  await table.click("Find routes");
  expect(await table.text()).toContain("Coal → Brine → Ash");
});

test("0.2.0: a voyage in the middle of its dice goes on, once the GM has heard of the new rules", async ({ table }) => {
  await upgrade(table, { id: "second", dice: [50], answers: [false, true] }, storage);
  await table.click("Re-roll");
  expect(await table.text()).toContain("failed, with 100 against 60");
  await table.click("Re-roll");
  expect((await table.world()).questions).toEqual(Array(2).fill(expect.stringContaining("version")));
  await table.click("Apply");
  // By its house rule, 1,000 for each of the 3 weeks that drive 2 takes, times the drive.
  expect(await table.values("origin", "credits")).toEqual(["sum", "6000"]);
});

test("0.2.0: a pilot whom that release took for untrained has the skill of the sheet", async ({ table }) => {
  const items = pilot.items.map((item) => ({ ...item, system: { rank: 2, pool: "2D6" } }));
  await upgrade(table, { ...swnr, id: "third", actors: [ship(), { ...pilot, items }] }, storage);
  await table.click("Discard");
  expect(await table.values("origin", "destination", "skill")).toEqual(["ash", "brine", "2"]);
});

test("0.3.0: a voyage that waited is applied, and the ship still pays from its sheet", async ({ table }) => {
  await upgrade(table, swnr, thirdStorage);
  expect(await table.text()).toContain("Arrives at Brine after 6 days 10 minutes");
  await table.click("Apply");
  // The ascent burns one unit, and the rutter costs 100.
  expect(await table.world()).toMatchObject({
    time: (6 * DAY + 10) * 60,
    actors: [{ system: { fuel: { value: 3 }, creditPool: 900 } }, {}],
  });
  expect(await table.values("origin", "rutters")).toEqual(["brine", "Amber"]);
});
