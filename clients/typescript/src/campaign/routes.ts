// The routes that a GM chooses from: one request compares them, and the chosen one is rolled by its legs.
import type { ArrivalBy, Journey, Notice, Odds, PlannedCheck, Times } from "../openapi.js";
import { repairsDue } from "./books.js";
import type { AnyLeg, AnyRequest, AnyShip, Campaign, Order, TripPlan } from "./model.js";
import { tripRequest, voyageOrder } from "./orders.js";
import { withoutNulls } from "./values.js";

/** What the routes of all rulesets share, and what some of them add. */
export interface Route {
  summary: string;
  systems: string[];
  legs: AnyLeg[];
  legFigures: { costCredits: number; minutes: number; waitMinutes: number }[];
  feasible: boolean;
  shortfall?: { fuel?: number; credits?: number } | null;
  costCredits: number;
  fuel?: number;
  minutes: Times;
  odds: Odds;
  arrivalBy: ArrivalBy[];
  checks: PlannedCheck[];
  notices: Notice[];
  journey: Journey | null;
  /** The objectives that it wins. */
  wins?: string[];
  /** In the order flown. `index` is the call's place in the request. */
  calls?: {
    index: number;
    minutes: { median: number; mean: number; p90: number };
    arrives: number;
    byDeadline: number | null;
  }[];
  trimAdvice?: { text: string } | null;
  rutterAdvice?: { text: string; bought: boolean }[] | null;
}

export interface Card {
  route: Route;
  /** The way that it takes. It outlasts a change of the ship, unlike the route's figures. */
  key: string;
}

/** Legs for `legsOrder`. */
export interface Errand {
  kind: Order["kind"];
  title: string;
  legs: AnyLeg[];
}

/** Runners-up fill the row to this many. */
const FEWEST_CARDS = 3;

/** Whether a plan leads anywhere. A trading run needs no destination. */
export function isBound({ destination, calls }: TripPlan): boolean {
  return Boolean(destination ?? calls?.length);
}

/** A body for `planRoute` that gives the winner of every objective, with the figures of its whole journey. */
export function compareRequest(campaign: Campaign, shipId: string, extras: Partial<AnyRequest> = {}): AnyRequest {
  const comparing = { objective: null, compare: true, carryOn: true, maxRoutes: FEWEST_CARDS };
  return withoutNulls(tripRequest(campaign, shipId, { ...extras, ...comparing }));
}

export function cardsOf(routes: Route[]): Card[] {
  const cards: Card[] = [];
  for (const route of routes) {
    const jumps = route.legs.filter(({ origin, destination }) => origin?.system !== destination?.system);
    let key = JSON.stringify([route.systems, jumps.map(({ line, time, unit, trim }) => [line, time, unit, trim])]);
    // Two winners may take the same way, and differ in what they buy.
    while (cards.some((card) => card.key === key)) key += "+";
    cards.push({ route, key });
  }
  return cards;
}

/** What the whole journey costs on average, if that is over a tenth more than the route's own cost. */
export function dearerMean({ costCredits, journey }: Route): number | undefined {
  const mean = Math.round(journey?.meanCostCredits ?? 0);
  return mean > 1.1 * costCredits ? mean : undefined;
}

/** To fly exactly this route. The rest of the plan goes with its legs, so that the service can go on after a mishap. */
export function routeOrder(campaign: Campaign, shipId: string, route: Route, extras: Partial<AnyRequest> = {}): Order {
  const order = voyageOrder(campaign, shipId, { objective: null, carryOn: null, ...extras });
  return { ...order, request: { ...order.request, legs: route.legs } };
}

/** What would help a ship that cannot fly a route, if an errand can. */
export function cureFor({ feasible, notices, shortfall }: Route, ship: AnyShip): Errand | undefined {
  if (feasible) return undefined;
  if (notices.some(({ code }) => code === "shipCrippled") && repairsDue(ship)) {
    return { kind: "repair", title: "Repair all", legs: [{ kind: "repair" }] };
  }
  if (!shortfall?.fuel || shortfall.credits || typeof ship.fuel !== "number") return undefined;
  const units = Math.min(Math.ceil(shortfall.fuel), (ship.fuelCapacity ?? Infinity) - ship.fuel);
  return units > 0 ? { kind: "purchase", title: "Buy fuel", legs: [{ kind: "refuel", units }] } : undefined;
}
