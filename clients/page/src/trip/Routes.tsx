// The routes side by side, and the button that rolls one.
import { type AnyRequest, count, duration, fieldAt, RefusalError, same, voyageOrder } from "leygate-client";

import { Checkbox, TimeBox } from "../forms/controls.js";
import { starName } from "../forms/stars.js";
import { DiceChoice, RollButton, RollProblem } from "../log/Launch.js";
import { give } from "../log/rolling.js";
import { switchMode } from "../map/drafts.js";
import { Problem } from "../parts/Problem.js";
import { percent } from "../parts/wording.js";
import { rules, setting } from "../state/desk.js";
import { setOwnLegs } from "./OwnLegs.js";
import { changePlan, shownPlan, tripExtras } from "./plan.js";
import { Plot } from "./Plot.js";
import { reach, withinMinutes } from "./reach.js";
import { LETTERS, RouteCard } from "./RouteCard.js";
import { type Card, cards, chooseCard, chosenCard, planRoutes } from "./cards.js";

const MOST_ROUTES = 10;
const NEAREST = 12;

const carriesOn = setting("carryOn", false);

/** What makes the service fly this very card. Without `carryOn` it may rank the routes otherwise than the cards do. */
async function pointingAt({ route, objective, routeIndex }: Card, planned: AnyRequest): Promise<Partial<AnyRequest>> {
  const extras = tripExtras.value;
  if (carriesOn.value && route.journey) return { ...extras, objective, routeIndex, carryOn: true };
  for (const maxRoutes of [routeIndex + 1, MOST_ROUTES]) {
    const routes = await planRoutes({ ...planned, objective, maxRoutes });
    const at = routes.findIndex(({ legs }) => same(legs, route.legs));
    if (at >= 0) return { ...extras, objective, routeIndex: at };
  }
  return { legs: route.legs, includeHidden: extras.includeHidden };
}

function Reach() {
  const { result, error } = reach.value;
  const nearest = result?.toSorted((a, b) => a.minutes.median - b.minutes.median).slice(0, NEAREST) ?? [];
  return (
    <div class="panel" id="reach">
      <div class="row launch">
        <p>{result && `${count(result.length, "star")} in reach, shaded on the chart`}</p>
        <TimeBox
          label="Within"
          placeholder="any"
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
            <button
              aria-label={`Plan a trip to ${starName(system)}`}
              onClick={() => changePlan({ destination: { system } })}
            >
              Plan
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Comparison({ all, chosen, planned }: { all: Card[]; chosen: Card; planned: AnyRequest }) {
  const deadline = planned.deadlineMinutes;
  const roll = () =>
    give("voyage", async (before, id, dice) =>
      voyageOrder(before, id, { ...(await pointingAt(chosen, planned)), ...dice }),
    );
  return (
    <>
      <div class="cards" role="radiogroup" aria-label="Route to fly">
        {all.map((card, at) => (
          <RouteCard
            key={at}
            {...{ at, deadline }}
            route={card.route}
            wins={card.wins}
            isChosen={card === chosen}
            onChoose={() => chooseCard(card)}
          />
        ))}
      </div>
      <div class="row launch">
        {chosen.route.journey && (
          <Checkbox
            label="Carry on after a mishap"
            hint="Rolls every new attempt too, until the ship arrives."
            value={carriesOn.value}
            onChange={(on = false) => (carriesOn.value = on)}
          />
        )}
        <button disabled={cards.value.isWaiting} onClick={() => setOwnLegs(chosen.route.legs)}>
          Adjust the legs
        </button>
      </div>
      <div class="row launch" id="roll">
        {" "}
        <DiceChoice />
        <RollButton disabled={cards.value.isWaiting} onRoll={roll}>
          Roll route {LETTERS[all.indexOf(chosen)]}
        </RollButton>
      </div>
      <RollProblem of="voyage" />
      <Plot routes={all.map(({ route }) => route)} deadline={deadline} />
    </>
  );
}

function Outcome() {
  const { origin, destination } = shownPlan.value;
  const { question, result, error, isWaiting } = cards.value;
  if (origin && !destination) return <Reach />;
  if (!origin || !destination) return <p class="quiet waiting">Choose both ends to see the routes.</p>;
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
  return <Comparison all={result} chosen={chosenCard.value} planned={question} />;
}

export function Routes() {
  return (
    <section id="routes" aria-label="Routes" aria-busy={cards.value.isWaiting}>
      <Outcome />
    </section>
  );
}
