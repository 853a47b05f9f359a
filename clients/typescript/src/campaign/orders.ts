// Requests made from a campaign, with the ship as its log has it.
import type { CallOptions, Leygate } from "../client.js";
import { newSeed } from "../seeds.js";
import { placeName } from "./maps.js";
import type { AnyLeg, AnyRequest, Campaign, Order, RolledEntry, RolledResult } from "./model.js";
import { publicMap } from "./secrets.js";
import { lastEntryId, stateOf } from "./state.js";

type Extras = Partial<AnyRequest>;

/** The map, the house rules, the ship and its navigator. Hidden things are sent only with `includeHidden`. */
export function crewRequest(campaign: Campaign, shipId: string, extras: Extras = {}): AnyRequest {
  const { ship, navigator } = stateOf(campaign, shipId);
  return {
    ruleset: campaign.ruleset,
    map: extras.includeHidden ? campaign.map : publicMap(campaign.map),
    houseRules: campaign.houseRules,
    ship,
    navigator: Object.keys(navigator).length ? navigator : undefined,
    ...extras,
  };
}

/** What is left of the ship's plan, from where it is: a body for `planRoute`. */
export function tripRequest(campaign: Campaign, shipId: string, extras: Extras = {}): AnyRequest {
  const { location, plan } = stateOf(campaign, shipId);
  return crewRequest(campaign, shipId, { origin: location, ...plan, ...extras });
}

/** An order with a seed of its own. */
export function newOrder(campaign: Campaign, shipId: string, given: Omit<Order, "id" | "shipId" | "follows">): Order {
  const request = { ...given.request, seed: given.request.seed ?? newSeed() };
  return { ...given, id: newSeed(), shipId, request, follows: lastEntryId(campaign, shipId) };
}

/** To fly the plan. `extras` may hold an `objective`, a `routeIndex`, `askFor` and so on, or `legs` that lead there. */
export function voyageOrder(campaign: Campaign, shipId: string, extras: Extras = {}): Order {
  const trip = tripRequest(campaign, shipId, extras);
  const { origin, destination, deadlineMinutes } = trip;
  return newOrder(campaign, shipId, {
    kind: "voyage",
    title: `From ${placeName(campaign.map, origin)} to ${placeName(campaign.map, destination)}`,
    operation: "resolveCrossing",
    request: extras.legs ? crewRequest(campaign, shipId, { deadlineMinutes, ...extras }) : trip,
    destination: stateOf(campaign, shipId).plan.destination,
  });
}

/** To fly legs of the GM's own from where the ship is, such as a `refuel`, a `repair` or a `wait`. */
export function legsOrder(
  campaign: Campaign,
  shipId: string,
  { kind, title, legs }: { kind: Order["kind"]; title: string; legs: AnyLeg[] },
  extras: Extras = {},
): Order {
  const { location } = stateOf(campaign, shipId);
  const placed = legs.map((leg, at) => (at === 0 ? { ...leg, origin: leg.origin ?? location } : leg));
  const request = crewRequest(campaign, shipId, { ...extras, legs: placed });
  return newOrder(campaign, shipId, { kind, title, operation: "resolveCrossing", request });
}

/** Sends an order, or an entry again. Pass the result to `record`. */
export function carryOut(client: Leygate, order: Order | RolledEntry, options?: CallOptions): Promise<RolledResult> {
  return client.call(order.operation, order.request, options);
}
