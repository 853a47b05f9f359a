// The routes side by side, and the button that rolls one.
import {
  type AnyRequest,
  type Card,
  count,
  duration,
  fieldAt,
  isBound,
  RefusalError,
  routeOrder,
} from "leygate-client";

import { Checkbox, TimeBox } from "../forms/controls.js";
import { starName } from "../forms/stars.js";
import { DiceChoice, RollButton, RollProblem } from "../log/Launch.js";
import { give } from "../log/rolling.js";
import { switchMode } from "../map/drafts.js";
import { Problem } from "../parts/Problem.js";
import { percent } from "../parts/wording.js";
import { rules, setting, type Ship } from "../state/desk.js";
import { Cure } from "./Cure.js";
import { setOwnLegs } from "./OwnLegs.js";
import { isPickingCalls, pickSystem, shownPlan, tripExtras } from "./plan.js";
import { Plot } from "./Plot.js";
import { reach, usualDays, withinMinutes } from "./reach.js";
import { LETTERS, RouteCard } from "./RouteCard.js";
import { cards, chooseCard, chosenCard } from "./cards.js";

const NEAREST = 12;

const carriesOn = setting("carryOn", false);

function Reach() {
  const { result, error } = reach.value;
  const nearest = result?.toSorted((a, b) => a.minutes.median - b.minutes.median).slice(0, NEAREST) ?? [];
  return (
    <div class="panel" id="reach">
      <div class="row launch">
        <p>{result && `${count(result.length, "star")} in reach, shaded on the chart`}</p>
        <TimeBox
          label="Within"
          placeholder={String(usualDays.value ?? "any")}
          value={withinMinutes.value ?? undefined}
          onChange={(minutes) => (withinMinutes.value = minutes ?? null)}
        />
      </div>
      <Problem error={error} />
      <ul class="things">
        {nearest.map(({ system, minutes, costCredits, odds }) => (
          <li key={system}>
            <span>
              <b>{starName(system)}</b>{" "}
              <span class="quiet">
                {duration(minutes.median)} · arrives {percent(odds.arrival.value)}
                {costCredits > 0 && ` · ${count(costCredits, "credit")}`}
              </span>
            </span>
            <button aria-label={`Plan a trip to ${starName(system)}`} onClick={() => pickSystem(system)}>
              Plan
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Comparison({ ship, all, chosen, planned }: { ship: Ship; all: Card[]; chosen: Card; planned: AnyRequest }) {
  const { route } = chosen;
  const among = all.map((card) => card.route);
  const roll = () => {
    isPickingCalls.value = false;
    const extras = { ...tripExtras.value, carryOn: carriesOn.value || undefined };
    return give("voyage", (before, id, dice) => routeOrder(before, id, route, { ...extras, ...dice }));
  };
  return (
    <>
      <div class="cards" role="radiogroup" aria-label="Route to fly">
        {all.map((card, at) => (
          <RouteCard
            key={at}
            {...{ at, planned, among }}
            route={card.route}
            isChosen={card === chosen}
            onChoose={() => chooseCard(card)}
          />
        ))}
      </div>
      <div class="row launch">
        <Checkbox
          label="Carry on after a mishap"
          hint="Rolls every new attempt too, until the ship arrives."
          value={carriesOn.value}
          onChange={(on = false) => (carriesOn.value = on)}
        />
        <button disabled={cards.value.isWaiting} onClick={() => setOwnLegs(chosen.route.legs)}>
          Adjust the legs
        </button>
      </div>
      <div class="row launch" id="roll">
        <DiceChoice />
        <RollButton disabled={cards.value.isWaiting} isMain={route.feasible} onRoll={roll}>
          Roll route {LETTERS[all.indexOf(chosen)]}
        </RollButton>
        <Cure ship={ship} />
      </div>
      <RollProblem of="voyage" />
      <Plot routes={among} deadline={planned.deadlineMinutes} />
    </>
  );
}

function Outcome({ ship }: { ship: Ship }) {
  const plan = shownPlan.value;
  const { question, result, error, isWaiting } = cards.value;
  if (!plan.origin) return <p class="quiet waiting">Choose both ends to see the routes.</p>;
  if (!isBound(plan)) return <Reach />;
  if (error && !isWaiting) {
    // A ship that may fly unlisted courses gets no further by a new one.
    const needsConnections = rules.value?.connections && !fieldAt(rules.value.trip, "map", "unlistedCourses");
    const lacksWay = error instanceof RefusalError && error.code === "noRoute" && needsConnections;
    return (
      <Problem error={error}>
        {lacksWay && <button onClick={() => void switchMode("connections")}>Draw {rules.value?.noun}s</button>}
      </Problem>
    );
  }
  if (!result || !question || !chosenCard.value) return <p class="quiet waiting">Plotting routes…</p>;
  if (!chosenCard.value.route.legs.length)
    return <p class="notice">The ship is there already. Choose another place.</p>;
  return <Comparison ship={ship} all={result} chosen={chosenCard.value} planned={question} />;
}

export function Routes({ ship }: { ship: Ship }) {
  return (
    <section id="routes" aria-label="Routes" aria-busy={cards.value.isWaiting}>
      <Outcome ship={ship} />
    </section>
  );
}
