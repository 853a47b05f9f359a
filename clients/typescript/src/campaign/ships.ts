// Starting a campaign, and keeping its list of ships.
import { newSeed } from "../seeds.js";
import type { AnyMap, Campaign, CampaignShip, Standing, TripPlan } from "./model.js";
import { dateOf, lastEntryId, shipOf } from "./state.js";
import { withoutNulls } from "./values.js";

export function newCampaign(ruleset: string, map: AnyMap): Campaign {
  return { ruleset, map, houseRules: {}, ships: [], log: [] };
}

/** The new ship comes last in `ships`, and its clock starts at the campaign's date. */
export function addShip(campaign: Campaign, given: Partial<Standing> & { name: string; id?: string }): Campaign {
  const { id = newSeed(), name, ship = {}, navigator = {}, location = null } = given;
  const start = { ship: withoutNulls(ship), navigator: withoutNulls(navigator), location, minute: dateOf(campaign) };
  return { ...campaign, ships: [...campaign.ships, { id, name, start, plan: {}, planFollows: null }] };
}

export function changeShip(campaign: Campaign, shipId: string, changes: Partial<CampaignShip>): Campaign {
  const changed = { ...shipOf(campaign, shipId), ...changes };
  return { ...campaign, ships: campaign.ships.map((ship) => (ship.id === shipId ? changed : ship)) };
}

export function renameShip(campaign: Campaign, shipId: string, name: string): Campaign {
  return changeShip(campaign, shipId, { name });
}

/** Its entries go with it. */
export function removeShip(campaign: Campaign, shipId: string): Campaign {
  const ships = campaign.ships.filter(({ id }) => id !== shipId);
  return { ...campaign, ships, log: campaign.log.filter((entry) => entry.shipId !== shipId) };
}

/** Replaces the whole plan. To change a part, spread `stateOf(...).plan` first. */
export function setPlan(campaign: Campaign, shipId: string, plan: TripPlan): Campaign {
  return changeShip(campaign, shipId, { plan: withoutNulls(plan), planFollows: lastEntryId(campaign, shipId) });
}
