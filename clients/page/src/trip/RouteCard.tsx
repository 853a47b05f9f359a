// One route: its time, cost and odds, with the working folded away underneath.
import {
  type AnyLeg,
  type AnyRequest,
  type Chance,
  count,
  DAY,
  dearerMean,
  duration,
  inWords,
  placeName,
  plainDice,
  type PlannedCheck,
  type Route,
  titleOf,
  words,
} from "leygate-client";
import type { ComponentChildren } from "preact";

import { starName } from "../forms/stars.js";
import { termsOf } from "../map/ConnectionEditor.js";
import { connectionsOf } from "../map/edits.js";
import { Figures, type Row } from "../parts/Figures.js";
import { prose } from "../parts/prose.js";
import { percent, roughly, signed, thousands } from "../parts/wording.js";
import { rules, ship, shownMap } from "../state/desk.js";
import { callFigures } from "./Run.js";

export const LETTERS = ["A", "B", "C", "D", "E"];

/** By objective: its badge, and what that measures. */
const BADGES: Record<string, [string, string] | undefined> = {
  best: ["Best", "time and risk together"],
  fastest: ["Fastest", "on average"],
  cheapest: ["Cheapest", "in credits"],
  safest: ["Safest", "from damage"],
  onTime: ["On time", "most often"],
};

export function legText(leg: AnyLeg): string {
  const line = connectionsOf(shownMap.value, rules.value?.connections?.name).find(({ id }) => id && id === leg.line);
  const what = line ? titleOf({ id: "", ...line }) : inWords(leg.kind);
  const facts = [
    typeof leg.hexes === "number" && count(leg.hexes, "hex", "hexes"),
    typeof leg.parsecs === "number" && count(leg.parsecs, "parsec"),
    typeof leg.units === "number" && `${leg.units} fuel`,
    leg.unrefined && "unrefined",
    termsOf(leg),
    leg.trim && "trimmed",
  ];
  const terms = facts.filter(Boolean).join(", ");
  let place = "";
  if (leg.destination) {
    const name = placeName(shownMap.value, leg.destination);
    place = name === placeName(shownMap.value, leg.origin) ? ` at ${name}` : ` to ${name}`;
  }
  return terms ? `${what}${place} (${terms})` : what + place;
}

function Exactly({ chance }: { chance: Chance }) {
  return <span title={`Exactly ${chance.fraction}`}>{percent(chance.value)}</span>;
}

function Check({ legs, dice, bonus, target, parts, chance, outcomes }: PlannedCheck) {
  const roll = dice ? `${plainDice(dice)}${bonus ? signed(bonus) : ""} against ${target}` : "No roll";
  return (
    <>
      <h4>
        {legs.length > 1 ? "Legs" : "Leg"} {legs.map((leg) => leg + 1).join(", ")}: {roll}, passes{" "}
        {percent(chance.value)}
      </h4>
      <Figures rows={parts.map(({ label, value }, at) => [prose(label), at ? signed(value) : value])} />
      <Figures rows={outcomes.map((each) => [words(each.outcome), <Exactly chance={each.chance} />])} />
    </>
  );
}

function chancesOf({ odds, journey }: Route): Row[] {
  if (!journey) {
    const rows: Row[] = [
      ["Arrives", <Exactly chance={odds.arrival} />],
      ["Undamaged", <Exactly chance={odds.safeArrival} />],
    ];
    return odds.byDeadline ? [...rows, ["In time", <Exactly chance={odds.byDeadline} />]] : rows;
  }
  const rows: Row[] = [
    ["Arrives at all", percent(journey.arrives)],
    ["At first try", <Exactly chance={odds.arrival} />],
    ["Undamaged", percent(journey.undamaged)],
  ];
  if (journey.byDeadline !== null) rows.push(["In time", percent(journey.byDeadline)]);
  if (journey.crippled) rows.push(["Crippled", percent(journey.crippled)]);
  if (journey.stranded) rows.push(["Stranded", percent(journey.stranded)]);
  return rows;
}

function Time({ route: { minutes, journey } }: { route: Route }) {
  const isFixed = minutes.min === minutes.max && (!journey || journey.attempts === 1);
  const { median, mean } = journey?.minutes ?? minutes;
  // Days, hours and minutes together are too long for a card.
  const typical = median % DAY >= 60 ? roughly(median) : median;
  const spread = journey
    ? [`${duration(roughly(mean))} on average,`, `9 in 10 by ${duration(roughly(journey.minutes.p90))}`]
    : [duration(minutes.min), `to ${duration(minutes.max)}`];
  return (
    <>
      <p class="time">
        {duration(isFixed ? minutes.min : typical)} <span class="quiet">{isFixed ? "always" : "typical"}</span>
      </p>
      {!isFixed && (
        <p class="quiet">
          <span>{spread[0]}</span> <span>{spread[1]}</span>
        </p>
      )}
    </>
  );
}

function Folded({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

function LegList({ route }: { route: Route }) {
  const isFixed = route.minutes.min === route.minutes.max;
  return (
    <ol>
      {route.legs.map((leg, at) => {
        const { minutes = 0, costCredits = 0 } = route.legFigures[at] ?? {};
        const time = isFixed ? duration(minutes) : `${duration(minutes)} on average`;
        const figures = [minutes && time, costCredits && count(costCredits, "credit")].filter(Boolean);
        return (
          <li key={at}>
            {legText(leg)} <b>{figures.join(", ")}</b>
          </li>
        );
      })}
    </ol>
  );
}

function CallList({ route, planned }: { route: Route; planned: AnyRequest }) {
  if (!route.calls?.length) return null;
  return (
    <ol class="calls" aria-label="Calls">
      {route.calls.map((call) => (
        <li key={call.index}>
          <b>{placeName(shownMap.value, planned.calls?.[call.index]?.place)}</b>{" "}
          <span>{callFigures(call, ship.value?.minute ?? 0)}</span>
        </li>
      ))}
    </ol>
  );
}

/** `planned` is the request that gave the route. */
export function RouteFigures({ route, planned }: { route: Route; planned: AnyRequest }) {
  const { checks, minutes, feasible } = route;
  const costs: Row[] = [["Credits", thousands(route.costCredits)]];
  const mean = dearerMean(route);
  if (mean) costs.push(["Credits on average", thousands(mean)]);
  if (route.fuel !== undefined) costs.push(["Fuel", route.fuel]);
  const bought = route.rutterAdvice?.filter((each) => each.bought).length;
  if (bought) costs.push(["Rutters bought", bought]);
  const advice = [route.trimAdvice, ...(route.rutterAdvice ?? [])].flatMap((each) => each?.text ?? []);
  const lateBy = minutes.min - (planned.deadlineMinutes ?? Infinity);
  return (
    <>
      <Time route={route} />
      <Figures
        rows={feasible ? [...chancesOf(route), ...costs] : [["Arrives", <span class="bad">no</span>], ...costs]}
      />
      {lateBy > 0 && (
        <p class="notice">
          Its quickest voyage takes <span>{duration(minutes.min)}</span>: <span>{duration(lateBy)}</span> past the
          deadline.
        </p>
      )}
      <CallList route={route} planned={planned} />
      <p class="path">
        {route.systems.map(starName).join(" › ")}
        {route.legs.some(({ trim }) => trim) && <b>, trimmed</b>}
      </p>
      {route.notices.map(({ text }, at) => (
        <p key={at} class="notice">
          {prose(text)}
        </p>
      ))}
      <Folded title={count(route.legs.length, "leg")}>
        <LegList route={route} />
      </Folded>
      {checks.length > 0 && (
        <Folded title={count(checks.length, "check")}>
          {checks.map((check, at) => (
            <Check key={at} {...check} />
          ))}
        </Folded>
      )}
      {advice.length > 0 && (
        <Folded title="Advice">
          {advice.map((text, at) => (
            <p key={at}>{prose(text)}</p>
          ))}
        </Folded>
      )}
    </>
  );
}

interface Props {
  at: number;
  route: Route;
  planned: AnyRequest;
  isChosen: boolean;
  onChoose: () => void;
}

export function RouteCard({ at, route, planned, isChosen, onChoose }: Props) {
  const choose = ({ target }: MouseEvent) => {
    if (target instanceof Element && !target.closest("details, label")) onChoose();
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
            <li key={objective}>
              <b>{badge}</b> {measure}
            </li>
          );
        })}
        {at > 0 && !route.wins?.length && (
          <li>
            <b>Another way</b>
          </li>
        )}
      </ul>
      <RouteFigures route={route} planned={planned} />
    </div>
  );
}
