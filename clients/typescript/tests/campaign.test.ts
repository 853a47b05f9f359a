import {
  addShip,
  type Campaign,
  correct,
  crewRequest,
  dateOf,
  differences,
  type Doubt,
  isSecret,
  journeyOf,
  legsOrder,
  logAsMarkdown,
  logOf,
  placeIn,
  publicMap,
  readCampaign,
  record,
  secretsOf,
  setPlan,
  stateOf,
  strike,
  voyageOrder,
  withMap,
  withoutLastThrow,
  withReroll,
  withThrow,
  writeCampaign,
} from "leygate-client";
import { describe, expect, test } from "vitest";

import { projectFile } from "../../testing/files.js";
import { aetherMap, DAY, voidGateMap } from "../../testing/maps.js";
import { atTheGate, fly, latest, onTheLine, wait } from "./table.js";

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

describe("the books", () => {
  const lines = (campaign: Campaign) =>
    logOf(campaign, "s").flatMap((line) => differences(line).map(({ text }) => text));

  test("striking the pay leaves the expense as a debt, which a voyage carries on", async () => {
    const paid = correct(atTheGate(100), "s", { credits: 1000 });
    const struck = strike(correct(paid, "s", { credits: -600 }), paid.log[0]?.id ?? "");
    expect(lines(struck)).toEqual(["100 → −500"]);
    expect(crewRequest(struck, "s").ship?.credits).toBe(0);
    expect(stateOf(await wait(struck, 60), "s").ship.credits).toBe(-500);
  });

  test("the lines after a struck voyage agree with the purse", async () => {
    const flown = await fly(atTheGate());
    const paid = correct(correct(flown, "s", { credits: 1 }), "s", { ship: { credits: 40_011 } });
    expect(lines(strike(paid, latest(flown).id))).toEqual(["50,000 → 50,001", "50,001 → 50,011"]);
  });

  test("pay opens a purse", () => {
    expect(
      stateOf(correct(correct(atTheGate(), "s", { ship: { credits: null } }), "s", { credits: 7 }), "s").ship.credits,
    ).toBe(7);
  });

  test("a strike that would overfill the tank is asked about", async () => {
    const start = correct(onTheLine(), "s", { location: { system: "ash", region: "hob", surface: true } });
    const flown = await fly(start, legsOrder(start, "s", { kind: "voyage", title: "Up", legs: [{ kind: "ascent" }] }));
    const filled = correct(flown, "s", { ship: { fuel: 10 } });
    const doubt = await Promise.resolve()
      .then(() => strike(filled, latest(flown).id))
      .catch((error: unknown) => error);
    expect(doubt).toMatchObject({ message: expect.stringContaining("A tank of 10 cannot hold 11") as string });
    expect(stateOf((doubt as Doubt).anyway, "s").ship.fuel).toBe(10);
  });

  test("more fuel than the tank holds is refused, and so is a tank smaller than its fuel", () => {
    expect(() => correct(onTheLine(), "s", { ship: { fuel: 11 }, usualTank: 10 })).toThrow("cannot hold 11");
    const full = correct(onTheLine(), "s", { ship: { fuel: 12, fuelCapacity: 12 }, usualTank: 10 });
    expect(stateOf(full, "s").ship).toMatchObject({ fuel: 12, fuelCapacity: 12 });
    expect(() => correct(full, "s", { ship: { fuelCapacity: 3 } })).toThrow("A tank of 3");
    expect(() => correct(full, "s", { ship: { fuelCapacity: null }, usualTank: 10 })).toThrow("A tank of 10");
  });

  test("an errand that does nothing is not entered", async () => {
    const order = legsOrder(onTheLine(), "s", { kind: "purchase", title: "Fuel", legs: [{ kind: "refuel" }] });
    await expect(fly(onTheLine(), order)).rejects.toThrow("changes nothing");
  });
});

describe("a mishap", () => {
  const offCourse = {
    rolls: [
      { id: "legs.0.check", total: 2 },
      { id: "legs.0.mishap", total: 10 },
    ],
  };
  const astray = (campaign: Campaign) => fly(campaign, voyageOrder(campaign, "s", offCourse));

  test.each([3, 30])(
    "that is struck out gives back a deadline of %i days, though the plan was touched",
    async (days) => {
      const plan = { destination: { system: "coal" }, deadlineMinutes: days * DAY };
      const flown = await astray(setPlan(onTheLine(), "s", plan));
      const touched = setPlan(flown, "s", { ...stateOf(flown, "s").plan, trim: true });
      expect(stateOf(strike(touched, latest(flown).id), "s").plan).toEqual({ ...plan, trim: true });
    },
  );

  test("that lands the ship where it is bound ends the plan", async () => {
    const flown = latest(await astray(onTheLine()));
    const start = setPlan(onTheLine(), "s", { destination: { system: "brine" } });
    const landed = record(start, voyageOrder(start, "s"), flown.result);
    expect([flown.result.status, flown.result.location?.system]).toEqual(["displaced", "brine"]);
    expect(stateOf(landed, "s").plan).toEqual({});
  });

  test("and the voyage after it are one journey, though the GM has since chosen where at the star to stop", async () => {
    const bound = setPlan(await astray(onTheLine()), "s", { destination: { system: "coal", surface: true } });
    const arrived = await fly(bound, voyageOrder(bound, "s", { navigator: { autoSuccessUpTo: 20 } }));
    expect(journeyOf(arrived, latest(arrived))).toMatchObject({ voyages: 2, finished: true });
  });

  test("is rolled again under other rules only with the GM's word", async () => {
    const flown = await astray(onTheLine());
    const old = record(onTheLine(), voyageOrder(onTheLine(), "s", offCourse), {
      ...latest(flown).result,
      rulesVersion: 1,
    });
    await expect(fly(old, withReroll(latest(old), "legs.0.check"))).rejects.toThrow("version 1 of the rules");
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

  test("an entry keeps the names of its day, and a revealed star's stays open when it is renamed or deleted", async () => {
    const start = onTheLine(hiding("brine"));
    const revealed = withMap(await fly(start, voyageOrder(start, "s", { includeHidden: true, ...sure })), aetherMap);
    const renamed = { ...aetherMap, systems: aetherMap.systems.map((system) => ({ ...system, name: "New" })) };
    for (const campaign of [withMap(revealed, renamed), withMap(revealed, { systems: [] })]) {
      expect(isSecret(campaign.map, latest(campaign))).toBe(false);
      expect(placeIn(latest(campaign), { system: "brine" })).toBe("Brine");
    }
  });

  test("a move to a star that is later hidden, and then deleted, stays secret", () => {
    const moved = correct(onTheLine(), "s", { location: { system: "coal" } });
    expect(logAsMarkdown(moved)).toContain("Coal");
    expect(logAsMarkdown(withMap(withMap(moved, hiding("coal")), { systems: [] }))).not.toMatch(/coal/i);
  });

  test.each([
    ["as the map writes it", "Met a spy at Coal.", aetherMap],
    ["in lower case", "met a spy at coal", aetherMap],
    ["before it was on the map", "Met a spy at Coal.", { systems: [] }],
  ])("a note that names a star %s is veiled once that is hidden, whatever becomes of it", (_, note, map) => {
    const hidden = withMap(correct(withMap(onTheLine(), map), "s", { note }), hiding("coal"));
    const systems = hidden.map.systems.map((star) => (star.id === "coal" ? { ...star, name: "Slag" } : star));
    const renamed = withMap(hidden, { ...hidden.map, systems });
    for (const campaign of [hidden, renamed, withMap(hidden, publicMap(hidden.map))]) {
      expect(logAsMarkdown(campaign)).not.toContain("spy");
    }
    expect(logAsMarkdown(withMap(renamed, aetherMap))).toContain("spy");
  });

  test("a remark of the import stays veiled when the hidden star that it names is deleted", () => {
    const report = ["Ash", "Coal"].map((name) => ({ code: "guess", text: `${name} has no hex.`, hidden: false }));
    const hidden = { ...onTheLine(hiding("coal")), report } as Campaign;
    const veils = (map: Campaign["map"]) => withMap(hidden, map).report?.map((remark) => remark.hidden);
    expect(veils(publicMap(hidden.map))).toEqual([false, true]);
    expect(veils(aetherMap)).toEqual([false, false]);
  });

  test("a rutter for a course to a deleted star is not sent", () => {
    const rutters = [{ between: ["ash", "Brine"] }, { between: ["ash", "coal"] }];
    const deleted = correct(onTheLine(publicMap(hiding("coal"))), "s", { ship: { rutters } });
    expect(crewRequest(deleted, "s").ship?.rutters).toEqual([rutters[0]]);
  });

  test("a rutter for a hidden line is not sent, and ages all the same", async () => {
    const lane = { id: "secret-lane", rank: 1, stops: ["ash", "coal"], hidden: true };
    const start = onTheLine({ ...aetherMap, leyLines: [...aetherMap.leyLines, lane] });
    const later = await wait(correct(start, "s", { ship: { rutters: [{ line: lane.id, ageYears: 1 }] } }), 73 * DAY);
    expect(JSON.stringify(latest(later))).not.toContain(lane.id);
    expect(stateOf(later, "s").ship.rutters).toEqual([{ line: lane.id, ageYears: 1.2 }]);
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

  test("a file that release 0.2.0 wrote opens with the figures that it showed, and goes on", () => {
    const campaign = readCampaign(projectFile("clients/typescript/tests/campaign-0.2.0.json"));
    const [shrike = "", wren = ""] = campaign.ships.map(({ id }) => id);
    const plan = { destination: { system: "clinker" }, avoidDropZones: true };
    expect(stateOf(campaign, wren)).toMatchObject({
      ship: { credits: 250, fuel: 4 },
      location: { system: "bellows" },
      minute: 8 * DAY + 60,
      plan: { ...plan, deadlineMinutes: 26 * DAY - 30 },
    });
    const credits = logOf(campaign, wren).map(({ after }) => after.ship.credits);
    expect([...new Set(credits)]).toEqual([undefined, 100, -500, 0, 250]);
    expect(logOf(campaign, shrike).map(({ entry }) => isSecret(campaign.map, entry))).toEqual([false, true]);
    expect(campaign.playersShipId).toBeUndefined();
    expect(readCampaign(writeCampaign(campaign))).toEqual(campaign);
    const struck = stateOf(strike(campaign, latest(campaign).id), wren);
    expect([struck.ship.fuel, struck.plan]).toMatchObject([4, { ...plan, deadlineMinutes: 30 * DAY }]);
  });

  test.each([
    [{ format: "other" }, "not a Leygate campaign"],
    [{ version: 3 }, "later Leygate"],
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

describe("a voyage that is rolled again", () => {
  test("does not pay a second time for a rutter that was bought by hand since", async () => {
    const line = (id: string, stops: string[]) => ({
      id,
      rank: 3,
      stops,
      rutter: { source: "survey", feeCredits: 100 },
    });
    const start = onTheLine({
      ...aetherMap,
      leyLines: [line("one", ["ash", "brine"]), line("two", ["brine", "coal"])],
    });
    const legs = [
      { kind: "leyLine", line: "one", origin: { system: "ash" }, destination: { system: "brine" } },
      { kind: "leyLine", line: "two", destination: { system: "coal" } },
    ];
    const order = voyageOrder(start, "s", { legs, askFor: ["check"] });
    const waiting = await fly(start, order);
    const bought = correct(waiting, "s", { credits: -100, ship: { rutters: [{ line: "two" }] } });
    const doubt = (await fly(bought, withThrow(latest(bought), 12)).catch((error: unknown) => error)) as Doubt;
    expect(doubt.message).toContain("bought by hand");
    expect(stateOf(doubt.anyway, "s").ship).toMatchObject({
      credits: 800,
      rutters: [{ line: "one" }, { line: "two" }],
    });
  });
});

test("of two calls at one star, the one that was made is struck off", async () => {
  const calls = [5, 0, 7].map((days, at) => ({
    place: { system: at === 1 ? "coal" : "brine" },
    stayMinutes: days * DAY,
  }));
  const start = setPlan(onTheLine(), "s", { calls });
  const order = voyageOrder(start, "s", { houseRules: { noRollBelow: 20 } });
  const { result } = latest(await fly(start, order));
  const cutShort = { ...result, status: "displaced", calls: [{ index: 2, minute: 0, deadlineMet: null }] };
  expect(stateOf(record(start, order, cutShort), "s").plan.calls).toEqual(calls.slice(0, 2));
});

test("the stars to avoid do not outlast their trip, and the tags do", async () => {
  const plan = { destination: { system: "brine" }, avoid: ["coal"], avoidTags: ["red"] };
  const start = setPlan(onTheLine(), "s", plan);
  const arrived = await fly(start, voyageOrder(start, "s", { houseRules: { noRollBelow: 20 } }));
  expect(stateOf(arrived, "s").plan).toEqual({ avoidTags: ["red"] });
});
