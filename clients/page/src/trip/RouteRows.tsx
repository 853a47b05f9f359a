// The table of a card. The cards of one trip have the same rows, so that they read across.
import { type Chance, dearerMean, type Route } from "leygate-client";
import type { ComponentChildren } from "preact";

import { Figures, type Row } from "../parts/Figures.js";
import { percent, thousands } from "../parts/wording.js";

export function Exactly({ chance }: { chance: Chance }) {
  return <span title={`Exactly ${chance.fraction}`}>{percent(chance.value)}</span>;
}

interface Measure {
  label: string;
  figure: (route: Route) => ComponentChildren;
  /** The row is left out unless this holds for one of the routes. */
  tells: (route: Route) => boolean;
}

/** With a deadline of the whole trip. */
export function inTime({ odds, journey }: Route): number | undefined {
  return (journey ? journey.byDeadline : odds.byDeadline?.value) ?? undefined;
}

function arrives({ odds, journey }: Route): number {
  return journey?.arrives ?? odds.arrival.value;
}

function undamaged({ odds, journey }: Route): number {
  return journey?.undamaged ?? odds.safeArrival.value;
}

function rutters({ rutterAdvice }: Route): number {
  return rutterAdvice?.filter(({ bought }) => bought).length ?? 0;
}

/** `usual` is the chance that is not worth a row. A route that cannot be flown has no chances. */
function chance(label: string, of: (route: Route) => number | undefined, usual?: number): Measure {
  return {
    label,
    figure: (route) => (route.feasible ? percent(of(route) ?? 0) : "–"),
    tells: (route) => route.feasible && (of(route) ?? usual) !== usual,
  };
}

const MEASURES: Measure[] = [
  {
    label: "Arrives",
    figure: (route) => (route.feasible ? percent(arrives(route)) : <span class="bad">no</span>),
    tells: (route) => !route.feasible || arrives(route) < 1,
  },
  {
    label: "At first try",
    figure: ({ feasible, odds }) => (feasible ? <Exactly chance={odds.arrival} /> : "–"),
    tells: ({ feasible, journey, odds }) => feasible && journey !== null && odds.arrival.value < 1,
  },
  chance("Undamaged", undamaged, 1),
  chance("In time", inTime),
  chance("Crippled", ({ journey }) => journey?.crippled, 0),
  chance("Stranded", ({ journey }) => journey?.stranded, 0),
  { label: "Credits", figure: ({ costCredits }) => thousands(costCredits), tells: () => true },
  {
    label: "Average cost",
    figure: ({ feasible, journey, costCredits }) =>
      feasible ? thousands(Math.round(journey?.meanCostCredits ?? costCredits)) : "–",
    tells: (route) => route.feasible && dearerMean(route) !== undefined,
  },
  { label: "Fuel", figure: ({ fuel = 0 }) => fuel, tells: ({ fuel }) => Boolean(fuel) },
  { label: "Rutters bought", figure: rutters, tells: (route) => rutters(route) > 0 },
];

export function RouteRows({ route, among }: { route: Route; among: Route[] }) {
  const shown = MEASURES.filter(({ tells }) => among.some(tells));
  return <Figures rows={shown.map(({ label, figure }): Row => [label, figure(route)])} />;
}
