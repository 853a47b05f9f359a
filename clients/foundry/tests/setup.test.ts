import { readFileSync } from "node:fs";

import { expect, inject, onTestFinished } from "vitest";

import { examples, projectFile, projectPath } from "../../testing/files.js";
import { aetherMap } from "../../testing/maps.js";
import { startServer, startService, type Running } from "../../testing/servers.js";
import { test } from "./browser.js";

const star = (name: string, x: number) => ({ name, x, y: 1, parent: "s", parentEntity: "sector" });
const sector = {
  sector: { s: { name: "Cinder", rows: 10, columns: 8 } },
  system: { a: star("Ash", 1), b: star("Brine", 3) },
  planet: { h: { name: "Hob", parent: "a", parentEntity: "system" } },
};

async function address(starting: Promise<Running>): Promise<string> {
  const { url, stop } = await starting;
  onTestFinished(stop);
  return url;
}

test("the service that the module was installed from needs no typing", async ({ table }) => {
  await table.enter();
  await table.click("Service and map");
  await table.click("Save and test");
  expect(await table.page.getByRole("status").innerText()).toContain("The service answers");
});

test("the window opens by its key, and from the sidebar or the token controls", async ({ table }) => {
  await table.enter();
  expect(await table.page.getByRole("button", { name: "Leygate: travel" }).count()).toBe(1);
  await table.page.keyboard.press("Shift+KeyL");
  await table.page.waitForSelector("#leygate-travel");
  await table.enter({ tokens: [{ actorId: "", name: "On a scene" }] });
  expect(await table.page.getByRole("button", { name: "Leygate: travel" }).count()).toBe(2);
  await table.click("Leygate: travel");
});

test("the GM tests an address on another origin, and it is kept", async ({ table }) => {
  await table.tryAddress(`${inject("service")}/`);
  expect(await table.page.getByRole("status").innerText()).toMatch(/The service answers.*Aether.*Void Gate/);
  await table.reload();
  await table.click("Service and map");
  expect(await table.values("address")).toEqual([`${inject("service")}/`]);
});

test("an address without its scheme", async ({ table }) => {
  await table.tryAddress(inject("service").replace("http://", ""));
  expect(await table.problem()).toContain("whole address");
});

test("an address where nothing answers", async ({ table }) => {
  await table.tryAddress(await address(startServer((request) => request.socket.destroy())));
  expect(await table.problem()).toContain('Start the service with "leygate serve"');
});

test("an address where something else answers", async ({ table }) => {
  await table.tryAddress(table.site);
  expect(await table.problem()).toContain("is not Leygate (status 404)");
});

test("a service that does not allow Foundry's origin", async ({ table }) => {
  await table.tryAddress(await address(startService({ LEYGATE_ALLOWED_ORIGINS: "https://vtt.example" })));
  expect(await table.problem()).toContain(`add ${table.site} to LEYGATE_ALLOWED_ORIGINS`);
});

test("without the service the travel window has its log, and gets its form when the service is back", async ({
  table,
}) => {
  await table.start("aether", aetherMap);
  await table.fill({ origin: "Ash" });
  await table.page.route(`${inject("service")}/**`, (route) => route.abort());
  await table.reopen();
  expect([await table.problem(), await table.log()]).toEqual([
    expect.stringContaining("Nothing answers"),
    expect.stringContaining("Place: Ash"),
  ]);
  await table.page.unrouteAll();
  await table.click("Try again");
  expect(await table.values("origin")).toEqual(["ash"]);
});

test("an export is loaded, and a sheet of ley-lines is added to it", async ({ table }) => {
  await table.tryAddress(inject("service"));
  await table.click("Leygate: travel");
  expect(await table.page.locator("#leygate-travel").innerText()).toContain("Load a map");
  await table.load({ "export.json": JSON.stringify(sector) });
  expect(await table.page.getByRole("status").innerText()).toMatch(/2 systems, 1 region.*export\.json\): /s);

  await table.fill({ merge: true });
  await table.load({ "lines.csv": 'name,rank,stops\nAmber,3,"Ash, Brine"\n' });
  await table.fill({ origin: "Ash", "origin.spot": "Hob", destination: "Brine", starfarer: "1" });
  await table.click("Find routes");
  // Entry from a planet's habitable zone, then 2 hexes at rank 3.
  expect(await table.figures()).toMatchObject({ "Whole journey, usually": "6 days 10 minutes" });
});

test("an export is enough for spike drills", async ({ table }) => {
  await table.tryAddress(inject("service"));
  await table.fill({ ruleset: "Spike Drill" });
  await table.load({ "export.json": JSON.stringify(sector) });
  await table.click("Leygate: travel");
  await table.fill({ origin: "Ash", destination: "Brine", driveRating: "2", starfarer: "1" });
  await table.click("Find routes");
  // The entry, then 2 hexes at 6 days over drive 2.
  expect(await table.figures()).toMatchObject({ "On average": "6 days 30 minutes" });
});

test("a workbook is loaded, with each of its tabs", async ({ table }) => {
  await table.tryAddress(inject("service"));
  await table.load({ "sector.xlsx": readFileSync(projectPath("clients/foundry/tests/sector.xlsx")) });
  expect(await table.page.getByRole("status").innerText()).toMatch(/2 systems.*1 ley-line/);
});

test("a sheet that would reveal a hidden line is asked about first", async ({ table }) => {
  await table.start("aether", {
    ...aetherMap,
    leyLines: aetherMap.leyLines.map((line) => ({ ...line, hidden: true })),
  });
  await table.click("Service and map");
  await table.change({ answers: [false] });
  await table.fill({ merge: true });
  await table.load({ "lines.csv": 'name,rank,stops,hidden\nAmber,3,"Ash, Brine, Coal",no\n' });
  expect((await table.world()).questions).toEqual([expect.stringContaining("reveal")]);
  expect(await table.page.evaluate('game.modules.get("leygate").api.atlas().map.leyLines[0].hidden')).toBe(true);
});

test("a bad file is refused by name, and the loaded map stays", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.click("Service and map");
  await table.click("Load");
  expect(await table.problem()).toBe("Choose a file to load.");
  await table.load({ "torn.json": "{" });
  expect(await table.problem()).toContain("torn.json");
  await table.reopen();
  expect(await table.field("origin").innerText()).toContain("Ash");
});

test.for([0, 1])("a browser with no room for a map says so, and keeps the %i that it had", async (had, { table }) => {
  await table.tryAddress(inject("service"));
  if (had) await table.load({ "small.json": JSON.stringify({ name: "Small", systems: [{ id: "ash" }] }) });
  await table.page.evaluate(() => {
    for (let size = 2 ** 23; size > 100; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // Half as much may fit.
      }
    }
  });
  await table.load({ "map.json": JSON.stringify(aetherMap) });
  expect(await table.problem()).toContain("no room");
  expect(await table.page.evaluate('game.modules.get("leygate").api.atlas()?.map.name')).toBe(
    had ? "Small" : undefined,
  );
});

test("another world on the same server has a map of its own", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.change({ id: "second" });
  await table.reopen();
  expect(await table.page.locator("#leygate-travel").innerText()).toContain("Load a map");
});

test("the docs' macro runs", async ({ table }) => {
  await table.start("aether", JSON.parse(projectFile("examples/maps/lantern-reach.json")) as object);
  await table.page.evaluate(`(async () => {${examples("foundry.md", "js").join("")}})()`);
  expect(await table.card()).toMatch(/^<p>.*Beacon.*<\/p>$/);
});
