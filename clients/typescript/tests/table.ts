// Small campaigns, and rolling in them with the real service.
import {
  addShip,
  type AnyMap,
  type AnyShip,
  type Campaign,
  carryOut,
  legsOrder,
  Leygate,
  newCampaign,
} from "leygate-client";
import { type Order, record, type RolledEntry, setPlan, voyageOrder } from "leygate-client";
import { inject } from "vitest";

import { aetherMap, voidGateMap } from "../../testing/maps.js";

export const client = new Leygate(inject("service"));

export function bound(ruleset: string, map: AnyMap, ship: AnyShip, from: string, to: string): Campaign {
  const campaign = addShip(newCampaign(ruleset, map), { id: "s", name: "Wren", ship, location: { system: from } });
  return setPlan(campaign, "s", { destination: { system: to } });
}

/** The gate takes 21 days and costs 10,000. */
export const atTheGate = (credits = 50_000) =>
  bound("voidGate", voidGateMap, { credits, driveRating: 2 }, "tally", "sum");
export const onTheLine = (map: AnyMap = aetherMap) =>
  bound("aether", map, { credits: 1000, systems: [{ name: "Lab" }] }, "ash", "coal");

export async function fly(
  campaign: Campaign,
  order: Order | RolledEntry = voyageOrder(campaign, "s"),
): Promise<Campaign> {
  return record(campaign, order, await carryOut(client, order));
}

export function latest(campaign: Campaign): RolledEntry {
  return campaign.log.findLast((entry) => entry.kind !== "correction") as RolledEntry;
}

export function wait(campaign: Campaign, minutes: number): Promise<Campaign> {
  return fly(campaign, legsOrder(campaign, "s", { kind: "wait", title: "Wait", legs: [{ kind: "wait", minutes }] }));
}
