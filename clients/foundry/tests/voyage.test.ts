import { expect } from "vitest";

import { aetherMap, DAY, voidGateMap } from "../../testing/maps.js";
import { test } from "./browser.js";
import { pilot, ship, swnr } from "./swnr.js";

test.for([13, 14] as const)("Aether on swnr and v%i, from plan to applied result", async (generation, { table }) => {
  await table.start("aether", aetherMap, { ...swnr, generation });
  expect(await table.values("fuel", "fuelCapacity", "credits", "systems", "skill", "attribute", "pool")).toEqual([
    ...["4", "6", "1000", "Fuel scoops: disabled\nPlasma Beam\nSpike drive"],
    ...["0", "1", "3d6kh2"],
  ]);
  expect(await table.field("fuel").isEditable()).toBe(false);

  await table.fill({ origin: "Ash", "origin.spot": "Hob", "origin.surface": true, destination: "Brine" });
  // 2 + 1 fails against 6. The mishap's 7 is a power spike, and 10 + 1 passes the recovery against 8.
  await table.fly(...[1, 1, 1], ...[2, 2, 3], ...[5, 1, 5]);
  // The service's own die picks one of the two that work.
  const struck = "Plasma Beam" in (await table.figures()) ? "Plasma Beam" : "Spike drive";
  const figures = { Time: "6 days 10 minutes", "Fuel left": "3", "Credits spent": "100", [struck]: "disabled" };
  expect(await table.figures()).toEqual(figures);
  expect(await table.world()).toMatchObject({
    time: 0,
    actors: swnr.actors,
    messages: [
      { formula: "3d6kh2 + 1", flavor: "Pilot check against 6" },
      { formula: "3d6", flavor: "Mishap" },
      { formula: "3d6kh2 + 1", flavor: "Pilot check against 8" },
      { seenBy: "public" },
    ],
  });
  expect(await table.card()).toMatch(/Arrived.*Brine.*6 days 10 minutes.*disabled.*Sails Amber/s);

  await table.click("Apply");
  expect(await table.world()).toMatchObject({
    time: (6 * DAY + 10) * 60,
    actors: [
      {
        system: {
          fuel: { value: 3, max: 6 },
          creditPool: 900,
          spikeDrive: { value: struck === "Spike drive" ? 0 : 2 },
        },
        items: [{}, { system: { broken: struck === "Plasma Beam", destroyed: false } }, {}],
      },
      pilot,
    ],
  });
  await table.reopen();
  expect(await table.values("origin", "destination", "fuel")).toEqual(["brine", "", "3"]);
  expect(await table.field("origin.surface").isChecked()).toBe(false);
  expect(["30", "60", "90", "120"]).toContain(await table.field("chargeMinutes").inputValue());
});

test("Void Gate on another system, from plan to applied result", async ({ table }) => {
  await table.start("voidGate", voidGateMap, { actors: [ship()] });
  expect(await table.field("actor").count()).toBe(0);
  await table.fill({ origin: "Tally", "origin.spot": "Docks", destination: "Sum", deadlineMinutes: "26" });
  await table.fill({ credits: "12000", driveRating: "2", thrusterRating: "1", skill: "60" });
  await table.click("Find routes");
  // To the gate in 6 - 1 days, or less unless the check is a fumble (99 or 100). Then 3 weeks.
  const figures = await table.figures();
  expect(figures).toMatchObject({ "Arrives at first try": "100%", "Arrives in time": "98%" });
  expect(figures["Gate fee, Tally to Sum"]).toMatch(/^10,000 credits: 1,000 \(/);

  await table.fly(80);
  expect((await table.world()).messages[0]).toMatchObject({
    formula: "1d100",
    flavor: "Astronavigation check against 60",
  });
  await table.click("Apply");
  expect((await table.world()).time).toBe(26 * DAY * 60);
  expect(await table.values("origin", "credits", "rechargeMinutes")).toEqual(["sum", "2000", String(2 * DAY)]);

  await table.change({ time: 27.5 * DAY * 60 });
  await table.reopen();
  expect(await table.values("rechargeMinutes")).toEqual([String(DAY / 2)]);
  await table.change({ time: 27.75 * DAY * 60 });
  await table.fill({ rechargeMinutes: "1000" });
  await table.reopen();
  expect(await table.values("rechargeMinutes")).toEqual(["1000"]);
});

test("a typed ship that goes off course keeps its damage and its destination", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.fill({
    origin: "Ash",
    destination: "Coal",
    attribute: "-1",
    systems: "Sails\n\nMast: aft\nSails: Damaged",
  });
  // A 3 is an energy spike, which throws the ship to Ash or Brine.
  await table.fly(...[3, 3], ...[1, 1, 1]);
  expect((await table.world()).messages[0]?.formula).toBe("2d6 - 1");
  expect(await table.card()).toContain("Off course");
  await table.click("Apply");
  const [origin, ...others] = await table.values("origin", "destination", "systems", "fuel", "credits");
  expect(["ash", "brine"]).toContain(origin);
  expect(others).toEqual(["coal", "Sails: destroyed\nMast: aft: destroyed\nSails: destroyed", "10", ""]);
});

test("the course's options reach the plan, and a change withdraws the routes", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.click("Find routes");
  expect(await table.problem()).toContain("Choose a system");
  await table.fill({ origin: "Ash", destination: "Coal", trim: true, starfarer: "1", speedReduction: "25" });
  // Left in the field, as when the GM types and then clicks.
  await table.field("chargeMinutes").fill("15");
  await table.click("Find routes");
  // The Starfarer passes difficulty 6 + 2 unrolled. The charge, the entry, then 4 hexes at rank 3 - 1, less a quarter.
  expect(await table.figures()).toMatchObject({ "Arrives at first try": "100%", "On average": "6 days 45 minutes" });

  await table.fill({ avoid: " brine, " });
  expect(await table.button("Roll this route").count()).toBe(0);
  await table.click("Find routes");
  expect(await table.problem()).toMatch(/route.*avoid/is);
});

test("each ship has its own place, and its own kind of pilot", async ({ table }) => {
  const npc = { id: "npc", name: "A hired hand", type: "npc", system: { skillBonus: 2 }, items: [] };
  const focus = { id: "focus", name: "Starfarer", type: "feature", system: {} };
  const tender = { ...ship({ roles: { bridge: "npc" } }), id: "tender", name: "Tender" };
  await table.start("aether", aetherMap, { ...swnr, actors: [ship(), { ...pilot, items: [focus] }, tender, npc] });
  await table.fill({ origin: "Coal" });
  expect(await table.values("skill", "starfarer")).toEqual(["", "1"]);
  await table.fill({ actor: "Tender", origin: "Ash", pool: "4d6 (best 2)" });
  expect(await table.values("origin", "skill", "attribute", "pool")).toEqual(["ash", "2", "0", "4d6kh2"]);
  await table.fill({ actor: "The ship (typed in below)" });
  expect(await table.field("fuel").isEditable()).toBe(true);
  await table.fill({ actor: "Kettle" });
  expect(await table.values("origin")).toEqual(["coal"]);
});

test("dice thrown before the service failed are not thrown again", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.page.route("**/v1/resolveCrossing", (route) => {
    return route.request().postData()?.includes("faces") ? route.abort() : route.continue();
  });
  await table.fly(6, 6);
  expect((await table.world()).messages).toHaveLength(1);
  await table.page.unrouteAll();
  await table.reopen();
  await table.click("Go on rolling");
  expect((await table.world()).messages).toHaveLength(2);
  expect(await table.card()).toContain("Arrived");
});

test("a trip that goes nowhere, or a ship that cannot be, gets advice and no route", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.fill({ origin: "Ash", destination: "Ash" });
  await table.click("Find routes");
  expect(await table.problem()).toContain("there already");
  await table.fill({ destination: "Brine", navCrew: "-2", modifier: "1.5" });
  await table.click("Find routes");
  expect(await table.problem()).toMatch(/navCrew.*modifier/s);
  expect(await table.button("Roll this route").count()).toBe(0);
});

test("a figure that the log refuses is not left in its box, and the click that ended it finds no route", async ({
  table,
}) => {
  await table.start("aether", aetherMap);
  await table.fill({ origin: "Ash", destination: "Brine", fuel: "4" });
  await table.field("fuel").fill("11");
  await table.button("Find routes").evaluate((button: HTMLElement) => {
    (document.activeElement as HTMLElement).blur();
    button.click();
  });
  await table.idle();
  expect(await table.problem()).toBe("A tank of 10 cannot hold 11 fuel.");
  expect([await table.values("fuel"), await table.button("Roll this route").count()]).toEqual([["4"], 0]);
});

test("a failed check can be re-rolled once, through a reload, before anything follows from it", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.fill({ origin: "Ash", destination: "Brine" });
  // An 18 on the mishap table is no harm.
  await table.change({ dice: [...[1, 2], ...[2, 2], ...[6, 6, 6]] });
  await table.click("Find routes");
  await table.click("Roll this route");
  await table.reopen();
  expect(await table.text()).toContain("failed, with 3 against 6");
  expect((await table.world()).messages).toHaveLength(1);
  await table.click("Re-roll");
  expect((await table.world()).messages.map(({ formula }) => formula)).toEqual(["2d6", "2d6", "3d6", undefined]);
  expect(await table.card()).toMatch(/Arrived.*re-rolled.*4 against 6.*Mishap roll of 18/s);
});

test("on mythras, the players' astronavigator rolls, and a re-roll comes before the card", async ({ table }) => {
  const actor = (name: string, skill: string, totalVal: number, hasPlayerOwner: boolean) => {
    const items = [{ id: "skill", name: skill, type: "professionalSkill", system: {}, totalVal }];
    return { id: name, name, type: "character", system: {}, items, hasPlayerOwner };
  };
  const actors = [
    actor("Rival", "Astronavigation", 90, false),
    actor("Cook", "Craft", 70, true),
    actor("Mate", "astronavigation (gates)", 60, true),
  ];
  await table.start("voidGate", voidGateMap, { system: "mythras", actors });
  expect(await table.field("navigatorActor").locator("option").allInnerTexts()).toEqual([
    "Typed in below",
    "Mate",
    "Rival",
  ]);
  await table.fill({ origin: "Tally", "origin.spot": "Docks", destination: "Sum" });
  expect(await table.values("navigatorActor", "skill")).toEqual(["Mate", "60"]);
  await table.fill({ navigatorActor: "Rival" });
  await table.change({ dice: [100, 50] });
  await table.click("Find routes");
  await table.click("Roll this route");
  expect((await table.world()).messages).toMatchObject([{ flavor: "Astronavigation check against 90" }]);
  await table.click("Re-roll");
  expect(await table.card()).toMatch(/Arrived.*50 against 90/s);
});

test("a wreck that lists no systems is kept as one, until the GM unticks it", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.fill({ systems: "", origin: "Ash", destination: "Brine" });
  // The check fails, and a mishap of 3 is an energy spike.
  await table.fly(...[1, 1], ...[1, 1, 1]);
  expect(await table.figures()).toMatchObject({ Ship: "wrecked" });
  await table.click("Apply");
  await table.reopen();
  expect(await table.values("wrecked")).toEqual(["on"]);
  await table.click("Find routes");
  expect(await table.text()).toContain("it is a wreck");
  await table.fill({ wrecked: false });
  await table.click("Find routes");
  expect(await table.text()).not.toContain("it is a wreck");
});

test("the time of a drift is a house rule", async ({ table }) => {
  await table.start("aether", aetherMap);
  await table.click("Service and map");
  await table.fill({ driftTime: "Leg time" });
  expect(JSON.parse(await table.download())).toMatchObject({ houseRules: { driftTime: "legTime" } });
});
