// The navigator's own player throws the checks.
import type { Page } from "playwright-core";
import { expect } from "vitest";

import { test } from "./browser.js";
import type { World } from "./stand-in/world.js";
import { pilot, ship } from "./swnr.js";
import type { Table } from "./table.js";

const map = {
  systems: [
    { id: "ash", name: "Ash" },
    { id: "secret-star", name: "Secret star", hidden: true },
  ],
  leyLines: [{ id: "secret", name: "Secret line", rank: 3, stops: ["ash", "secret-star"], hopHexes: [1] }],
};
const users = [
  { id: "away", name: "The absent owner", active: false },
  { id: "other", name: "The gunner", active: true },
  { id: "helper", name: "The second owner", active: true },
  { id: "owner", name: "The navigator's player", active: true, characterId: "pilot" },
];
const crew = { system: "swnr", actors: [ship(), { ...pilot, owners: ["away", "helper", "owner"] }], users };
// The pilot throws three dice, and keeps two.
const PASS = [6, 6, 6];
const FAIL = [1, 1, 1];
const BLIND_LUCK = [6, 6, 6];

/** Gives the player's tab, once the GM has begun to roll. */
async function setOut(table: Table, world: Partial<World>, playersDice: number[] = []): Promise<Page> {
  await table.start("aether", map, { ...crew, ...world });
  const player = await table.page.context().newPage();
  await player.goto(`${table.site}/?user=owner&dice=${playersDice.join()}`);
  await player.waitForSelector("[data-ready]", { state: "attached" });
  await table.page.bringToFront();
  await table.fill({ includeHidden: true, origin: "Ash", destination: "Secret star" });
  await table.click("Find routes");
  await table.click("Roll this route");
  return player;
}

function press(player: Page, name: string): Promise<void> {
  return player.getByRole("button", { name, exact: true }).dispatchEvent("click");
}

/** Who threw each roll in chat, once the voyage is over. */
async function throwers(table: Table): Promise<(string | undefined)[]> {
  await table.button("Apply").waitFor();
  const { messages } = await table.world();
  return messages.filter(({ formula }) => formula).map(({ speaker }) => speaker?.alias);
}

test("the player throws the check and its re-roll, and is told only what they are for", async ({ table }) => {
  const player = await setOut(table, { dice: BLIND_LUCK }, [...FAIL, ...FAIL]);
  expect(await table.text()).toContain("Waiting for The navigator's player");
  expect(await player.locator("dialog p").innerText()).toBe("Pilot check: throw 3d6kh2 + 1.");
  await press(player, "Throw");
  await table.click("Re-roll");
  await press(player, "Throw");
  expect(await throwers(table)).toEqual(["owner", "owner", "Leygate"]);

  const seed = await table.page.evaluate<string>('game.modules.get("leygate").api.campaign().log.at(-1).result.seed');
  const world = await table.world();
  const data = { id: expect.any(String) as string, ruleset: "aether", formula: "3d6kh2 + 1" };
  const question = { to: "owner", name: "leygate.throw", data };
  expect(world.queries).toEqual([question, question]);
  expect(JSON.stringify(world)).not.toMatch(/secret/i);
  expect(JSON.stringify(world)).not.toContain(seed);
});

test("the GM throws for them, and their question goes away", async ({ table }) => {
  const player = await setOut(table, { dice: PASS });
  await player.locator("dialog").waitFor();
  await table.click("Throw for them");
  expect(await throwers(table)).toEqual(["Leygate"]);
  await player.locator("dialog").waitFor({ state: "detached" });
});

test("a voyage that is discarded takes its question back", async ({ table }) => {
  const player = await setOut(table, {});
  await player.locator("dialog").waitFor();
  await table.click("Discard");
  await player.locator("dialog").waitFor({ state: "detached" });
  expect((await table.world()).messages).toEqual([]);
});

test.for([
  { who: "declines", act: (player: Page) => press(player, "Leave it to the GM") },
  { who: "leaves", act: (player: Page) => player.goto("about:blank") },
  { who: "does not answer", act: () => Promise.resolve(), longestWaitMs: 200 },
])("a player who $who stalls nothing, and is not asked for the re-roll", async ({ act, longestWaitMs }, { table }) => {
  await act(await setOut(table, { dice: [...FAIL, ...PASS], longestWaitMs }));
  await table.click("Re-roll");
  expect(await throwers(table)).toEqual(["Leygate", "Leygate"]);
  expect((await table.world()).queries.filter(({ name }) => name === "leygate.throw")).toHaveLength(1);
});

test("faces that the dice do not have are thrown again by the GM", async ({ table }) => {
  await press(await setOut(table, { dice: PASS }, [7, 7, 7]), "Throw");
  expect(await throwers(table)).toEqual(["owner", "Leygate"]);
});

test("what the player throws while the GM reloads counts, and is not thrown again", async ({ table }) => {
  const player = await setOut(table, {}, PASS);
  await player.locator("dialog").waitFor();
  await table.reopen();
  await press(player, "Throw");
  await table.click("Go on rolling");
  expect(await throwers(table)).toEqual(["owner"]);
});

test("a voyage that the GM discards after a reload closes the player's dialog", async ({ table }) => {
  const player = await setOut(table, {}, PASS);
  await player.locator("dialog").waitFor();
  await table.reopen();
  await table.click("Discard");
  await expect.poll(() => player.locator("dialog").count()).toBe(0);
});

test.for([
  { when: "the setting is off", world: { settings: { "leygate.playersThrow": "false" } } },
  { when: "no owner is logged in", world: { users: users.slice(0, 2) } },
])("nobody is asked when $when", async ({ world }, { table }) => {
  await setOut(table, { dice: PASS, ...(world as Partial<World>) });
  expect(await throwers(table)).toEqual(["Leygate"]);
  expect((await table.world()).queries).toEqual([]);
});
