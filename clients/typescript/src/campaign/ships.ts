// Starting a campaign, and keeping its list of ships.
import { newSeed } from "../seeds.js";
import type { AnyMap, Campaign, CampaignShip, Entry, Side, Standing, TripPlan } from "./model.js";
import { datedPlan } from "./plans.js";
import { dateOf, shipOf, shipsOf, stateOf } from "./state.js";
import { withoutNulls } from "./values.js";

export function newCampaign(ruleset: string, map: AnyMap): Campaign {
  return { ruleset, map, houseRules: {}, ships: [], log: [] };
}

/** The new ship comes last in `ships`, and its clock starts at the campaign's date. A campaign's first is the players'. */
export function addShip(campaign: Campaign, given: Partial<Standing> & { name: string; id?: string }): Campaign {
  const { id = newSeed(), name, ship = {}, navigator = {}, location = null } = given;
  const start = { ship: withoutNulls(ship), navigator: withoutNulls(navigator), location, minute: dateOf(campaign) };
  const playersShipId = campaign.ships.length ? campaign.playersShipId : id;
  return { ...campaign, playersShipId, ships: [...campaign.ships, { id, name, start, plan: {} }] };
}

export function changeShip(campaign: Campaign, shipId: string, changes: Partial<CampaignShip>): Campaign {
  const changed = { ...shipOf(campaign, shipId), ...changes };
  return { ...campaign, ships: campaign.ships.map((ship) => (ship.id === shipId ? changed : ship)) };
}

/** Where a ship that has not moved yet begins. It is no entry of the log. */
export function setStart(campaign: Campaign, shipId: string, location: Standing["location"]): Campaign {
  return changeShip(campaign, shipId, { start: { ...shipOf(campaign, shipId).start, location } });
}

export function renameShip(campaign: Campaign, shipId: string, name: string): Campaign {
  return changeShip(campaign, shipId, { name });
}

/** Its entries go with it. In an encounter with another ship it becomes a stranger. */
export function removeShip(campaign: Campaign, shipId: string): Campaign {
  const log: Entry[] = [];
  for (const entry of campaign.log) {
    const [other] = shipsOf(entry).filter((id) => id !== shipId);
    if (!other) continue;
    if (entry.kind === "correction" || !entry.sides) {
      log.push(entry);
      continue;
    }
    const left = (side: Side) => (side.shipId === shipId ? { role: side.role, name: side.name } : side);
    log.push({ ...entry, shipId: other, sides: [left(entry.sides[0]), left(entry.sides[1])] });
  }
  const playersShipId = campaign.playersShipId === shipId ? undefined : campaign.playersShipId;
  return { ...campaign, ships: campaign.ships.filter(({ id }) => id !== shipId), playersShipId, log };
}

/** Replaces the whole plan, with deadlines counted from now. To change a part, spread `stateOf(...).plan` first. */
export function setPlan(campaign: Campaign, shipId: string, plan: TripPlan): Campaign {
  return changeShip(campaign, shipId, { plan: datedPlan(plan, stateOf(campaign, shipId).minute) });
}
