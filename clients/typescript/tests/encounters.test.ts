import {
  addShip,
  type AnyRequest,
  type Campaign,
  canStrike,
  correct,
  encounterOrder,
  holdsOn,
  logOf,
  removeShip,
  stateOf,
  strike,
} from "leygate-client";
import { expect, test } from "vitest";

import { fly, latest, onTheLine, wait } from "./table.js";

/** Wren has two hours of charge left, and Shrike three. */
function twoShips(): Campaign {
  const campaign = correct(onTheLine(), "s", { ship: { chargeMinutes: 120 } });
  return addShip(campaign, { id: "t", name: "Shrike", ship: { chargeMinutes: 180 }, location: { system: "ash" } });
}

/** Shrike hunts Wren, and wins any roll. */
function hunt(
  campaign: Campaign,
  operation: string,
  [hunter, hunted]: [string, string],
  fields: Partial<AnyRequest> = {},
) {
  const rolls = [
    { id: hunter, total: 12 },
    { id: hunted, total: 2 },
  ];
  const parties = [
    { role: hunter, shipId: "t" },
    { role: hunted, shipId: "s" },
  ] as const;
  return fly(
    campaign,
    encounterOrder(campaign, "t", { operation, title: "Hunt", parties: [...parties] }, { rolls, ...fields }),
  );
}

const chase = (campaign: Campaign) => hunt(campaign, "resolvePursuit", ["pursuer", "quarry"], { interceptMinutes: 60 });
const lock = (campaign: Campaign, fields = {}) => hunt(campaign, "resolveLock", ["observer", "target"], fields);
const holds = (campaign: Campaign) => ["s", "t"].map((id) => holdsOn(campaign, id).map(({ kind }) => kind));

test("the hunted ship's own charge holds it, and the chase is in both logs, by name", async () => {
  const caught = await chase(twoShips());
  expect(latest(caught).result.summary).toContain("Wren is caught after 1 hour");
  expect(["s", "t"].map((id) => stateOf(caught, id))).toMatchObject([
    { minute: 60, ship: { chargeMinutes: 60, credits: 1000 } },
    { minute: 60, ship: { chargeMinutes: 120 } },
  ]);
  expect(stateOf(caught, "t").ship.credits).toBeUndefined();
  expect(holds(caught)).toEqual([["capture"], ["capture"]]);
  expect(holds(strike(caught, latest(caught).id))).toEqual([[], []]);
});

test("an entry in either log builds on an encounter, and it outlasts either ship", async () => {
  const caught = await chase(twoShips());
  expect(canStrike(await wait(caught, 5), latest(caught))).toBe(false);
  const alone = removeShip(caught, "t");
  expect([logOf(alone, "s").at(-1)?.entry.id, stateOf(alone, "s").minute]).toEqual([latest(caught).id, 60]);
});

test("a lock lasts until it is broken, or one of the two leaves the star", async () => {
  const locked = await lock(twoShips());
  expect(holds(await wait(locked, 5))).toEqual([["lock"], ["lock"]]);
  expect(holds(await lock(locked, { evasion: "jump", rolls: [] }))).toEqual([[], []]);
  expect(holds(correct(locked, "t", { location: { system: "coal" } }))).toEqual([[], []]);
});

test.each([
  [{ location: { system: "coal" } }, "not at the same star"],
  [{ location: null }, "Shrike is not on the chart"],
  [{ minutes: 5 }, "must wait first"],
  [{ ship: { inAether: true } }, "Shrike is in the Aether"],
])("a ship with %j cannot meet the other", (amendment, message) => {
  expect(() => chase(correct(twoShips(), "t", amendment))).toThrow(message);
});

test("only a lock that is in force can be broken", async () => {
  const broken = await lock(await lock(twoShips()), { evasion: "jump", rolls: [] });
  for (const campaign of [twoShips(), correct(broken, "s", { ship: { inAether: false } })]) {
    expect(() => lock(campaign, { evasion: "runCold" })).toThrow("Shrike has no lock on Wren");
  }
});
