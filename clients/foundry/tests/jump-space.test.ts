import { expect, inject } from "vitest";

import { test } from "./browser.js";
import type { Table } from "./table.js";

/** A parsec apart, in one column. Both worlds are of size 1. */
const SECTOR = ["Hex\tName\tUWP\tPBG", "0101\tAsh\tA100000-0\t100", "0102\tBrine\tC100000-0\t100"].join("\n");

async function loadSector(table: Table, sector = SECTOR): Promise<void> {
  await table.tryAddress(inject("service"));
  await table.fill({ ruleset: "Jump Space" });
  await table.load({ "sector.tab": sector });
  await table.click("Leygate: travel");
}

test("a sector file is flown from port to port, with the fuel bought on the way", async ({ table }) => {
  await loadSector(table);
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.fill({ tons: "100", fuel: "0", credits: "9000", reserveFuel: "0" });
  await table.fly();
  await table.click("Apply");
  // 10 tons of refined fuel at 500, and a berth.
  expect(await table.values("origin.inPort", "fuel", "credits")).toEqual(["on", "0", "3900"]);
  expect(await table.card()).toContain("Now at</dt><dd>Brine");
  // Twice 2 x sqrt(160,000 km / 10 m/s2) is 133 minutes, and the jump takes 148 + 6d6 hours.
  const hours = ((await table.world()).time / 60 - 2 * 133) / 60;
  expect([Number.isInteger(hours), hours >= 154 && hours <= 184]).toEqual([true, true]);
});

test("a misjump is thrown in chat, and the next trip sets out from where it ends", async ({ table }) => {
  await loadSector(table);
  await table.fill({ origin: "Ash", destination: "Brine", fuelCapacity: "200", jumpRating: "6", driveHits: "1" });
  // An effect of -6, and 2 for the hit.
  await table.fly(...[1, 1], ...[1, 1]);
  const { messages } = await table.world();
  expect(messages.map(({ flavor }) => flavor)).toEqual(["Check against 8", "Jump", undefined]);
  // The service's own dice say how far and which way, and one throw in 216 finds Brine.
  const at = /Now at<\/dt><dd>(.*?)</.exec(await table.card())?.[1] ?? "";
  expect(at).toMatch(/^(empty hex|Brine)/);
  await table.click("Apply");
  await table.reopen();
  expect(await table.field("origin").locator("option:checked").innerText()).toBe(at);
});

test("a star or an empty hex is chosen by its label, and namesakes are told apart", async ({ table }) => {
  await loadSector(table, `${SECTOR}\n0909\tAsh\tA100000-0\t100`);
  await table.fill({ "origin.hex": "0103", "destination.hex": "0101" });
  const chosen = (name: string) => table.field(name).locator("option:checked").innerText();
  expect([await chosen("origin"), await chosen("destination")]).toEqual(["empty hex 0103", "Ash (0101)"]);
  await table.fill({ "origin.hex": "Brine" });
  expect(await table.page.getByRole("alert").innerText()).toContain("is no hex of this map");
});

test("the click that ends the typing of a hex is not lost", async ({ table }) => {
  await loadSector(table);
  await table.fill({ origin: "Ash" });
  await table.field("destination.hex").fill("0102");
  // A hand holds the button down for long enough to draw the form again.
  await table.button("Find routes").click({ delay: 400 });
  await table.button("Roll this route").first().waitFor({ timeout: 5000 });
  expect(await table.text()).toMatch(/Ash.* to .*Brine/);
});
