// Trading runs.
import { expect } from "vitest";

import { DAY } from "../../testing/maps.js";
import { test } from "./browser.js";
import type { Table } from "./table.js";

/** In a row, a hex apart. A drill of one hex takes 6 days, after 30 minutes to enter. */
const systems = ["Ash", "Brine", "Coal", "Dross"].map((name, row) => {
  return { id: name.toLowerCase(), name, hex: { col: 0, row }, tags: name === "Coal" ? ["Pirates"] : [] };
});
const DRILL = 6 * DAY + 30;

async function setOut(table: Table, origin: string, map: object = { systems }): Promise<void> {
  await table.start("spikeDrill", map);
  await table.fill({ origin, fuelCapacity: "9", starfarer: "1" });
}

test("a run shows each call's day and chance, and its stays pass in the world", async ({ table }) => {
  await setOut(table, "Ash");
  await table.fill({ call1: "Brine", "call1.stayMinutes": "2", "call1.deadlineMinutes": "7" });
  await table.fill({ call2: "Coal", "call2.deadlineMinutes": "14" });
  await table.fly();
  expect(await table.figures()).toMatchObject({
    "Call at Brine": "after 6 days 30 minutes, in time",
    "Call at Coal": "after 14 days 1 hour, late",
  });
  await table.click("Discard");
  await table.click("Find routes");
  expect(await table.figures()).toMatchObject({
    "Call at Brine": "usually after 6 days 30 minutes, reached 100%, in time 100%",
    "Call at Coal": "usually after 14 days 1 hour, reached 100%, in time 0%",
  });
  await table.click("Roll this route");
  await table.click("Apply");
  expect((await table.world()).time).toBe((2 * DRILL + 2 * DAY) * 60);
  expect(await table.values("origin", "call1")).toEqual(["coal", ""]);
});

test("the best order is the one shown and the one flown", async ({ table }) => {
  await setOut(table, "Brine");
  await table.fill({ call1: "Dross", call2: "Coal", call3: "Ash", callOrder: "Best" });
  await table.click("Find routes");
  const calls = Object.keys(await table.figures()).filter((label) => label.startsWith("Call"));
  expect(calls).toEqual(["Call at Ash", "Call at Coal", "Call at Dross"]);
  await table.click("Roll this route");
  await table.click("Apply");
  expect((await table.world()).time).toBe(4 * DRILL * 60);
});

test("a run that halts keeps the calls that are left, with their deadlines run down", async ({ table }) => {
  await setOut(table, "Ash");
  await table.fill({ fuel: "1", call1: "Brine", call2: "Coal", "call2.deadlineMinutes": "20" });
  await table.fly();
  await table.click("Apply");
  expect(await table.values("origin", "call1", "call1.deadlineMinutes", "call2")).toEqual([
    "brine",
    "coal",
    "13.98",
    "",
  ]);
});

test("a call goes when its system is cleared, and a tag is kept clear of", async ({ table }) => {
  await setOut(table, "Ash");
  await table.fill({ call1: "Coal", call2: "Dross", avoidTags: "pirates" });
  await table.fill({ call1: "" });
  expect(await table.values("call1", "call2")).toEqual(["dross", ""]);
  await table.click("Find routes");
  expect(await table.problem()).toMatch(/no route/i);
});

test("the card does not name a hidden call", async ({ table }) => {
  await setOut(table, "Ash", { systems: systems.map((system) => ({ ...system, hidden: system.id === "brine" })) });
  await table.fill({ includeHidden: true, call1: "Brine", destination: "Coal" });
  await table.fly();
  expect(await table.card()).toContain("<dt>A call</dt>");
  expect(JSON.stringify(await table.world())).not.toMatch(/brine/i);
});
