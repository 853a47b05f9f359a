// The module that `scripts/standalone` writes, installed from a plain file host, with its own engine.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, expect, inject } from "vitest";

import { projectPath } from "../../testing/files.js";
import { aetherMap } from "../../testing/maps.js";
import { type Running, startServer } from "../../testing/servers.js";
import manifest from "../manifest.json";
import { serveSite, test } from "./browser.js";
import { swnr } from "./swnr.js";
import { Table } from "./table.js";

const folder = mkdtempSync(join(tmpdir(), "leygate-"));
let host: Running;
let foundry: Running;
/** The paths that browsers have asked Foundry's server for. */
let asked: string[] = [];

beforeAll(async () => {
  host = await startServer(({ url = "" }, response) => response.end(readFileSync(join(folder, url))));
  await promisify(execFile)("python3", [projectPath("scripts/standalone"), folder, `${host.url}/`]);
  const serve = await serveSite(host.url);
  foundry = await startServer((request, response) => {
    asked.push(request.url ?? "");
    serve(request, response);
  });
}, 600_000);

afterAll(async () => {
  await Promise.all([host.stop(), foundry.stop()]);
  rmSync(folder, { recursive: true });
});

async function tableOf({ page }: Table): Promise<Table> {
  await page.goto(`${foundry.url}/modules/leygate/module.json`);
  await page.evaluate(() => localStorage.clear());
  asked = [];
  return new Table(page, foundry.url);
}

const hasLoaded = () => asked.includes("/modules/leygate/engine/worker.js");

test("its manifest has the folder's address, in the zip too, which is under 15 MB", () => {
  const stamped = readFileSync(join(folder, "foundry/module.json"), "utf8");
  const zip = readFileSync(join(folder, "foundry/leygate.zip"));
  const addresses = { manifest: `${host.url}/foundry/module.json`, download: `${host.url}/foundry/leygate.zip` };
  expect(JSON.parse(stamped)).toMatchObject({ ...manifest, ...addresses });
  expect(strFromU8(unzipSync(zip)["module.json"] ?? new Uint8Array())).toBe(stamped);
  expect(zip.length).toBeLessThan(15_000_000);
});

test("a GM loads a map and plays a voyage, and the browser calls no other host", async ({ table: usual }) => {
  const table = await tableOf(usual);
  const others: string[] = [];
  const isElsewhere = ({ origin }: URL) => origin !== foundry.url;
  await table.page.route(isElsewhere, (route) => {
    others.push(route.request().url());
    return route.abort();
  });
  await table.enter(swnr);
  await table.click("Service and map");
  expect([await table.values("address"), hasLoaded()]).toEqual([[""], false]);
  await table.fill({ ruleset: "Aether" });
  await table.load({ "map.json": JSON.stringify(aetherMap) });
  await table.click("Leygate: travel");
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.fly(6, 6, 6);
  await table.click("Apply");
  const world = await table.world();
  // Six days of sailing, and half an hour to enter the Aether.
  expect(world.time).toBe((6 * 24 * 60 + 30) * 60);
  expect(world.notifications).toEqual([expect.stringContaining("loading its engine")]);
  expect([others, hasLoaded()]).toEqual([[], true]);
});

test("a world that has a service's address keeps it", async ({ table: usual }) => {
  const table = await tableOf(usual);
  const desk = { address: inject("service"), shipId: null, ships: {}, voyage: null };
  await table.enter(swnr, { "leygate.desks": JSON.stringify({ first: desk }) });
  await table.click("Service and map");
  await table.load({ "map.json": JSON.stringify(aetherMap) });
  expect(await table.page.locator("#leygate-setup").innerText()).toContain("Cinder Reach: 3 systems");
  expect([await table.values("address"), hasLoaded()]).toEqual([[inject("service")], false]);
});

test("a player's browser does not load it, even for a macro", async ({ table: usual }) => {
  const table = await tableOf(usual);
  await table.enter({ isGM: false });
  await expect(table.page.evaluate('game.modules.get("leygate").api.client()')).rejects.toThrow("address");
  expect(asked.filter((path) => path.includes("/engine/"))).toEqual([]);
});
