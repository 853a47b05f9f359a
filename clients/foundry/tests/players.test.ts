// What reaches a player's browser.
import type { AetherMapInput } from "leygate-client";
import { expect } from "vitest";

import { test } from "./browser.js";
import { swnr } from "./swnr.js";
import type { Table } from "./table.js";

const secret = (id: string) => ({ id: `secret-${id}`, name: `Secret ${id}` });
const map: AetherMapInput = {
  systems: [
    { id: "ash", name: "Ash", regions: [{ ...secret("cove"), hidden: true, arrivalArea: true }] },
    // A hidden system's regions are hidden with it.
    { ...secret("star"), hidden: true, regions: [{ ...secret("world"), arrivalArea: true }] },
    { id: "brine", name: "Brine" },
  ],
  leyLines: [
    { id: "amber", name: "Amber", rank: 3, stops: ["ash", "secret-star", "brine"], hopHexes: [1, 1] },
    { ...secret("line"), hidden: true, rank: 1, stops: ["ash", "brine"], hopHexes: [1] },
  ],
};
const PASS = [6, 6, 6];
const OFF_COURSE = [1, 1, 1, 3, 3, 4];

async function applyUnseen(table: Table): Promise<void> {
  const seed = await table.page.evaluate<string>('game.modules.get("leygate").api.campaign().log.at(-1).result.seed');
  await table.click("Apply");
  const world = await table.world();
  expect(world.time).toBeGreaterThan(0);
  expect(world.settings).toEqual({});
  expect(JSON.stringify(world)).not.toMatch(/secret/i);
  expect(JSON.stringify(world)).not.toContain(seed);
}

test("hidden things are not offered or flown unless the GM asks", async ({ table }) => {
  await table.start("aether", map, swnr);
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.click("Find routes");
  expect(await table.page.locator("#leygate-travel").innerHTML()).not.toMatch(/secret/i);
  expect(await table.page.locator(".leygate-chart").count()).toBe(1);
  await table.fly(...OFF_COURSE);
  expect(await table.card()).toContain("Amber");
  await applyUnseen(table);
});

test.for([
  { way: "along a hidden line", trip: { destination: "Brine" }, dice: PASS, at: "brine", told: "Brine" },
  { way: "off course to a hidden star", trip: { destination: "Brine" }, dice: OFF_COURSE, at: "secret-star" },
  {
    way: "into a hidden system",
    trip: { destination: "Secret star", "destination.spot": "Secret world" },
    dice: PASS,
    at: "secret-star",
  },
  {
    way: "to a hidden region",
    trip: { origin: "Brine", destination: "Ash", "destination.spot": "Secret cove" },
    dice: PASS,
    at: "ash",
    told: "Ash",
  },
])("a voyage $way names nothing hidden", async ({ trip, dice, at, told }, { table }) => {
  await table.start("aether", map, swnr);
  await table.fill({ includeHidden: true, origin: "Ash", ...(trip as object) });
  await table.fly(...dice);
  expect(await table.page.locator("#leygate-travel").innerText()).toContain("Secret");
  expect(/Now at<\/dt><dd>(.*?)</.exec(await table.card())?.[1]).toBe(told);
  await applyUnseen(table);
  expect(await table.values("origin")).toEqual([at]);
});

test.for([
  { generation: 13, setting: "rollMode", mode: "publicroll", seenBy: "public" },
  { generation: 13, setting: "rollMode", mode: "blindroll", seenBy: "blind" },
  { generation: 13, setting: "rollMode", mode: null, seenBy: "gm" },
  { generation: 14, setting: "messageMode", mode: "self", seenBy: "self" },
  { generation: 14, setting: "messageMode", mode: "fromAModuleNowGone", seenBy: "gm" },
] as const)("on v$generation, mode $mode gives rolls and a card for $seenBy", async (given, { table }) => {
  const settings = { [`core.${given.setting}`]: JSON.stringify(given.mode) };
  await table.start("aether", map, { ...swnr, generation: given.generation, settings });
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.fly(...PASS);
  expect((await table.world()).messages.map(({ seenBy }) => seenBy)).toEqual([given.seenBy, given.seenBy]);
});

test("a ship at a hidden star stays there when hidden places are turned off", async ({ table }) => {
  await table.start("aether", map);
  await table.fill({ includeHidden: true, origin: "Secret star", destination: "Brine" });
  await table.fill({ includeHidden: false });
  await table.reopen();
  await table.click("Find routes");
  expect(await table.problem()).toContain("Tick Use hidden places");
  expect(await table.values("origin")).toEqual(["secret-star"]);
});

test("a player who logs in on the GM's browser is offered no window, and no campaign", async ({ table }) => {
  const asked = '(({ api }) => [api.campaign()?.ruleset, api.atlas()?.ruleset])(game.modules.get("leygate"))';
  await table.start("aether", map);
  expect(await table.page.evaluate(asked)).toEqual(["aether", "aether"]);
  await table.enter({ isGM: false });
  expect(await table.page.evaluate(asked)).toEqual([undefined, undefined]);
  await table.page.evaluate('game.modules.get("leygate").api.open()');
  expect(await table.page.locator("button, .window-content").count()).toBe(0);
});

test("names stay text, in the windows and on the card", async ({ table }) => {
  const name = '"><img src=x></textarea>[[1d6]] @Macro[x]';
  const systems = [{ id: "a" }, { id: name, name }];
  const leyLines = [{ id: "l", name, rank: 1, stops: ["a", name], hopHexes: [1] }];
  const images = () => table.page.locator("img:not(.leygate-chart)").count();
  await table.start("aether", { name, systems, leyLines });
  await table.fill({ systems: name, origin: "a", avoid: name, destination: name });
  await table.click("Find routes");
  expect([await table.problem(), await images()]).toEqual([expect.stringContaining(name), 0]);
  await table.fill({ avoid: "" });
  await table.click("Find routes");
  expect([await table.page.locator(".leygate-route").innerText(), await images()]).toEqual([
    expect.stringContaining(name),
    0,
  ]);
  await table.fly(1, 1, 1, 1, 1);
  expect([await table.figures(), await images()]).toEqual([expect.objectContaining({ [name]: "destroyed" }), 0]);

  const card = await table.card();
  expect(card).not.toMatch(/<img|\[\[|@\w+\[/);
  await table.page.setContent(card);
  expect((await table.page.locator("body").innerText()).replaceAll("\u2060", "")).toContain(name);
});
