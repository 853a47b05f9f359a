// The chance of having arrived, against time, for each route.
import { type ArrivalBy, DAY, duration, type Route } from "leygate-client";

import { percent } from "../parts/wording.js";
import { LETTERS } from "./RouteCard.js";

const HEIGHT = 100;
const STEPS = [10, 30, 60, 180, 360, 720, ...[1, 2, 5, 10, 20, 50, 100, 200, 500].map((days) => days * DAY)];
/** A journey's curve has no end. Its last few points would squeeze the rest. */
const TAIL = 0.98;

function curveOf({ journey, arrivalBy, feasible }: Route): ArrivalBy[] {
  if (!feasible) return [];
  if (!journey) return arrivalBy;
  const last = journey.arrivalBy.findIndex(({ chance }) => chance >= TAIL * journey.arrives);
  return last < 0 ? journey.arrivalBy : journey.arrivalBy.slice(0, last + 1);
}

function axis(times: number[]): number[] {
  const [least, most] = [Math.min(...times), Math.max(...times)];
  const span = most - least || most / 2;
  const step = STEPS.find((each) => span / each <= 4) ?? Math.ceil(span / 4 / DAY) * DAY;
  const [first, last] = [Math.max(0, Math.ceil(least / step) - 1), Math.floor(most / step) + 1];
  return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step);
}

export function Plot({ routes, deadline }: { routes: Route[]; deadline: number | null | undefined }) {
  const curves = routes.map(curveOf);
  const times = curves.flat().map((point) => point.minutes);
  if (!times.length) return null;
  const ticks = axis(times);
  const [start = 0, end = 1] = [ticks[0], ticks.at(-1)];
  const x = (minutes: number) => (100 * (minutes - start)) / (end - start);
  const y = (chance: number) => HEIGHT * (1 - chance);
  const across = (minutes: number) => ({ x1: `${x(minutes)}%`, x2: `${x(minutes)}%`, y2: HEIGHT });
  const showsDeadline = typeof deadline === "number" && deadline >= start && deadline <= end;
  const spoken = curves.map((curve, at) => {
    const { chance = 0, minutes = end } = curve.at(-1) ?? {};
    return `Route ${LETTERS[at] ?? ""}: ${percent(chance)} by ${duration(minutes)}.`;
  });
  const paths = curves.map((curve, at) => {
    const steps = curve.map((point) => `H${x(point.minutes)}V${y(point.chance)}`);
    return <path key={at} class={`curve route-${at}`} d={`M0 ${HEIGHT}${steps.join("")}H100`} />;
  });
  // Only the curves stretch with the page, so the labels keep their size on a phone.
  return (
    <figure class="panel plot">
      <figcaption class="row">
        Arrival over time
        {routes.map((_, at) => (
          <span key={at} class={`key route-${at}`}>
            {LETTERS[at]}
          </span>
        ))}
        {showsDeadline && <span class="key deadline">deadline</span>}
      </figcaption>
      <svg height={HEIGHT} role="img" aria-label={spoken.join(" ")}>
        {[0, 0.5, 1].map((chance) => (
          <g key={chance}>
            <line x2="100%" y1={y(chance)} y2={y(chance)} />
            <text x={-6} y={y(chance) + 4} text-anchor="end">
              {percent(chance)}
            </text>
          </g>
        ))}
        {ticks.map((minutes) => (
          <g key={minutes}>
            <line {...across(minutes)} />
            <text x={`${x(minutes)}%`} y={HEIGHT + 17} text-anchor="middle">
              {duration(minutes)}
            </text>
          </g>
        ))}
        {showsDeadline && <line class="deadline" {...across(deadline)} />}
        <svg viewBox={`0 0 100 ${HEIGHT}`} preserveAspectRatio="none">
          {paths.reverse()}
        </svg>
      </svg>
    </figure>
  );
}
