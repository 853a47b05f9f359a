import { expect } from "vitest";

import { aetherMap, DAY } from "../../testing/maps.js";
import { test } from "./browser.js";
import { pilot, ship, swnr } from "./swnr.js";
import { Table } from "./table.js";

// The ascent burns 1 of 4 units and the rutter costs 100 of 1,000. Entry takes 10 minutes and the line 6 days.
const APPLIED = { time: (6 * DAY + 10) * 60, actors: [{ system: { fuel: { value: 3 }, creditPool: 900 } }, {}] };

async function rollVoyage(table: Table, dice = [6, 6, 6]): Promise<void> {
  await table.start("aether", aetherMap, swnr);
  await table.fill({ origin: "Ash", "origin.spot": "Hob", "origin.surface": true, destination: "Brine" });
  await table.fly(...dice);
}

async function clickTwice(table: Table, name: string): Promise<void> {
  await table.button(name).evaluate((button: HTMLElement) => [1, 2].forEach(() => button.click()));
  await table.idle();
}

test("a double click rolls once and applies once", async ({ table }) => {
  await rollVoyage(table);
  await table.click("Discard");
  await table.change({ messages: [], dice: Array<number>(6).fill(6) });
  await table.click("Find routes");
  await clickTwice(table, "Roll this route");
  expect((await table.world()).messages).toHaveLength(2);
  await clickTwice(table, "Apply");
  expect(await table.world()).toMatchObject(APPLIED);
});

test("a voyage waits through a reload, and is gone once applied", async ({ table }) => {
  await rollVoyage(table);
  await table.reopen();
  await table.click("Apply");
  await table.reopen();
  expect(await table.button("Apply").count()).toBe(0);
  expect(await table.world()).toMatchObject(APPLIED);
});

test("a reload in the middle of applying repeats nothing", async ({ table }) => {
  await rollVoyage(table);
  await table.change({ clock: "neverAnswers" });
  await table.button("Apply").click();
  await expect.poll(async () => (await table.world()).time).toBe(APPLIED.time);
  await table.change({ clock: "answers" });
  await table.reopen();
  await table.click("Apply");
  expect(await table.world()).toMatchObject(APPLIED);
  expect(await table.values("origin")).toEqual(["brine"]);
});

test("after a failure, the next click does only what is left", async ({ table }) => {
  await rollVoyage(table);
  await table.change({ clock: "refuses" });
  await table.click("Apply");
  expect(await table.problem()).toContain("The server refused.");
  await table.change({ clock: "answers" });
  await table.click("Apply");
  expect(await table.world()).toMatchObject(APPLIED);
});

test.for(["Apply", "Discard"])(
  "%s in a stale tab touches neither its voyage nor the next",
  async (button, { table }) => {
    await rollVoyage(table);
    const stale = new Table(await table.page.context().newPage(), table.site);
    await stale.reopen();
    await table.click("Apply");
    await table.fill({ destination: "Coal" });
    await table.fly(6, 6, 6);
    await expect.poll(async () => (await stale.world()).messages).toHaveLength(4);
    await stale.click(button);
    expect(await stale.world()).toMatchObject(APPLIED);
    expect(await stale.page.locator("#leygate-travel").innerText()).toContain("Arrives at Coal");
  },
);

test("what the ship earned or took on since the roll stands", async ({ table }) => {
  await rollVoyage(table);
  await table.change({ actors: [ship({ creditPool: 5000, fuel: { value: 6, max: 6 } }), pilot] });
  await table.click("Apply");
  expect((await table.world()).actors[0]?.system).toMatchObject({ creditPool: 4900, fuel: { value: 5 } });
  expect(await table.log()).toContain("Credits: 900 → 4,900. Fuel: 3 → 5");
});

test("an energy spike destroys the drive and the fittings, and not the cargo", async ({ table }) => {
  await rollVoyage(table, Array<number>(6).fill(1));
  await table.click("Apply");
  const destroyed = { broken: false, destroyed: true, juryRigged: false };
  expect((await table.world()).actors[0]?.system).toMatchObject({ spikeDrive: { value: 0, max: 2 } });
  expect((await table.world()).actors[0]?.items.map(({ system }) => system)).toEqual([destroyed, destroyed, {}]);
});

test("a discarded voyage leaves the ship and the world as they were", async ({ table }) => {
  await rollVoyage(table);
  await table.click("Discard");
  expect(await table.values("origin", "destination", "credits")).toEqual(["ash", "brine", "1000"]);
  expect(await table.log()).not.toContain("Arrives");
  expect(await table.world()).toMatchObject({ time: 0, actors: swnr.actors });
});

test("a ship whose actor was deleted goes on as a typed one", async ({ table }) => {
  await rollVoyage(table);
  await table.change({ actors: [] });
  await table.click("Apply");
  expect(await table.values("origin", "credits", "fuel")).toEqual(["brine", "900", "3"]);
  expect(await table.field("credits").isEditable()).toBe(true);
});

test("a route is not rolled for a ship that has changed since it was found", async ({ table }) => {
  await rollVoyage(table);
  await table.click("Discard");
  await table.click("Find routes");
  await table.change({ messages: [], actors: [ship({ creditPool: 0 }), pilot] });
  await table.click("Roll this route");
  expect(await table.problem()).toContain("Find routes again");
  expect((await table.world()).messages).toEqual([]);
});

test("a token with a sheet of its own is flown in place of the sidebar's ship", async ({ table }) => {
  const tokens = [
    { actorId: "ship", name: "Linked" },
    { actorId: "ship", name: "Kettle", own: ship({ creditPool: 700 }) },
  ];
  await table.start("aether", aetherMap, { ...swnr, tokens });
  expect(await table.field("actor").locator("option").allInnerTexts()).toEqual([
    "Kettle (token on Sector)",
    "Kettle",
    "The ship (typed in below)",
  ]);
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.fly(6, 6, 6);
  await table.click("Apply");
  expect(await table.world()).toMatchObject({
    actors: swnr.actors,
    tokens: [{}, { own: { system: { creditPool: 600 } } }],
  });
  await table.fill({ actor: "Kettle" });
  expect(await table.page.locator("#leygate-travel").innerText()).toContain("tick Link Actor Data");
});

test("a rutter is paid for once, and ages with the world's time", async ({ table }) => {
  await rollVoyage(table);
  await table.click("Apply");
  await table.change({ time: APPLIED.time + 10 * DAY * 60 });
  await table.fill({ destination: "Coal" });
  await table.fly(6, 6, 6);
  await table.click("Apply");
  expect(await table.values("origin", "credits", "rutters")).toEqual(["coal", "900", "Amber"]);
  const age = 'game.modules.get("leygate").api.campaign().log.at(-1).result.ship.rutters[0].ageYears';
  // Ten days, and two voyages of 6 days.
  expect(await table.page.evaluate(age)).toBeCloseTo(22 / 365, 3);
});

test("a ship whose drive is at 0 goes nowhere", async ({ table }) => {
  await table.start("aether", aetherMap, { ...swnr, actors: [ship({ spikeDrive: { value: 0, max: 2 } }), pilot] });
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.fly();
  expect(await table.card()).toMatch(/Halted.*Spike drive/s);
});
