import {
  Leygate,
  type AetherPlan,
  type JumpSpacePlan,
  type SpikeDrillPlan,
  type VoidGatePlan,
  type RequestOf,
} from "leygate-client";
import { expect, expectTypeOf, inject, test } from "vitest";

import { aetherMap, DAY, voidGateMap } from "../../testing/maps.js";

const leygate = new Leygate(inject("service"));
const ashToBrine = { map: aetherMap, origin: { system: "Ash" }, destination: { system: "Brine" } };
const tallyToSum = { map: voidGateMap, origin: { system: "Tally" }, destination: { system: "Sum" } };

test("the client has a method for each operation of each ruleset", async () => {
  const { rulesets } = await leygate.listRulesets();
  const offered = new Set(rulesets.flatMap((ruleset) => ruleset.operations));
  expect(new Set(Object.keys(leygate))).toEqual(offered);
});

test("an Aether plan's legs and a crossing's ship go back in as they are", async () => {
  const plan = await leygate.planRoute({ ruleset: "aether", ...ashToBrine });
  expectTypeOf(plan).toEqualTypeOf<AetherPlan>();
  const [route] = plan.routes;
  // 26 of the 36 throws of 2d6 make 6 or more.
  expect(route?.checks[0]?.chance.fraction).toBe("13/18");

  const rolls = [
    { id: "legs.0.check", total: 6 },
    { id: "legs.0.bleedOff", total: 4 },
  ];
  const first = await leygate.resolveCrossing({ ruleset: "aether", legs: route?.legs, ship: { credits: 250 }, rolls });
  expect(first).toMatchObject({ status: "arrived", minutes: 30 + 6 * DAY, mishaps: [] });
  // The ship has the rutter now, and does not pay again.
  const second = await leygate.resolveCrossing({ ruleset: "aether", legs: route?.legs, ship: first.ship, rolls });
  expect(second).toMatchObject({ minutes: 4 * 30 + 30 + 6 * DAY, ship: { credits: 150 } });
});

test("a Void Gate plan's legs and a crossing's ship go back in as they are", async () => {
  const ship = { driveRating: 2, credits: 25_000 };
  const plan = await leygate.planRoute({ ruleset: "voidGate", ...tallyToSum, ship });
  expectTypeOf(plan).toEqualTypeOf<VoidGatePlan>();
  const legs = plan.routes[0]?.legs;
  const first = await leygate.resolveCrossing({ ruleset: "voidGate", legs, ship });
  expect(first.ship?.rechargeMinutes).toBe(2 * DAY);
  const second = await leygate.resolveCrossing({ ruleset: "voidGate", legs, ship: first.ship });
  expect(second).toMatchObject({ minutes: (2 + 21) * DAY, ship: { credits: 5_000 } });
});

test("a request for either ruleset gives a result for either", async () => {
  const plan = (trip: RequestOf<"planRoute">) => leygate.planRoute(trip);
  const result = await plan({ ruleset: "aether", ...ashToBrine });
  expectTypeOf(result).toEqualTypeOf<AetherPlan | VoidGatePlan | SpikeDrillPlan | JumpSpacePlan>();
  expect(result.ruleset).toBe("aether");
});

test("what the service would refuse does not type-check", async () => {
  const calls = await Promise.allSettled([
    // @ts-expect-error: only Void Gate has gates
    leygate.quoteGateJump({ ruleset: "aether" }),
    // @ts-expect-error: a Void Gate ship has no fuel
    leygate.planRoute({ ruleset: "voidGate", ...tallyToSum, ship: { driveRating: 1, fuel: 3 } }),
    // @ts-expect-error: a slip of the pen
    leygate.planRoute({ ruleset: "aether", ...ashToBrine, maxRoute: 2 }),
  ]);
  expect(calls).toMatchObject(Array(3).fill({ reason: { code: "invalidRequest" } }));
});

test("quoteGateJump", async () => {
  const quote = await leygate.quoteGateJump({ ruleset: "voidGate", ...tallyToSum, ship: { driveRating: 2 } });
  expect(quote).toMatchObject({ costCredits: 10_000, time: 3, unit: "weeks" });
});

test("resolveLock: on a tie the target stays hidden", async () => {
  const rolls = ["observer", "target"].map((id) => ({ id, total: 7 }));
  expect((await leygate.resolveLock({ ruleset: "aether", rolls })).winner).toBe("target");
});

test("resolvePursuit: the pursuer wins a tie", async () => {
  const rolls = ["pursuer", "quarry"].map((id) => ({ id, total: 7 }));
  expect((await leygate.resolvePursuit({ ruleset: "aether", interceptMinutes: 5, rolls })).outcome).toBe("caught");
});

test("an imported map can be drawn", async () => {
  const files = [{ name: "stars.csv", text: "name,col,row\nAsh,0,0\nBrine,2,0\n" }];
  const { map } = await leygate.importMap({ ruleset: "aether", files });
  expect(map.systems.map((system) => system.name)).toEqual(["Ash", "Brine"]);
  expect((await leygate.drawMap({ ruleset: "aether", map })).svg).toContain("Brine");
});

test("a journey is planned, and a voyage that ends short goes on by its next", async () => {
  const trip = {
    ruleset: "aether" as const,
    map: aetherMap,
    origin: { system: "ash" },
    destination: { system: "coal" },
  };
  const plan = await leygate.planRoute({ ...trip, carryOn: true });
  expect(plan.routes[0]?.journey?.attempts).toBeGreaterThan(1);
  // A mishap of 10 is off course, and Brine is the only star on the way.
  const rolls = [
    { id: "legs.0.check", total: 2 },
    { id: "legs.0.mishap", total: 10 },
  ];
  const first = await leygate.resolveCrossing({ ...trip, rolls });
  const second = await leygate.resolveCrossing({ ...trip, ...first.next, rolls: [{ id: "legs.0.check", total: 12 }] });
  expect([first.location?.system, second.location?.system, second.next]).toEqual(["brine", "coal", null]);
});

test("the reach of a ship is found", async () => {
  const reach = await leygate.findReach({
    ruleset: "aether",
    map: aetherMap,
    origin: { system: "ash" },
    withinMinutes: 7 * DAY,
  });
  expect(reach.systems).toMatchObject([{ system: "brine", hexes: 2, minutes: { median: 6 * DAY + 30 } }]);
});
