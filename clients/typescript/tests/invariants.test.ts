// Seeded runs of rolls, payments, strikes, re-rolls and map edits, beside books that are kept by plain arithmetic.
import {
  addShip,
  type AnyMap,
  type Campaign,
  CampaignError,
  canReroll,
  canStrike,
  correct,
  Doubt,
  encounterOrder,
  isSecret,
  logAsMarkdown,
  logOf,
  newCampaign,
  readCampaign,
  setPlan,
  stateOf,
  strike,
  voyageOrder,
  withMap,
  withReroll,
  writeCampaign,
} from "leygate-client";
import { expect, test } from "vitest";

import { DAY } from "../../testing/maps.js";
import { fly } from "./table.js";

const STEPS = 60;
const [PURSE, TANK, DEADLINE] = [2000, 10, 400 * DAY];
const STARS = ["id-a", "id-b", "id-c", "id-d", "id-e", "id-f"];

interface Star {
  id: string;
  name: string;
  hidden: boolean;
}

function mapOf(stars: Star[]): AnyMap {
  const systems = stars.map((star) => ({ ...star, hex: { col: 0, row: STARS.indexOf(star.id) } }));
  const rutter = { source: "survey", feeCredits: 300 };
  return { systems, leyLines: [{ id: "road", name: "Road", rank: 2, stops: stars.map(({ id }) => id), rutter }] };
}

class Run {
  stars = STARS.map((id, at) => ({ id, name: `Star${at}x`, hidden: at === 3 }));
  /** Every name that a star has had, and whether the star is hidden, or was when it was deleted. */
  readonly names = new Map(this.stars.map((star) => [star.name, star]));
  /** By the id of the entry. */
  readonly payments = new Map<string, number>();
  campaign: Campaign;

  constructor(private seed: number) {
    const start = { ship: { credits: PURSE, fuel: TANK, fuelCapacity: TANK }, location: { system: "id-a" } };
    const two = ["s", "t"].reduce(
      (campaign, id) => addShip(campaign, { id, name: id, ...start }),
      newCampaign("aether", mapOf(this.stars)),
    );
    this.campaign = setPlan(two, "t", { deadlineMinutes: DEADLINE });
  }

  below(limit: number): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.seed / 2 ** 32) * limit);
  }

  pick<Item>(items: Item[]): Item | undefined {
    return items[this.below(items.length)];
  }

  async fly() {
    const place = () => ({ system: this.pick(this.stars)?.id, surface: true });
    const { location } = stateOf(this.campaign, "s");
    const origin = this.stars.some(({ id }) => id === location?.system) ? location : place();
    const bound = setPlan(this.campaign, "s", { origin, destination: place() });
    return fly(bound, voyageOrder(bound, "s", { includeHidden: true, seed: String(this.below(1e6)) }));
  }

  async meet() {
    const [ours, theirs] = [stateOf(this.campaign, "s"), stateOf(this.campaign, "t")];
    const near = correct(this.campaign, "t", { location: ours.location, minutes: ours.minute - theirs.minute });
    const parties = [
      { role: "observer", shipId: "t" },
      { role: "target", shipId: "s" },
    ] as const;
    const fields = { includeHidden: true, evasion: "shadow", seed: String(this.below(1e6)) };
    return fly(
      near,
      encounterOrder(near, "s", { operation: "resolveLock", title: "Lock", parties: [...parties] }, fields),
    );
  }

  pay() {
    const credits = this.below(3000) - 1800;
    const paid = correct(this.campaign, "s", { credits, note: "Pay" });
    this.payments.set(paid.log.at(-1)?.id ?? "", credits);
    return paid;
  }

  gauge() {
    return correct(this.campaign, "s", { ship: { fuel: this.below(TANK + 2) } });
  }

  strike() {
    return strike(
      this.campaign,
      this.pick(this.campaign.log.filter((entry) => canStrike(this.campaign, entry)))?.id ?? "",
    );
  }

  async reroll() {
    const entry = this.campaign.log.findLast((each) => each.kind !== "correction");
    const roll =
      entry && canReroll(this.campaign, entry) && entry.result.rolls.findLast(({ id }) => id.includes("check"));
    return entry && roll ? fly(this.campaign, withReroll(entry, roll.id)) : this.campaign;
  }

  editMap() {
    const star = this.pick(this.stars) as Star;
    const action = this.below(5);
    if (action < 2) star.hidden = !star.hidden;
    else if (action < 4) this.names.set((star.name = `Star${this.names.size}x`), star);
    else if (this.stars.length > 3) this.stars = this.stars.filter((other) => other !== star);
    return withMap(this.campaign, mapOf(this.stars));
  }

  check() {
    const { campaign } = this;
    let purse = PURSE;
    for (const { entry, after } of logOf(campaign, "s")) {
      purse += entry.kind === "correction" ? (this.payments.get(entry.id) ?? 0) : -(entry.result.costCredits ?? 0);
      expect(after.ship.credits).toBe(purse);
      expect(after.ship.fuel).toSatisfy((fuel: number) => fuel >= 0 && fuel <= TANK);
    }
    const other = stateOf(campaign, "t");
    expect(other.ship).toMatchObject({ credits: PURSE, fuel: TANK });
    expect(other.plan.deadlineMinutes).toBe(Math.max(0, DEADLINE - other.minute));
    const meetings = ["s", "t"].map(
      (id) => logOf(campaign, id).filter(({ entry }) => entry.kind === "encounter").length,
    );
    expect(meetings[0]).toBe(meetings[1]);

    const told = logAsMarkdown(campaign).match(/Star\d+x/g) ?? [];
    expect(told.filter((name) => this.names.get(name)?.hidden)).toEqual([]);
    expect(logAsMarkdown(campaign, { includeHidden: true })).not.toContain("id-");
    if (![...this.names.values()].some(({ hidden }) => hidden)) {
      expect(campaign.log.filter((entry) => isSecret(campaign.map, entry))).toEqual([]);
    }
  }
}

const ACTIONS = ["fly", "fly", "meet", "pay", "gauge", "strike", "strike", "reroll", "editMap", "editMap"] as const;

test.each([1, 2, 3, 4, 5, 6])("the books add up and the secrets keep, with seed %i", async (seed) => {
  const run = new Run(seed);
  for (let step = 0; step < STEPS; step++) {
    try {
      run.campaign = await run[run.pick([...ACTIONS]) ?? "fly"]();
    } catch (error) {
      if (error instanceof Doubt) run.campaign = error.anyway;
      else if (!(error instanceof CampaignError)) throw error;
    }
    run.check();
  }
  expect(run.campaign.log.filter(({ kind }) => kind === "voyage").length).toBeGreaterThan(1);
  expect(readCampaign(writeCampaign(run.campaign))).toEqual(JSON.parse(JSON.stringify(run.campaign)));
});
