// Plans the trip whenever it changes: once for each objective, so that every winner has a card.
import { computed } from "@preact/signals";
import {
  type AnyLeg,
  type AnyRequest,
  type ArrivalBy,
  type Journey,
  type Notice,
  type Odds,
  type PlannedCheck,
  RefusalError,
  same,
  type Times,
  tripRequest,
  withoutNulls,
} from "leygate-client";

import { campaign, mode, rules, scene, ship } from "../state/desk.js";
import { answerTo, send } from "../state/service.js";
import { chosenRoutes, shownPlan, tripExtras } from "./plan.js";

/** What the routes of all rulesets share, and what the page shows of the rest. */
export interface Route {
  summary: string;
  systems: string[];
  legs: AnyLeg[];
  legFigures: { costCredits: number; minutes: number }[];
  feasible: boolean;

  costCredits: number;
  fuel?: number;
  minutes: Times;
  odds: Odds;
  arrivalBy: ArrivalBy[];
  checks: PlannedCheck[];
  notices: Notice[];
  journey: Journey | null;
  trimAdvice?: { text: string } | null;
  rutterAdvice?: { text: string; bought: boolean }[] | null;
}

export interface Card {
  route: Route;
  /** The objectives that it wins, for people. */
  wins: string[];
  /** The way it takes. It outlasts a change of the ship, unlike the route's figures. */
  key: string;
  /** The request and the place in its answer that gave this route. */
  objective: string;
  routeIndex: number;
}

const OBJECTIVES = { best: "Soonest", cheapest: "Cheapest", safest: "Safest", onTime: "On time" };
/** Runners-up fill the row to this many cards. */
const FEWEST_CARDS = 3;

export async function planRoutes(request: AnyRequest, signal?: AbortSignal): Promise<Route[]> {
  return (await send<{ routes: Route[] }>("planRoute", request, signal)).routes;
}

function keyOf({ systems, legs }: Route): string {
  const jumps = legs.filter(({ origin, destination }) => origin?.system !== destination?.system);
  return JSON.stringify([systems, jumps.map(({ line, time, unit, trim }) => [line, time, unit, trim])]);
}

/** A journey is more work than one attempt, so on a very large map only that may be within the limits. */
async function planJourneys(request: AnyRequest, signal: AbortSignal): Promise<Route[]> {
  try {
    return await planRoutes({ ...request, carryOn: true }, signal);
  } catch (error) {
    if (error instanceof RefusalError && error.code === "limitExceeded") return planRoutes(request, signal);
    throw error;
  }
}

/** A route that trims to be on time may well be sooner than the best one that does not. */
function withSoonestMoved(cards: Card[]): Card[] {
  const [best] = cards;
  const onTime = cards.find(({ wins }) => wins.includes(OBJECTIVES.onTime));
  const mean = (card: Card) => card.route.journey?.minutes.mean ?? Infinity;
  if (!best || !onTime || mean(onTime) >= mean(best)) return cards;
  return cards.map((card) => {
    const wins = card.wins.filter((label) => label !== OBJECTIVES.best);
    return { ...card, wins: card === onTime ? [OBJECTIVES.best, ...wins] : wins };
  });
}

async function makeCards(request: AnyRequest, signal: AbortSignal): Promise<Card[]> {
  const cards: Card[] = [];
  let ranked: Route[] = [];
  // One at a time, so that a plan which is overtaken leaves little work with the service.
  for (const [objective, label] of Object.entries(OBJECTIVES)) {
    if (objective === "onTime" && !("deadlineMinutes" in request)) continue;
    const maxRoutes = objective === "best" ? FEWEST_CARDS : 1;
    const isKnown = (route?: Route) => cards.some((card) => same(card.route.legs, route?.legs));
    // These two rank the same with or without the journey, which is dear, and is often on a card already.
    const plain = ["cheapest", "safest"].includes(objective) ? await planRoutes({ ...request, objective }, signal) : [];
    const routes = isKnown(plain[0]) ? plain : await planJourneys({ ...request, objective, maxRoutes }, signal);
    if (objective === "best") ranked = routes;
    const [route] = routes;
    // A route that cannot be in time wins nothing.
    if (!route || (objective === "onTime" && !(route.journey?.byDeadline ?? route.odds.byDeadline?.value))) continue;
    const known = cards.find((card) => same(card.route.legs, route.legs));
    if (known) known.wins.push(label);
    else cards.push({ route, wins: [label], key: keyOf(route), objective, routeIndex: 0 });
  }
  for (const [routeIndex, route] of ranked.entries()) {
    const isNew = !cards.some((card) => card.key === keyOf(route));
    if (isNew && route.feasible && cards.length < FEWEST_CARDS)
      cards.push({ route, wins: [], key: keyOf(route), objective: "best", routeIndex });
  }
  // Two winners may take the same way, and differ in what they buy.
  return withSoonestMoved(cards).map((card, at) => {
    return cards.slice(0, at).some(({ key }) => key === card.key) ? { ...card, key: card.key + card.objective } : card;
  });
}

/** The ship can be given orders. */
export const isAtLeisure = computed(
  () => Boolean(rules.value) && mode.value === "plan" && ship.value?.pending === null,
);

export const cards = answerTo(
  () => {
    const { origin, destination } = shownPlan.value;
    if (!campaign.value || !ship.value || !isAtLeisure.value || !origin || !destination) return null;
    return withoutNulls(tripRequest(campaign.value, ship.value.id, tripExtras.value));
  },
  makeCards,
  scene,
);

export const chosenCard = computed(() => {
  const all = cards.value.result;
  return all?.find(({ key }) => key === chosenRoutes.value[ship.value?.id ?? ""]) ?? all?.[0];
});

export function chooseCard({ key }: Card): void {
  chosenRoutes.value = { ...chosenRoutes.value, [ship.value?.id ?? ""]: key };
}
