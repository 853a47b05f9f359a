// The routes that the GM chooses from, and the chart of one.
import { placeName, RefusalError, same, secretsOf, tripRequest } from "leygate-client";
import type { AnyRequest, Leygate, RequestOf, ResultOf, VoidGateRoute } from "leygate-client";

import { figure, type Figure } from "./card.js";
import { storedDesk } from "./foundry/storage.js";
import { duration, number, percent, say } from "./foundry/words.js";
import { Mistake } from "./mistake.js";
import { connect } from "./service.js";
import { catchUp, currentCrew, type Crew } from "./ships.js";

type Route = ResultOf<"planRoute">["routes"][number];

const ROUTES_SHOWN = 3;
/** The service's limit. */
const MOST_ROUTES = 10;

export interface Offer {
  /** What was planned. The route holds for nothing else. */
  trip: AnyRequest;
  index: number;
  route: Route;
  view: { title: string; summary: string; figures: Figure[]; notes: string[] };
}

/** The GM's choices that are no part of the campaign. */
function tripOptions({ desk }: Crew): Partial<AnyRequest> {
  return { objective: desk.objective, includeHidden: Boolean(desk.includeHidden), maxRoutes: ROUTES_SHOWN };
}

export function tripOf(crew: Crew): AnyRequest {
  return tripRequest(crew.campaign, crew.shipId, tripOptions(crew));
}

export async function findRoutes(): Promise<Offer[]> {
  await catchUp();
  const crew = currentCrew();
  const { map } = crew.campaign;
  const trip = tripOf(crew);
  if (!trip.origin || !trip.destination) throw new Mistake("mend.noPlaces");
  if (!trip.includeHidden && secretsOf(map).areIn([trip.origin, trip.destination]))
    throw new Mistake("mend.hiddenPlace");
  if (trip.objective === "onTime" && trip.deadlineMinutes === undefined) throw new Mistake("mend.noDeadline");
  const client = connect(storedDesk().address);
  const routes = await planJourneys(trip);
  if (routes.some(({ legs }) => !legs.length)) throw new Mistake("mend.alreadyThere");
  const offers = routes.map(async (route, index): Promise<Offer> => {
    const fees = trip.ruleset === "voidGate" ? await gateFees(client, trip, route as VoidGateRoute) : [];
    const view = {
      title: route.systems.map((system) => placeName(map, { system })).join(" → "),
      summary: route.summary,
      figures: [...figures(route), ...fees],
      notes: notes(route),
    };
    return { trip, index, route, view };
  });
  return Promise.all(offers);
}

/** A journey is more work than one attempt, so on a very large map only the attempt may be within the limits. */
async function planJourneys(trip: AnyRequest): Promise<Route[]> {
  try {
    return await plan({ ...trip, carryOn: true });
  } catch (error) {
    if (error instanceof RefusalError && error.code === "limitExceeded") return plan(trip);
    throw error;
  }
}

async function plan(trip: AnyRequest): Promise<Route[]> {
  return (await connect(storedDesk().address).call<ResultOf<"planRoute">>("planRoute", trip)).routes;
}

/** What makes the service fly this very route. Only for a route that it planned does it say how to go on. */
export async function pointingAt({ trip, route, index }: Offer, crew: Crew): Promise<Partial<AnyRequest>> {
  const options = tripOptions(crew);
  if (crew.desk.carryOn && route.journey) return { ...options, routeIndex: index, carryOn: true };
  // Single attempts may rank otherwise than whole journeys.
  for (const maxRoutes of [ROUTES_SHOWN, MOST_ROUTES]) {
    const routeIndex = (await plan({ ...trip, maxRoutes })).findIndex(({ legs }) => same(legs, route.legs));
    if (routeIndex >= 0) return { ...options, maxRoutes, routeIndex };
  }
  return { includeHidden: options.includeHidden, legs: route.legs };
}

/** An address for an `img`, in which an SVG can run no script. Undefined if the service will not draw this map. */
export async function drawChart({ trip, route }: Offer): Promise<string | undefined> {
  const { ruleset, map, includeHidden } = trip;
  const request = { ruleset, map, includeHidden, shipAt: trip.origin, route: route.systems, legs: route.legs };
  try {
    const { svg } = await connect(storedDesk().address).call<ResultOf<"drawMap">>("drawMap", request);
    return `data:image/svg+xml,${encodeURIComponent(svg)}`;
  } catch (error) {
    if (error instanceof RefusalError) return undefined;
    throw error;
  }
}

function figures(route: Route): Figure[] {
  const { shortfall } = route;
  const shown = route.journey ? journeyFigures(route, route.journey) : attemptFigures(route);
  if ("fuel" in route) shown.push(figure("fuel", number(route.fuel)));
  shown.push(figure("credits", number(route.costCredits)));
  if (shortfall?.fuel) shown.push(figure("fuelShort", number(shortfall.fuel)));
  if (shortfall?.credits) shown.push(figure("creditsShort", number(shortfall.credits)));
  return shown;
}

function journeyFigures({ odds }: Route, journey: NonNullable<Route["journey"]>): Figure[] {
  const { minutes, attempts, undamaged, wrecked, stranded, byDeadline } = journey;
  const shown = [
    figure("journeyMedian", duration(minutes.median)),
    figure("journeyMean", duration(minutes.mean)),
    figure("journeyP90", duration(minutes.p90)),
    figure("firstTry", percent(odds.arrival.value)),
    figure("attempts", number(attempts, { maximumFractionDigits: 2 })),
    figure("undamaged", percent(undamaged)),
  ];
  if (wrecked) shown.push(figure("wrecked", percent(wrecked)));
  if (stranded) shown.push(figure("stranded", percent(stranded)));
  if (byDeadline !== null) shown.push(figure("byDeadline", percent(byDeadline)));
  return shown;
}

function attemptFigures({ odds, minutes }: Route): Figure[] {
  const shown = [
    figure("arrival", percent(odds.arrival.value)),
    figure("safeArrival", percent(odds.safeArrival.value)),
  ];
  if (odds.byDeadline) shown.push(figure("byDeadline", percent(odds.byDeadline.value)));
  return [...shown, figure("median", duration(minutes.median))];
}

function notes(route: Route): string[] {
  const texts = route.notices.map(({ text }) => text);
  if ("trimAdvice" in route && route.trimAdvice) texts.push(route.trimAdvice.text);
  if ("rutterAdvice" in route) texts.push(...route.rutterAdvice.map(({ text }) => text));
  return texts.filter((text) => !route.summary.includes(text));
}

async function gateFees(client: Leygate, trip: AnyRequest, route: VoidGateRoute): Promise<Figure[]> {
  const { ruleset, ship, houseRules } = trip as RequestOf<"planRoute", "voidGate">;
  const map = trip.map ?? { systems: [] };
  const fees = route.legs.map(async ({ kind, origin, destination, time, unit, interDistrict }): Promise<Figure[]> => {
    if (kind !== "gate" || !time || !unit) return [];
    const quote = await client.quoteGateJump({ ruleset, ship, houseRules, gate: { time, unit, interDistrict } });
    const label = say("figure.gateFee", {
      origin: placeName(map, { system: origin?.system }),
      destination: placeName(map, { system: destination?.system }),
    });
    const factors = quote.factors.map((factor) => `${number(factor.value)} (${factor.label})`).join(" × ");
    return [{ label, value: say("figure.fee", { credits: number(quote.costCredits), factors }) }];
  });
  return (await Promise.all(fees)).flat();
}
