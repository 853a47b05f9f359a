// Requests made from a campaign, with the ship as its log has it.
import type { CallOptions, Leygate } from "../client.js";
import { count } from "../phrases.js";
import { newSeed } from "../seeds.js";
import { connectionLists, placeName } from "./maps.js";
import type {
  AnyLeg,
  AnyMap,
  AnyRequest,
  AnyShip,
  Campaign,
  Fields,
  MapConnection,
  MapSystem,
  Order,
  RolledEntry,
  RolledResult,
} from "./model.js";
import { publicMap } from "./secrets.js";
import { entriesOf, shipsOf, stateOf } from "./state.js";

type Extras = Partial<AnyRequest>;

function wordsFor(things: (MapConnection | MapSystem)[]): Set<string | undefined> {
  return new Set(things.flatMap(({ id, name }) => [id?.toLowerCase(), name?.toLowerCase()]));
}

/** A debt is an empty purse. A rutter for what is not on this map stays behind, or the answer would name that. */
function shipToSend(ship: AnyShip, map: AnyMap): AnyShip {
  const lines = wordsFor(connectionLists(map).flatMap(([, list]) => list));
  const stars = wordsFor(map.systems);
  const isOnTheMap = ({ line, between }: Fields) => {
    if (typeof line === "string") return lines.has(line.toLowerCase());
    return !Array.isArray(between) || between.every((end) => stars.has(String(end).toLowerCase()));
  };
  return { ...ship, credits: ship.credits && Math.max(0, ship.credits), rutters: ship.rutters?.filter(isOnTheMap) };
}

/** The map, the house rules, the ship and its navigator. Hidden things are sent only with `includeHidden`. */
export function crewRequest(campaign: Campaign, shipId: string, extras: Extras = {}): AnyRequest {
  const { ship, navigator } = stateOf(campaign, shipId);
  const map = extras.includeHidden ? campaign.map : publicMap(campaign.map);
  return {
    ruleset: campaign.ruleset,
    map,
    houseRules: campaign.houseRules,
    ship: shipToSend(ship, map),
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
  const follows = entriesOf(campaign, ...shipsOf({ shipId, sides: given.sides })).at(-1)?.id ?? null;
  return { ...given, id: newSeed(), shipId, request, follows };
}

function voyageTitle({ map }: Campaign, { origin, destination, calls }: AnyRequest): string {
  const parts = [`From ${placeName(map, origin)}`];
  if (destination || !calls?.length) parts.push(` to ${placeName(map, destination)}`);
  if (calls?.length) parts.push(`, with ${count(calls.length, "call")}`);
  return parts.join("");
}

/** To fly the plan. `extras` may hold an `objective`, a `routeIndex`, `askFor` and so on, or `legs` that lead there. */
export function voyageOrder(campaign: Campaign, shipId: string, extras: Extras = {}): Order {
  const trip = tripRequest(campaign, shipId, extras);
  return newOrder(campaign, shipId, {
    kind: "voyage",
    title: voyageTitle(campaign, trip),
    operation: "resolveCrossing",
    request: extras.legs ? crewRequest(campaign, shipId, { deadlineMinutes: trip.deadlineMinutes, ...extras }) : trip,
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
