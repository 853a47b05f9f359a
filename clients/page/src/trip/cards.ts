// Plans the trip whenever it changes. One request gives the winner of every objective.
import { computed } from "@preact/signals";
import { type AnyRequest, type Card, cardsOf, compareRequest, isBound, type Route } from "leygate-client";

import { campaign, mode, rules, scene, ship } from "../state/desk.js";
import { answerTo, send } from "../state/service.js";
import { chosenRoutes, shownPlan, tripExtras } from "./plan.js";
import { inTime } from "./RouteRows.js";

export async function planRoutes(request: AnyRequest, signal?: AbortSignal): Promise<Route[]> {
  return (await send<{ routes: Route[] }>("planRoute", request, signal)).routes;
}

/** The ship can be given orders. */
export const isAtLeisure = computed(
  () => Boolean(rules.value) && mode.value === "plan" && ship.value?.pending === null,
);

export const cards = answerTo(
  () => {
    const plan = shownPlan.value;
    if (!campaign.value || !ship.value || !isAtLeisure.value || !plan.origin || !isBound(plan)) return null;
    return compareRequest(campaign.value, ship.value.id, tripExtras.value);
  },
  async (request, signal) => cardsOf(await planRoutes(request, signal)),
  scene,
);

/** How many of the trip's deadlines it meets on average. */
function deadlinesMet(route: Route): number {
  const ofCalls = route.calls?.reduce((sum, { byDeadline }) => sum + (byDeadline ?? 0), 0) ?? 0;
  return route.feasible ? (inTime(route) ?? 0) + ofCalls : 0;
}

export const chosenCard = computed(() => {
  const all = cards.value.result;
  const chosen = all?.find(({ key }) => key === chosenRoutes.value[ship.value?.id ?? ""]);
  return chosen ?? all?.toSorted((a, b) => deadlinesMet(b.route) - deadlinesMet(a.route))[0];
});

/** The places of the plan's calls in the order that they are flown, or would be. */
export const flownOrder = computed((): number[] => {
  const given = (shownPlan.value.calls ?? []).map((_, index) => index);
  const legs = ship.value?.pending?.request.legs ?? chosenCard.value?.route.legs ?? [];
  const flown = legs.flatMap(({ call }) => (typeof call === "number" ? [call] : []));
  return shownPlan.value.callOrder === "best" && flown.length === given.length ? flown : given;
});

export function chooseCard({ key }: Card): void {
  chosenRoutes.value = { ...chosenRoutes.value, [ship.value?.id ?? ""]: key };
}

/** A request whose first route is the chosen card's. */
export const chosenRequest = computed((): AnyRequest | undefined => {
  const { question, isWaiting } = cards.value;
  const legs = chosenCard.value?.route.legs;
  return question && legs && !isWaiting ? { ...question, compare: undefined, maxRoutes: undefined, legs } : undefined;
});
