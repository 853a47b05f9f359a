// What is read from `swnr`'s sheets, and what happens when it is not there.
import { expect } from "vitest";

import { voidGateMap } from "../../testing/maps.js";
import { test } from "./browser.js";
import type { ItemData } from "./stand-in/world.js";
import { drillMap, fitted, pilot, ship, worldOf } from "./swnr.js";

function skill(name: string, rank: number, pool = "2D6"): ItemData {
  return { id: name, name, type: "skill", system: { rank, pool } };
}

const knowing = (...items: ItemData[]) => worldOf(fitted(1), { ...pilot, items });

test("the pilot's skill is found by any of its names, and the better of two counts", async ({ table }) => {
  await table.start("spikeDrill", drillMap, knowing());
  for (const items of [
    [skill("Pilot (SWN/AWN/CWN) / Sail (WWN)", 2), skill("Program", 4)],
    [skill("Pilot", 2)],
    [skill("Navigation", 2), skill("Vehicle/Space", 3)],
    [skill("Pilot", -1, "ask"), skill("Navigation", 2)],
  ]) {
    await table.change(knowing(...items));
    await table.reopen();
    expect(await table.values("skill", "pool")).toEqual(["2", "2d6"]);
    expect([await table.field("skill").isEditable(), await table.field("pool").isEnabled()]).toEqual([false, false]);
  }
});

test("a skill that is not found is named, is not the last pilot's, and can be typed", async ({ table }) => {
  await table.start("spikeDrill", drillMap, knowing(skill("Pilot", 3, "4d6kh2")));
  await table.change(knowing(skill("Pilotage", 2)));
  await table.reopen();
  expect(await table.text()).toContain("Not found on the sheet, so yours to set: Skill, Dice thrown, Starfarer level.");
  expect(await table.values("skill", "pool")).toEqual(["", "2d6"]);
  await table.fill({ skill: "2", origin: "Ash", destination: "Brine" });
  await table.reopen();
  await table.fly(6, 6);
  // With 1 for Intelligence.
  expect((await table.world()).messages[0]?.formula).toBe("2d6 + 3");
});

test("an empty bridge is named, and leaves the navigator to the GM", async ({ table }) => {
  await table.start("spikeDrill", drillMap, { system: "swnr", actors: [fitted(1)] });
  expect(await table.text()).toContain("Nobody is on the bridge of Kettle");
  await table.fill({ skill: "1", attribute: "2" });
  await table.reopen();
  expect(await table.values("skill", "attribute")).toEqual(["1", "2"]);
});

test("with an empty bridge, the crew's first character navigates, or else its first NPC", async ({ table }) => {
  const cook = { id: "cook", name: "The cook", type: "npc", system: { skillBonus: 2 }, items: [] };
  const crewed = (...crewMembers: string[]) => ({
    system: "swnr",
    actors: [ship({ roles: { bridge: null }, crewMembers }), cook, pilot],
  });
  await table.start("spikeDrill", drillMap, crewed("gone", "cook", "pilot"));
  expect(await table.text()).toContain("so The pilot of the crew navigates");
  expect(await table.values("skill", "attribute")).toEqual(["0", "1"]);
  await table.change(crewed("cook"));
  await table.reopen();
  expect(await table.values("skill", "attribute")).toEqual(["2", "0"]);
});

test.for(["Astronavigation", "Astrogation"])(
  "a Mythras navigator's skill may be called %s",
  async (name, { table }) => {
    const items = [{ id: "skill", name, type: "professionalSkill", system: {}, totalVal: 64 }];
    await table.start("voidGate", voidGateMap, { system: "mythras", actors: [{ ...pilot, items }] });
    expect(await table.values("skill")).toEqual(["64"]);
  },
);

test("an Advanced nav computer eases the check while it works, and is gone once sold", async ({ table }) => {
  const kettle = fitted(1, "Advanced nav computer");
  const broken = { ...kettle, items: kettle.items.map((item) => ({ ...item, system: { broken: true } })) };
  await table.start("spikeDrill", drillMap, worldOf(kettle));
  await table.fill({ origin: "Ash", destination: "Brine" });
  // 7, and 1 for two hexes.
  for (const [actor, target] of [
    [broken, 8],
    [kettle, 6],
    [fitted(1), 8],
  ] as const) {
    await table.change(worldOf(actor));
    await table.fly(6, 6, 6);
    expect(await table.card()).toContain(`Difficulty ${target}:`);
    await table.click("Discard");
  }
  expect(await table.field("advancedNavComputer").isEnabled()).toBe(true);
});

test("a Drill course regulator spares a pilot of skill 1 the roll for two hexes", async ({ table }) => {
  const world = worldOf(fitted(1, "Drill course regulator"), { ...pilot, items: [skill("Pilot", 1)] });
  await table.start("spikeDrill", drillMap, world);
  await table.fill({ origin: "Ash", destination: "Brine" });
  expect(await table.values("courseRegulator")).toEqual(["on"]);
  await table.fly();
  expect((await table.world()).messages).toEqual([
    expect.objectContaining({ content: expect.stringContaining("Arrived") as string }),
  ]);
});

test("a ship with a System Drive crosses its system, and cannot drill", async ({ table }) => {
  await table.start("spikeDrill", drillMap, worldOf(fitted(1, "System Drive")));
  await table.fill({ origin: "Ash", destination: "Brine" });
  await table.click("Find routes");
  expect(await table.problem()).toBe("Kettle has a System Drive, so it cannot leave its system.");
  await table.fill({ destination: "Ash", "destination.spot": "Hob" });
  await table.fly();
  expect(await table.card()).toMatch(/Arrived.*Hob/s);
});

test("a ship in debt flies what is free, and its debt stays", async ({ table }) => {
  const kettle = fitted(1);
  await table.start("spikeDrill", drillMap, worldOf({ ...kettle, system: { ...kettle.system, creditPool: -300 } }));
  await table.fill({ origin: "Ash", destination: "Brine", reserveFuel: "0" });
  await table.fly(6, 6, 6);
  await table.click("Apply");
  expect(await table.values("origin", "credits")).toEqual(["brine", "-300"]);
  expect((await table.world()).actors[0]?.system).toMatchObject({ creditPool: -300 });
});
