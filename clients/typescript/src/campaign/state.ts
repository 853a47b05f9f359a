// A ship's state and its date follow from the log.
import { afterEntry } from "./books.js";
import { type Campaign, CampaignError, type CampaignShip, type Entry } from "./model.js";
import type { Order, RolledEntry, Standing, TripPlan } from "./model.js";
import { planAt } from "./plans.js";

export interface ShipStatus extends Standing {
  /** The ship's own date, in minutes from the start of the campaign. */
  minute: number;
  /** What is left of the trip that the GM planned, with its deadlines counted from now. */
  plan: TripPlan;
  /** The entry that waits for a die. It does not count yet. */
  pending: RolledEntry | null;
}

/** A line of one ship's log. */
export interface DatedEntry {
  entry: Entry;
  startMinute: number;
  endMinute: number;
  before: Standing;
  after: Standing;
}

export function shipOf(campaign: Campaign, shipId: string): CampaignShip {
  const ship = campaign.ships.find(({ id }) => id === shipId);
  if (!ship) throw new CampaignError("That ship is no longer in the campaign.");
  return ship;
}

/** The ships in whose logs an entry stands. */
export function shipsOf({ shipId, sides }: Pick<Order, "shipId" | "sides">): string[] {
  return sides?.flatMap((side) => side.shipId ?? []) ?? [shipId];
}

export function entriesOf(campaign: Campaign, ...shipIds: string[]): Entry[] {
  return campaign.log.filter((entry) => shipsOf(entry).some((id) => shipIds.includes(id)));
}

export function minutesOf(entry: Entry): number {
  if (entry.kind === "correction") return entry.minutes;
  return entry.result.pending ? 0 : entry.result.minutes;
}

export function logOf(campaign: Campaign, shipId: string): DatedEntry[] {
  const { minute, ...start } = shipOf(campaign, shipId).start;
  const log: DatedEntry[] = [];
  for (const entry of entriesOf(campaign, shipId)) {
    const { endMinute: startMinute = minute, after: before = start } = log.at(-1) ?? {};
    const endMinute = Math.max(0, startMinute + minutesOf(entry));
    log.push({ entry, startMinute, endMinute, before, after: afterEntry(before, entry, shipId) });
  }
  return log;
}

export function stateOf(campaign: Campaign, shipId: string): ShipStatus {
  const { start, plan } = shipOf(campaign, shipId);
  const log = logOf(campaign, shipId);
  const { after = start, endMinute: minute = start.minute } = log.at(-1) ?? {};
  const rolled = log.map(({ entry }) => entry).findLast((entry) => entry.kind !== "correction");
  return { ...after, minute, plan: planAt(plan, minute), pending: rolled?.result.pending ? rolled : null };
}

/** The campaign's date: that of the ship which is furthest on. */
export function dateOf(campaign: Campaign): number {
  return Math.max(0, ...campaign.ships.map(({ id }) => stateOf(campaign, id).minute));
}

/** Whether a correction of the fuel or the tank leaves what cannot be, and the nearest figure that can. */
export function tankFault({ entry, after }: DatedEntry): { text: string; fuel: number; fitting: number } | undefined {
  if (entry.kind !== "correction") return undefined;
  const { fuel, fuelCapacity } = after.ship;
  const isAboutFuel = [entry.fuel, entry.tank, entry.to.ship?.fuel, entry.to.ship?.fuelCapacity].some(Number.isFinite);
  if (!isAboutFuel || typeof fuel !== "number") return undefined;
  const tank = fuelCapacity ?? entry.tank ?? Infinity;
  if (fuel < 0) return { text: `The tank would be ${-fuel} short of empty.`, fuel, fitting: 0 };
  return fuel > tank ? { text: `A tank of ${tank} cannot hold ${fuel} fuel.`, fuel, fitting: tank } : undefined;
}
