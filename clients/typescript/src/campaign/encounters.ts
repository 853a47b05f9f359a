// Locks and chases: one entry in the logs of two ships, or of one ship and a stranger.
import { dateText } from "../phrases.js";
import { trackOf } from "./history.js";
import { isOnMap } from "./maps.js";
import { CampaignError } from "./model.js";
import type { AnyMap, AnyPlace, AnyRequest, AnyShip, Campaign, Entry, Fields, Order, Side } from "./model.js";
import { crewRequest, newOrder } from "./orders.js";
import { isHiddenPlace } from "./secrets.js";
import { shipOf, stateOf } from "./state.js";
import { same } from "./values.js";

/** A ship of the campaign, by its `shipId`, or else a stranger with a `name` and, if it is hunted, a `ship`. */
export interface Party {
  role: string;
  shipId?: string;
  name?: string;
  ship?: AnyShip;
  /** The side's own fields in the request, such as `skill` and `hull`. */
  crew?: Fields;
}

function checkCanMeet(campaign: Campaign, shipIds: string[], includeHidden: boolean): void {
  const ships = shipIds.map((id) => ({ id, name: shipOf(campaign, id).name, ...stateOf(campaign, id) }));
  for (const { name, ship, location, pending } of ships) {
    if (pending) throw new CampaignError(`${name} is still waiting for a roll.`);
    if (ship.inAether) throw new CampaignError(`${name} is in the Aether, out of reach of sensors and pursuers.`);
    if (!includeHidden && isHiddenPlace(campaign.map, location))
      throw new CampaignError(`${name} is at a hidden place.`);
    if (!location && ships.length > 1) throw new CampaignError(`${name} is not on the chart yet.`);
  }
  const [first, second] = ships;
  if (!first || !second) return;
  if (first.id === second.id) throw new CampaignError("A ship cannot meet itself.");
  if (first.location?.system !== second.location?.system || !same(first.location?.between, second.location?.between)) {
    throw new CampaignError(`${first.name} and ${second.name} are not at the same star. Move one first.`);
  }
  if (first.minute !== second.minute) {
    const dates = `${first.name} is at ${dateText(first.minute)}, and ${second.name} at ${dateText(second.minute)}`;
    throw new CampaignError(`${dates}. The one that is behind must wait first.`);
  }
}

function placeOn(map: AnyMap, location: AnyPlace | null): AnyPlace | undefined {
  return [location ?? {}, { system: location?.system }].find((place) => isOnMap(map, place));
}

/** `fields` are the operation's own, such as `evasion`. A stranger is where the ship is. */
export function encounterOrder(
  campaign: Campaign,
  shipId: string,
  { operation, title, parties }: { operation: string; title: string; parties: [hunter: Party, hunted: Party] },
  fields: Partial<AnyRequest> = {},
): Order {
  const { includeHidden } = fields;
  const shipIds = parties.flatMap((party) => party.shipId ?? []);
  checkCanMeet(campaign, shipIds, Boolean(includeHidden));
  const [hunter, hunted] = parties;
  const { ruleset, houseRules, map, ship } = crewRequest(campaign, hunted.shipId ?? shipId, { includeHidden });
  const request: AnyRequest = { ...fields, ruleset, houseRules, map, ship: hunted.shipId ? ship : hunted.ship };
  for (const party of parties) {
    const { location } = stateOf(campaign, party.shipId ?? shipId);
    request[party.role] = { ...party.crew, place: placeOn(map ?? campaign.map, location) };
  }
  const sideOf = ({ role, shipId: id, name }: Party): Side => {
    return { role, shipId: id, name: id ? shipOf(campaign, id).name : (name ?? "A stranger") };
  };
  const sides: Order["sides"] = [sideOf(hunter), sideOf(hunted)];
  const isTheirLock = (hold: Hold) => hold.kind === "lock" && isBetween(hold, sides);
  if (fields.evasion && !holdsOn(campaign, shipId).some(isTheirLock)) {
    throw new CampaignError(`${sides[0].name} has no lock on ${sides[1].name}, so there is none to break.`);
  }
  const named = `${title}: ${sides[0].name} against ${sides[1].name}`;
  return newOrder(campaign, shipId, { kind: "encounter", title: named, operation, request, sides });
}

/** What an encounter has left standing. */
export interface Hold {
  kind: "lock" | "chase" | "capture";
  hunter: Side;
  hunted: Side;
}

const HOLDS: Record<string, Hold["kind"] | undefined> = { caught: "capture", stillPursued: "chase" };

/** A lock lasts while both are at the star, and a chase or a capture until either flies anywhere. */
function ends({ kind }: Hold, entry: Entry): boolean {
  if (entry.kind === "correction") {
    const { from, to } = entry;
    return to.location !== undefined && (kind !== "lock" || to.location?.system !== from.location?.system);
  }
  if (entry.kind !== "voyage" || entry.result.pending || !entry.result.minutes) return false;
  return kind !== "lock" || trackOf(entry).length > 1 || !entry.result.location?.system;
}

function isSame(first: Side, second: Side): boolean {
  return (first.shipId ?? first.name) === (second.shipId ?? second.name);
}

function isBetween(hold: Hold, [hunter, hunted]: [Side, Side]): boolean {
  return isSame(hold.hunter, hunter) && isSame(hold.hunted, hunted);
}

/** The locks, chases and captures that a ship is part of now. */
export function holdsOn(campaign: Campaign, shipId: string): Hold[] {
  const involves = ({ hunter, hunted }: Hold, id: string) => [hunter.shipId, hunted.shipId].includes(id);
  let holds: Hold[] = [];
  for (const entry of campaign.log) {
    holds = holds.filter((hold) => !(involves(hold, entry.shipId) && ends(hold, entry)));
    if (entry.kind === "correction" || !entry.sides || entry.result.pending) continue;
    const [hunter, hunted] = entry.sides;
    const { outcome, winner, ship } = entry.result;
    const isLock = outcome === undefined;
    holds = holds.filter((hold) => {
      if (ship?.inAether) return !isSame(hold.hunted, hunted) && !isSame(hold.hunter, hunted);
      return !(isBetween(hold, [hunter, hunted]) && (hold.kind === "lock") === isLock);
    });
    const kind = isLock && winner === hunter.role ? "lock" : HOLDS[outcome ?? ""];
    if (kind) holds.push({ kind, hunter, hunted });
  }
  return holds.filter((hold) => involves(hold, shipId));
}
