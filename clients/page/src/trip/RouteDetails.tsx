// What a card says below its figures, with the working folded away.
import {
  type AnyRequest,
  count,
  duration,
  type Notice,
  placeName,
  plainDice,
  type PlannedCheck,
  type Route,
  words,
} from "leygate-client";
import type { ComponentChildren } from "preact";

import { starName } from "../forms/stars.js";
import { FieldButtons, pointersIn } from "../parts/FieldButtons.js";
import { Figures } from "../parts/Figures.js";
import { prose } from "../parts/prose.js";
import { dayOf, percent, signed, thousands } from "../parts/wording.js";
import { ship, shownMap } from "../state/desk.js";
import { legText } from "./legs.js";
import { changePlan } from "./plan.js";
import { Exactly, inTime } from "./RouteRows.js";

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
      {route.calls.map(({ index, minutes, arrives, byDeadline }) => (
        <li key={index}>
          <span>{arrives ? dayOf((ship.value?.minute ?? 0) + minutes.median) : "never made"}</span>{" "}
          <b>{placeName(shownMap.value, planned.calls?.[index]?.place)}</b>
          {byDeadline !== null && <div> in time {percent(byDeadline)}</div>}
        </li>
      ))}
    </ol>
  );
}

/** What the totals hide: fees, waits, and what the planner chose unasked. */
function particularsOf({ legs, legFigures }: Route, planned: AnyRequest): string[] {
  const found: string[] = [];
  const lines = new Set(planned.ship?.rutters?.map(({ line }) => line));
  for (const [at, leg] of legs.entries()) {
    const { costCredits = 0 } = legFigures[at] ?? {};
    const end = leg.destination?.system ? ` to ${starName(leg.destination.system)}` : "";
    if (leg.kind === "gate") found.push(`Gate${end}: ${thousands(costCredits)}`);
    if (leg.line && costCredits) {
      if (lines.has(leg.line)) found.push(`Buys its rutter again${end}: ${count(costCredits, "credit")}`);
      lines.add(leg.line);
    }
  }
  const waits = legFigures.reduce((sum, { waitMinutes }) => sum + waitMinutes, 0);
  if (waits && planned.ruleset === "voidGate") found.push(`Waits ${duration(waits)} for recharge`);
  const trimmed = legs.flatMap(({ trim }, at) => (trim ? [at + 1] : []));
  if (trimmed.length) found.push(`Trims ${trimmed.length > 1 ? "legs" : "leg"} ${trimmed.join(", ")}`);
  return found;
}

function avoidRedZones(): void {
  changePlan({ avoidTags: [...(ship.value?.plan.avoidTags ?? []), "red"] });
}

function RouteNotice({ code, text }: Notice) {
  return (
    <p class="notice">
      {prose(text)}
      {code === "redZone" ? (
        <button onClick={avoidRedZones}>Avoid red zones</button>
      ) : (
        <FieldButtons pointers={pointersIn(text)} />
      )}
    </p>
  );
}

function Advice({ route: { trimAdvice, rutterAdvice } }: { route: Route }) {
  const pieces = (rutterAdvice ?? []).map(({ text }) => ({ text, pointers: ["/rutter"] }));
  if (trimAdvice) pieces.unshift({ text: trimAdvice.text, pointers: ["/trim", "/legs/0/trim"] });
  if (!pieces.length) return null;
  return (
    <Folded title="Advice">
      {pieces.map(({ text, pointers }, at) => (
        <p key={at}>
          {prose(text)} <FieldButtons pointers={pointers} />
        </p>
      ))}
    </Folded>
  );
}

/** `planned` is the request that gave the route. */
export function RouteDetails({ route, planned }: { route: Route; planned: AnyRequest }) {
  const { checks, minutes } = route;
  const particulars = particularsOf(route, planned);
  const path = route.systems.length > 0 && <p class="path">{route.systems.map(starName).join(" › ")}</p>;
  // A run's calls say where it goes.
  const isRun = Boolean(route.calls?.length);
  // A mishap may be a short cut, so a journey can be in time though no clean voyage is.
  const lateBy = inTime(route) ? 0 : minutes.min - (planned.deadlineMinutes ?? Infinity);
  return (
    <div class="details">
      {lateBy > 0 && (
        <p class="notice">
          Its quickest voyage takes <span>{duration(minutes.min)}</span>: <span>{duration(lateBy)}</span> past the
          deadline.
        </p>
      )}
      <CallList route={route} planned={planned} />
      {!isRun && path}
      {particulars.length > 0 && (
        <ul class="particulars">
          {particulars.map((text, at) => (
            <li key={at}>{text}</li>
          ))}
        </ul>
      )}
      {route.notices.map((notice, at) => (
        <RouteNotice key={at} {...notice} />
      ))}
      <Folded title={count(route.legs.length, "leg")}>
        {isRun && path}
        <LegList route={route} />
      </Folded>
      {checks.length > 0 && (
        <Folded title={count(checks.length, "check")}>
          {checks.map((check, at) => (
            <Check key={at} {...check} />
          ))}
        </Folded>
      )}
      <Advice route={route} />
    </div>
  );
}
