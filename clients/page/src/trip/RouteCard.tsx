// One route: its badges, its time and its figures.
import { type AnyRequest, duration, type Route, words } from "leygate-client";

import { roughly } from "../parts/wording.js";
import { RouteDetails } from "./RouteDetails.js";
import { RouteRows } from "./RouteRows.js";

export const LETTERS = ["A", "B", "C", "D", "E"];

/** By objective: its badge, and what that measures. */
const BADGES: Record<string, [string, string] | undefined> = {
  best: ["Best", "in time and risk together"],
  fastest: ["Fastest", "on average"],
  cheapest: ["Cheapest", "in credits"],
  safest: ["Safest", "from damage"],
  onTime: ["On time", "most often"],
};

/** The large figure is the mean, since the badges go by that. */
function Time({ route: { minutes, journey } }: { route: Route }) {
  const isFixed = minutes.min === minutes.max && (!journey || journey.attempts === 1);
  const { median, mean } = journey?.minutes ?? minutes;
  const spread = journey
    ? [`half by ${duration(roughly(median))},`, `9 in 10 by ${duration(roughly(journey.minutes.p90))}`]
    : [duration(minutes.min), `to ${duration(minutes.max)}`];
  return (
    <div>
      <p class="time">
        {duration(isFixed ? minutes.min : roughly(mean))} <span class="quiet">{isFixed ? "always" : "on average"}</span>
      </p>
      {!isFixed && (
        <p class="quiet">
          <span>{spread[0]}</span> <span>{spread[1]}</span>
        </p>
      )}
    </div>
  );
}

interface FiguresProps {
  route: Route;
  /** The request that gave the route. */
  planned: AnyRequest;
  /** All the routes that it stands beside, with itself. */
  among?: Route[];
}

export function RouteFigures({ route, planned, among = [route] }: FiguresProps) {
  return (
    <>
      <Time route={route} />
      <RouteRows route={route} among={among} />
      <RouteDetails route={route} planned={planned} />
    </>
  );
}

interface Props extends FiguresProps {
  at: number;
  isChosen: boolean;
  onChoose: () => void;
}

export function RouteCard({ at, route, planned, among, isChosen, onChoose }: Props) {
  const choose = ({ target }: MouseEvent) => {
    if (target instanceof Element && !target.closest("details, label, button")) onChoose();
  };
  return (
    <div class={`card paper route-${at}`} onClick={choose}>
      <label class="check">
        <input type="radio" name="route" checked={isChosen} onChange={onChoose} />
        <b class="letter">Route {LETTERS[at]}</b>
        {!route.feasible && <b class="bad">cannot be flown</b>}
      </label>
      <ul class="wins">
        {route.wins?.map((objective) => {
          const [badge, measure] = BADGES[objective] ?? [words(objective)];
          return (
            <li key={objective} title={measure && `${badge} ${measure}`}>
              <b>{badge}</b>
            </li>
          );
        })}
        {at > 0 && !route.wins?.length && (
          <li>
            <b>Another way</b>
          </li>
        )}
      </ul>
      <RouteFigures {...{ route, planned, among }} />
    </div>
  );
}
