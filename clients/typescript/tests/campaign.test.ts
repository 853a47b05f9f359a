import {
  addShip,
  type AnyMap,
  type AnyShip,
  type Campaign,
  carryOut,
  correct,
  dateOf,
  isSecret,
  journeyOf,
  legsOrder,
  Leygate,
  logAsMarkdown,
  newCampaign,
  type Order,
  publicMap,
  readCampaign,
  record,
  type RolledEntry,
  secretsOf,
  setPlan,
  stateOf,
  strike,
  voyageOrder,
  withoutLastThrow,
  withReroll,
  withThrow,
  writeCampaign,
} from "leygate-client";
import { describe, expect, inject, test } from "vitest";

import { aetherMap, DAY, voidGateMap } from "../../testing/maps.js";

const client = new Leygate(inject("service"));

function bound(ruleset: string, map: AnyMap, ship: AnyShip, from: string, to: string): Campaign {
  const campaign = addShip(newCampaign(ruleset, map), { id: "s", name: "Wren", ship, location: { system: from } });
  return setPlan(campaign, "s", { destination: { system: to } });
}

/** The gate takes 21 days and costs 10,000. */
const atTheGate = (credits = 50_000) => bound("voidGate", voidGateMap, { credits, driveRating: 2 }, "tally", "sum");
const onTheLine = (map: AnyMap = aetherMap) =>
  bound("aether", map, { credits: 1000, systems: [{ name: "Lab" }] }, "ash", "coal");

async function fly(campaign: Campaign, order: Order | RolledEntry = voyageOrder(campaign, "s")): Promise<Campaign> {
  return record(campaign, order, await carryOut(client, order));
}

function latest(campaign: Campaign): RolledEntry {
  return campaign.log.findLast((entry) => entry.kind !== "correction") as RolledEntry;
}

function wait(campaign: Campaign, minutes: number): Promise<Campaign> {
  return fly(campaign, legsOrder(campaign, "s", { kind: "wait", title: "Wait", legs: [{ kind: "wait", minutes }] }));
}

describe("the log", () => {
  test("a finished voyage counts at once, and ends the plan", async () => {
    const state = stateOf(await fly(atTheGate()), "s");
    expect(state).toMatchObject({ ship: { credits: 40_000 }, location: { system: "sum" }, minute: 21 * DAY });
    expect(state.plan).toEqual({});
  });

  test("credits that are given after a voyage stay when it is struck out, and the plan comes back", async () => {
    const given = correct(await fly(atTheGate()), "s", { ship: { credits: 41_000 } });
    const state = stateOf(strike(given, latest(given).id), "s");
    expect(state).toMatchObject({ ship: { credits: 51_000 }, location: { system: "tally" }, minute: 0 });
    expect(state.plan).toEqual({ destination: { system: "sum" } });
  });

  test("a correction made while the service works is not overwritten", async () => {
    const campaign = atTheGate();
    const order = voyageOrder(campaign, "s");
    const flown = await fly(correct(campaign, "s", { ship: { credits: 51_000 } }), order);
    expect(stateOf(flown, "s").ship.credits).toBe(41_000);
  });

  test("an order counts once, and not at all if another has overtaken it", async () => {
    const campaign = atTheGate();
    const [first, second] = [voyageOrder(campaign, "s"), voyageOrder(campaign, "s")];
    const flown = await fly(await fly(campaign, first), first);
    expect(stateOf(flown, "s").ship.credits).toBe(40_000);
    await expect(fly(flown, second)).rejects.toThrow("has changed");
  });

  test("an entry that another has built on can be neither struck out nor rolled again", async () => {
    const flown = await fly(atTheGate());
    const later = await wait(flown, 60);
    expect(() => strike(later, latest(flown).id)).toThrow("Take them back first");
    await expect(fly(later, latest(flown))).rejects.toThrow("has changed");
  });

  test("a journey adds up its voyages and what lies between them, and the deadline runs down", async () => {
    let campaign = setPlan(atTheGate(5), "s", { destination: { system: "sum" }, deadlineMinutes: 30 * DAY });
    campaign = await wait(await fly(campaign), 2 * DAY);
    expect(stateOf(campaign, "s").plan).toMatchObject({ destination: { system: "sum" }, deadlineMinutes: 28 * DAY });
    campaign = await fly(correct(campaign, "s", { ship: { credits: 10_000 } }));
    const journey = { voyages: 2, minutes: 23 * DAY, costCredits: 10_000, finished: true };
    expect(journeyOf(campaign, latest(campaign))).toEqual(journey);
    expect(logAsMarkdown(campaign)).toContain("The whole journey: 23 d in 2 voyages.");
  });

  test("a plan that is set after a voyage outlasts it", async () => {
    const campaign = setPlan(await fly(atTheGate(5)), "s", { destination: { system: "tally", region: "docks" } });
    expect(stateOf(campaign, "s").plan).toEqual({ destination: { system: "tally", region: "docks" } });
  });

  test("each ship has its own clock, and a new one starts at the campaign's date", async () => {
    const two = addShip(await fly(atTheGate()), { id: "t", name: "Tern" });
    const later = correct(two, "t", { minutes: DAY });
    expect([stateOf(later, "s").minute, stateOf(later, "t").minute, dateOf(later)]).toEqual(
      [21, 22, 22].map((days) => days * DAY),
    );
  });
});

describe("table dice", () => {
  const setOut = (campaign: Campaign) => fly(campaign, voyageOrder(campaign, "s", { askFor: ["check", "mishap"] }));

  test("a voyage counts when its last die is in, and what the GM changed meanwhile stays", async () => {
    const pending = await setOut(onTheLine());
    expect(stateOf(pending, "s")).toMatchObject({ location: { system: "ash" }, minute: 0, pending: latest(pending) });
    const systems = [{ name: "Lab" }, { name: "Galley" }];
    let campaign = correct(pending, "s", { ship: { credits: 1500, fuel: 4, systems } });
    // A failed check, a power spike that disables the only system, and a recovery.
    for (const total of [2, 7, 12]) campaign = await fly(campaign, withThrow(latest(campaign), total));
    const { ship, location } = stateOf(campaign, "s");
    expect(location?.system).toBe("coal");
    expect(ship).toMatchObject({ credits: 1400, fuel: 4, systems: [{ state: "disabled" }, { name: "Galley" }] });
  });

  test("a re-roll asks again for what followed, and a throw can be taken back", async () => {
    let campaign = await setOut(onTheLine());
    for (const total of [2, 18]) campaign = await fly(campaign, withThrow(latest(campaign), total));
    const back = await fly(campaign, withoutLastThrow(latest(campaign)));
    expect(stateOf(back, "s").pending?.result.pending?.id).toBe("legs.0.mishap");
    const again = latest(await fly(campaign, withReroll(latest(campaign), "legs.0.check")));
    expect(again.result.pending?.id).toBe("legs.0.check.reroll");
    expect(again.request.rolls).toEqual([{ id: "legs.0.check", total: 2 }]);
  });

  test("a voyage that ends short leaves the stops still to make, and what is left of the deadline", async () => {
    const plan = { destination: { system: "ash" }, via: ["brine", "coal"], deadlineMinutes: 30 * DAY };
    let campaign = await setOut(setPlan(onTheLine(), "s", plan));
    // Off course on the first leg, with no star between its ends: back at Ash after the leg's 6 days.
    for (const total of [2, 10]) campaign = await fly(campaign, withThrow(latest(campaign), total));
    expect(stateOf(campaign, "s").plan).toEqual({ ...plan, deadlineMinutes: 24 * DAY - 30 });
  });

  test("nothing else is entered while a roll is awaited", async () => {
    await expect(wait(await setOut(onTheLine()), 5)).rejects.toThrow("waiting for a roll");
  });
});

describe("hidden things", () => {
  const hiding = (id: string) => ({
    ...aetherMap,
    systems: aetherMap.systems.map((system) => ({ ...system, hidden: system.id === id })),
  });
  const sure = { rolls: [{ id: "legs.0.check", total: 12 }] };

  test("a line keeps its length past a hidden stop", () => {
    expect(publicMap(hiding("brine")).leyLines).toMatchObject([{ stops: ["ash", "coal"], hopHexes: [4] }]);
    expect(JSON.stringify(voyageOrder(onTheLine(hiding("brine")), "s").request)).not.toMatch(/brine/i);
  });

  test("a voyage to a hidden star is secret until the star is revealed, even if it is deleted", async () => {
    const start = onTheLine(hiding("coal"));
    const campaign = await fly(start, voyageOrder(start, "s", { includeHidden: true, ...sure }));
    const maps = [campaign.map, publicMap(campaign.map), aetherMap];
    expect(maps.map((map) => isSecret(map, latest(campaign)))).toEqual([true, true, false]);
    expect(logAsMarkdown(campaign)).not.toContain("Coal");
    expect(logAsMarkdown(campaign, { includeHidden: true })).toContain("From Ash to Coal");
  });

  test("a name is a secret only where it means the hidden thing", () => {
    const systems = [
      { id: "atlas", name: "Atlas", hidden: true },
      { id: "last", name: "Last Atlas" },
    ];
    const secrets = secretsOf({ systems });
    expect(secrets.foundIn(["From Last Atlas, on an atlas.", "Atlases"])).toEqual([]);
    expect(secrets.foundIn([{ system: "atlas" }, "From Atlas."])).toEqual(["atlas", "Atlas"]);
  });

  test("a hidden region is secret though an open one has its name", () => {
    const systems = ["ash", "coal"].map((id) => ({ id, regions: [{ id: "giant", hidden: id === "coal" }] }));
    const isMoveSecret = (system: string) => {
      const { log } = correct(onTheLine({ systems }), "s", { location: { system, region: "giant" } });
      return log.some((entry) => isSecret({ systems }, entry));
    };
    expect([isMoveSecret("ash"), isMoveSecret("coal")]).toEqual([false, true]);
  });

  test("a voyage through a hidden gate is secret", async () => {
    const map = { ...voidGateMap, gates: voidGateMap.gates.map((gate) => ({ ...gate, hidden: true })) };
    const start = { ...atTheGate(), map };
    const entry = latest(await fly(start, voyageOrder(start, "s", { includeHidden: true })));
    expect([isSecret(map, entry), isSecret(voidGateMap, entry)]).toEqual([true, false]);
  });
});

describe("files", () => {
  test("a campaign opens as it was written", async () => {
    const campaign = correct(await fly(atTheGate()), "s", { ship: { credits: null }, note: "A patron pays." });
    const opened = readCampaign(writeCampaign(campaign));
    expect(opened).toEqual(campaign);
    expect(stateOf(opened, "s").ship).not.toHaveProperty("credits");
  });

  test.each([
    [{ format: "other" }, "not a Leygate campaign"],
    [{ version: 2 }, "later Leygate"],
    [{ ships: [{ id: 1 }] }, "/ships/0/id should be a string"],
    [{ log: [{ id: "e", shipId: "s", kind: "voyage" }] }, "/log/0/title"],
  ])("a file with %j is refused", (fault, message) => {
    const file = JSON.parse(writeCampaign(atTheGate())) as object;
    expect(() => readCampaign(JSON.stringify({ ...file, ...fault }))).toThrow(message);
  });

  test("the GM's text stays text in Markdown", () => {
    const campaign = correct(atTheGate(), "s", { ship: { credits: 51_000 }, note: "1. <b>[a](b)\n# *c*" });
    const lines = ["# Campaign", "## Wren", "### Day 1, 00:00: Correction", "1\\. \\<b\\>\\[a\\](b) \\# \\*c\\*"];
    expect(logAsMarkdown(campaign)).toBe([...lines, "- Credits: 50,000 → 51,000\n"].join("\n\n"));
  });
});
