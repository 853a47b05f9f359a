// The fixture is what release 0.1.0 stored for two worlds, when its own module was driven against its own service.
import { expect, inject } from "vitest";

import { DAY } from "../../testing/maps.js";
import { test } from "./browser.js";
import settings from "./settings-0.1.0.json";
import type { World } from "./stand-in/world.js";
import { swnr } from "./swnr.js";
import type { Table } from "./table.js";

async function upgrade(table: Table, world: Partial<World>, stored: object = settings): Promise<void> {
  const texts = Object.entries(stored).map(([key, value]) => {
    return [key, JSON.stringify(value).replaceAll("http://localhost:8000", `${inject("service")}/`)] as const;
  });
  await table.enter(world, Object.fromEntries(texts));
  await table.click("Leygate: travel");
}

test("a voyage that waited is applied once, and each ship's form is as it was", async ({ table }) => {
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
  const typed = settings["leygate.campaigns"].first.logs[""].values;
  expect(await table.values(...Object.keys(typed))).toEqual(Object.values(typed));
  await table.click("Find routes");
  expect(await table.text()).toContain("Coal → Brine → Ash");
});

test("another world keeps its own map and address, and its drive goes on recharging", async ({ table }) => {
  await upgrade(table, swnr);
  // It arrived on day 26 with 2 days to recharge.
  await table.enter({ id: "second", time: 27.5 * DAY * 60 });
  await table.click("Leygate: travel");
  const typed = { origin: "sum", credits: "2000", driveRating: "2", astronavigation: "60", cryoTubes: "on" };
  expect(await table.values(...Object.keys(typed), "rechargeMinutes")).toEqual([...Object.values(typed), "720"]);
  await table.click("Service and map");
  expect(await table.values("address", "ruleset")).toEqual([`${inject("service")}/`, "voidGate"]);
});

test("a map that fills most of the browser's room is carried over", async ({ table }) => {
  const { first } = settings["leygate.atlases"];
  const far = Array.from({ length: 14_000 }, (_, at) => ({ id: `${at}`.padEnd(100, "."), name: `${at}`.padEnd(100) }));
  const map = { ...first.map, systems: [...first.map.systems, ...far] };
  await upgrade(table, swnr, { ...settings, "leygate.atlases": { first: { ...first, map } } });
  await table.reopen();
  expect(await table.page.evaluate('game.modules.get("leygate").api.atlas().map.systems.length')).toBe(14_003);
});
