// A ship's state, its plan and the date all follow from the log.
import {
  type Campaign,
  CampaignError,
  type CampaignShip,
  type Correction,
  type Entry,
  type RolledEntry,
  type Standing,
  type TripPlan,
} from "./model.js";
import { patchFields, patchShip } from "./patches.js";
import { same, withoutNulls } from "./values.js";

export interface ShipStatus extends Standing {
  /** The ship's own date, in minutes from the start of the campaign. */
  minute: number;
  /** What is left of the trip that the GM planned. */
  plan: TripPlan;
  /** The entry that waits for a die. It does not count yet. */
  pending: RolledEntry | null;
}

export interface DatedEntry {
  entry: Entry;
  startMinute: number;
}

export function shipOf(campaign: Campaign, shipId: string): CampaignShip {
  const ship = campaign.ships.find(({ id }) => id === shipId);
  if (!ship) throw new CampaignError("That ship is no longer in the campaign.");
  return ship;
}

export function entriesOf(campaign: Campaign, shipId: string): Entry[] {
  return campaign.log.filter((entry) => entry.shipId === shipId);
}

export function lastEntryId(campaign: Campaign, shipId: string): string | null {
  return entriesOf(campaign, shipId).at(-1)?.id ?? null;
}

export function minutesOf(entry: Entry): number {
  if (entry.kind === "correction") return entry.minutes;
  return entry.result.pending ? 0 : entry.result.minutes;
}

export function logOf(campaign: Campaign, shipId: string): DatedEntry[] {
  let minute = shipOf(campaign, shipId).start.minute;
  const dated: DatedEntry[] = [];
  for (const entry of entriesOf(campaign, shipId)) {
    dated.push({ entry, startMinute: minute });
    minute = Math.max(0, minute + minutesOf(entry));
  }
  return dated;
}

function afterCorrection(now: Standing, { from, to }: Correction): Standing {
  return {
    ship: patchShip(now.ship, from.ship ?? {}, to.ship ?? {}),
    navigator: patchFields(now.navigator, from.navigator ?? {}, to.navigator ?? {}),
    location: to.location === undefined ? now.location : to.location,
  };
}

function afterRolling(now: Standing, { kind, request, result }: RolledEntry): Standing {
  // A lock or a chase returns the hunted ship, which is ours only if we sent it.
  const ship = request.ship && result.ship ? withoutNulls(result.ship) : now.ship;
  // Only a voyage can leave the ship at a place that nobody knows.
  const location = withoutNulls(result.location ?? (kind === "voyage" ? null : now.location));
  return { ship, navigator: now.navigator, location };
}

/** Whether the voyage ended its journey. */
export function reachedDestination({ result, destination }: RolledEntry): boolean {
  return result.status === "arrived" && (!destination || destination.system === result.location?.system);
}

function planAfter(plan: TripPlan, entry: Entry): TripPlan {
  const rest = { ...plan };
  if (typeof plan.deadlineMinutes === "number") {
    rest.deadlineMinutes = Math.max(0, plan.deadlineMinutes - minutesOf(entry));
  }
  if (entry.kind !== "voyage" || entry.result.pending) return rest;
  Object.assign(rest, { origin: null, rushed: null });
  if (!entry.destination || !same(entry.destination, plan.destination)) return rest;
  if (reachedDestination(entry)) return { ...rest, destination: null, via: null, deadlineMinutes: null };
  const { next, timeline } = entry.result;
  if (next) return { ...rest, via: next.via, deadlineMinutes: next.deadlineMinutes };
  // Legs written by hand have no `next`, since the service was not told of the plan.
  for (const step of timeline) {
    if (rest.via?.length && step.location?.system === rest.via[0]) rest.via = rest.via.slice(1);
  }
  return rest;
}

export function stateOf(campaign: Campaign, shipId: string): ShipStatus {
  const ship = shipOf(campaign, shipId);
  let standing: Standing = ship.start;
  let { plan } = ship;
  let { minute } = ship.start;
  let pending: RolledEntry | null = null;
  let planIsSet = ship.planFollows === null;
  for (const { entry, startMinute } of logOf(campaign, shipId)) {
    minute = Math.max(0, startMinute + minutesOf(entry));
    if (entry.kind === "correction") standing = afterCorrection(standing, entry);
    else if (entry.result.pending) pending = entry;
    else standing = afterRolling(standing, entry);
    if (planIsSet) plan = planAfter(plan, entry);
    if (entry.id === ship.planFollows) planIsSet = true;
  }
  return { ...standing, minute, plan: withoutNulls(plan), pending };
}

/** The campaign's date: that of the ship which is furthest on. */
export function dateOf(campaign: Campaign): number {
  return Math.max(0, ...campaign.ships.map(({ id }) => stateOf(campaign, id).minute));
}
