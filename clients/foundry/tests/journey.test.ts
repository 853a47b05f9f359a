import type { Journey } from "leygate-client";
import type { Request } from "playwright-core";
import { expect } from "vitest";

import { DAY, voidGateMap } from "../../testing/maps.js";
import { test } from "./browser.js";

const twoStars = {
  systems: [
    { id: "ash", name: "Ash" },
    { id: "brine", name: "Brine" },
  ],
  leyLines: [{ id: "amber", name: "Amber", rank: 3, stops: ["ash", "brine"], hopHexes: [2] }],
};
/** A failed check and a drift. With no other star to reach, the ship is back at Ash after 6 days and the entry. */
const DRIFT = [...[1, 1], ...[3, 3, 4]];

test("a route has the figures of the whole journey", async ({ table }) => {
  await table.start("aether", twoStars);
  await table.fill({ origin: "Ash", destination: "Brine", systems: "" });
  const [reply] = await Promise.all([table.page.waitForResponse("**/planRoute"), table.click("Find routes")]);
  const { journey } = ((await reply.json()) as { routes: [{ journey: Journey }] }).routes[0];
  const percent = (chance: number) => `${Number((chance * 100).toFixed(1))}%`;
  expect(journey.crippled).toBeGreaterThan(0);
  expect(await table.figures()).toMatchObject({
    Arrives: percent(journey.arrives),
    "Crippled on the way": percent(journey.crippled),
    "On average": expect.stringMatching(`^${Math.floor(journey.minutes.mean / DAY)} days`) as string,
  });
});

test("a route gives the mean cost of its journey where later attempts add much", async ({ table }) => {
  const rutter = { source: "survey", feeCredits: 1000 };
  const side = { id: "side", rank: 3, stops: ["ash", "cove"], hopHexes: [2], rutter, inAtlas: false };
  const systems = [...twoStars.systems, { id: "cove" }];
  await table.start("aether", { systems, leyLines: [...twoStars.leyLines, side] });
  await table.fill({ origin: "Ash", destination: "Brine", systems: "" });
  await table.click("Find routes");
  // At difficulty 9, of 36 * 216 falls, 26 * 113 leave the ship at Cove, 26 * 46 repeat, and 26 * 46 * 33 / 36 throw it back.
  const atCove = (26 * 113) / (36 * 216 - 26 * 46 - (26 * 46 * 33) / 36);
  expect(await table.figures()).toMatchObject({ Credits: "0", "Credits, on average": (1000 * atCove).toFixed() });
});

test("a voyage that ends short goes on by the service's next, and the card adds up the journey", async ({ table }) => {
  await table.start("aether", twoStars);
  await table.fill({ origin: "Ash", destination: "Brine", deadlineMinutes: "10" });
  await table.fly(...DRIFT);
  await table.click("Apply");
  // 10 days less 6 days 30 minutes.
  expect(await table.values("origin", "destination", "deadlineMinutes")).toEqual(["ash", "brine", "3.98"]);
  const next = await table.page.evaluate('game.modules.get("leygate").api.campaign().log.at(-1).result.next');
  expect(next).toMatchObject({ deadlineMinutes: 4 * DAY - 30 });
  await table.fly(6, 6);
  expect(await table.figures()).toMatchObject({
    "Since setting out": expect.stringMatching(/^12 days/) as string,
    Deadline: "Missed",
  });
});

test("a stop that was made is not made again", async ({ table }) => {
  const systems = [...voidGateMap.systems, { id: "total", name: "Total" }];
  const gates = [...voidGateMap.gates, { between: ["sum", "total"], time: 5, unit: "weeks" }];
  await table.start("voidGate", { systems, gates });
  // With drive 1 each gate costs 5,000, so the ship halts at Sum.
  await table.fill({ origin: "Tally", via: "Sum", destination: "Total", credits: "6000" });
  await table.fly();
  await table.click("Apply");
  expect(await table.values("origin", "via", "destination", "credits")).toEqual(["sum", "", "total", "1000"]);
});

test("a crew that carries on rolls every attempt as one voyage", async ({ table }) => {
  await table.start("aether", twoStars);
  await table.fill({ origin: "Ash", destination: "Brine", carryOn: true });
  await table.fly(...DRIFT, 6, 6);
  await table.click("Apply");
  expect(await table.values("origin", "destination")).toEqual(["brine", ""]);
  expect((await table.world()).time).toBeGreaterThan(12 * DAY * 60);
});

test.for([false, true])("the second route is the one drawn and flown, with carryOn %s", async (carryOn, { table }) => {
  const slow = { id: "slow", name: "The slow way", rank: 5, stops: ["ash", "brine"], hopHexes: [2] };
  await table.start("aether", { ...twoStars, leyLines: [...twoStars.leyLines, slow] });
  await table.fill({ origin: "Ash", destination: "Brine", carryOn });
  await table.click("Find routes");
  const chart = () => table.page.locator(".leygate-chart").getAttribute("src");
  const first = await chart();
  await table.click("Show on the chart");
  expect(await chart()).not.toBe(first);
  await table.change({ dice: [6, 6] });
  await table.page.getByRole("button", { name: "Roll this route" }).nth(1).click();
  await table.idle();
  expect(await table.card()).toContain("The slow way");
});

test("one request gives each objective's winner, and the one that is chosen is rolled by its legs", async ({
  table,
}) => {
  const systems = [...voidGateMap.systems, { id: "total", name: "Total" }];
  const gates = [
    { between: ["tally", "sum"], time: 3, unit: "weeks" },
    { between: ["sum", "total"], time: 3, unit: "weeks" },
    { between: ["tally", "total"], time: 5, unit: "weeks" },
  ];
  await table.start("voidGate", { systems, gates });
  // With drive 2, by Sum is 2 weeks and a recharge for 12,000. The one gate is 3 weeks for 10,000.
  await table.fill({ origin: "Tally", destination: "Total", driveRating: "2" });
  const calls: string[] = [];
  const note = (request: Request) => calls.push(request.url());
  table.page.on("request", note);
  await table.click("Find routes");
  expect(await table.page.locator(".leygate-route").allInnerTexts()).toEqual([
    expect.stringMatching(/^Tally → Sum → Total\s+Best: .*Fastest: .*12,000/s),
    expect.stringMatching(/^Tally → Total\s+Cheapest: .*10,000/s),
  ]);
  await table.page.getByRole("button", { name: "Roll this route" }).nth(1).click();
  await table.idle();
  table.page.off("request", note);
  expect(await table.figures()).toMatchObject({ Time: "21 days", "Credits spent": "10,000" });
  expect(calls.filter((url) => url.endsWith("/planRoute"))).toHaveLength(1);
});
