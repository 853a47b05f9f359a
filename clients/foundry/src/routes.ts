// The routes that the GM chooses from, and the chart of one.
import { compareRequest, dearerMean, isBound, placeName, RefusalError, secretsOf, words } from "leygate-client";
import type { AnyRequest, Leygate, RequestOf, ResultOf, Route, VoidGateRoute } from "leygate-client";

import { figure, type Figure } from "./card.js";
import { storedDesk } from "./foundry/storage.js";
import { isSystemBound } from "./foundry/swnr.js";
import { duration, number, percent, say } from "./foundry/words.js";
import { Mistake } from "./mistake.js";
import { connect } from "./service.js";
import { catchUp, currentCrew, type Crew } from "./ships.js";

const OBJECTIVES = ["best", "fastest", "cheapest", "safest", "onTime"] as const;

export interface Offer {
  /** What was planned. The route holds for nothing else. */
  trip: AnyRequest;
  route: Route;
  view: { title: string; wins: string[]; summary: string; figures: Figure[]; notes: string[] };
}

export function tripOf({ campaign, shipId, desk }: Crew): AnyRequest {
  return compareRequest(campaign, shipId, { includeHidden: Boolean(desk.includeHidden) });
}

export async function findRoutes(): Promise<Offer[]> {
  await catchUp();
  const crew = currentCrew();
  const { map } = crew.campaign;
  const trip = tripOf(crew);
  checkTrip(trip, crew);
  const client = connect(storedDesk().address);
  const { routes } = await client.call<{ routes: Route[] }>("planRoute", trip);
  if (routes.some(({ legs }) => !legs.length)) throw new Mistake("mend.alreadyThere");
  const offers = routes.map(async (route): Promise<Offer> => {
    const fees = trip.ruleset === "voidGate" ? await gateFees(client, trip, route as unknown as VoidGateRoute) : [];
    const view = {
      title: route.systems.map((system) => placeName(map, { system })).join(" → "),
      wins: (route.wins ?? []).map(winText),
      summary: route.summary,
      figures: [...figures(route), ...callFigures(trip, route), ...fees],
      notes: notes(route),
    };
    return { trip, route, view };
  });
  return Promise.all(offers);
}

/** For what the service would refuse in its own terms, or cannot know. */
function checkTrip(trip: AnyRequest, { campaign, sheet }: Crew): void {
  const { origin, destination, calls, via } = trip;
  if (!origin || !isBound(trip)) throw new Mistake("mend.noPlaces");
  const goals = [destination, ...(calls ?? []).map(({ place }) => place)].filter((place) => !!place);
  if (!trip.includeHidden && secretsOf(campaign.map).areIn([origin, ...goals])) throw new Mistake("mend.hiddenPlace");
  const leaves = Boolean(via?.length) || goals.some(({ system }) => system !== origin.system);
  if (leaves && sheet && isSystemBound(sheet, trip.ruleset))
    throw new Mistake("mend.systemDrive", { ship: sheet.name });
}

function winText(objective: string): string {
  const known = OBJECTIVES.find((each) => each === objective);
  return known ? say(`wins.${known}`) : words(objective);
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
  const { fuel, costCredits, shortfall } = route;
  const shown = journeyFigures(route);
  if (fuel !== undefined) shown.push(figure("fuel", number(fuel)));
  shown.push(figure("credits", number(costCredits)));
  const mean = dearerMean(route);
  if (mean) shown.push(figure("meanCredits", number(mean)));
  if (shortfall?.fuel) shown.push(figure("fuelShort", number(shortfall.fuel)));
  if (shortfall?.credits) shown.push(figure("creditsShort", number(shortfall.credits)));
  return shown;
}

function journeyFigures({ odds, journey }: Route): Figure[] {
  if (!journey) return [];
  const { arrives, crippled, stranded, minutes, attempts, undamaged, byDeadline } = journey;
  const shown = [figure("arrives", percent(arrives))];
  if (crippled) shown.push(figure("crippled", percent(crippled)));
  if (stranded) shown.push(figure("stranded", percent(stranded)));
  if (byDeadline !== null) shown.push(figure("byDeadline", percent(byDeadline)));
  return [
    ...shown,
    figure("journeyMedian", duration(minutes.median)),
    figure("journeyMean", duration(minutes.mean)),
    figure("journeyP90", duration(minutes.p90)),
    figure("firstTry", percent(odds.arrival.value)),
    figure("attempts", number(attempts, { maximumFractionDigits: 2 })),
    figure("undamaged", percent(undamaged)),
  ];
}

/** In the order flown. */
function callFigures(trip: AnyRequest, route: Route): Figure[] {
  return (route.calls ?? []).map(({ index, minutes, arrives, byDeadline }) => {
    const place = placeName(trip.map ?? { systems: [] }, trip.calls?.[index]?.place);
    const parts = [say("figure.callOdds", { time: duration(minutes.median), chance: percent(arrives) })];
    if (byDeadline !== null) parts.push(say("figure.callInTime", { chance: percent(byDeadline) }));
    return { label: say("figure.call", { place }), value: parts.join(", ") };
  });
}

function notes(route: Route): string[] {
  const texts = route.notices.map(({ text }) => text);
  if (route.trimAdvice) texts.push(route.trimAdvice.text);
  if (route.rutterAdvice) texts.push(...route.rutterAdvice.map(({ text }) => text));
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
