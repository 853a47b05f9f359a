// Where from, where to, and what matters on the way.
import { type Field, fieldAt, fieldsBut, MANAGED, placeName, same } from "leygate-client";

import { Checkbox } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { starName } from "../forms/stars.js";
import { dueText } from "../parts/wording.js";
import { isVeiled, rules, type Ship, showHidden, shownMap } from "../state/desk.js";
import { PlacePicker } from "./PlacePicker.js";
import { canRush, changePlan, chooseOrigin, moveShip, shownPlan, usablePlace, usesHidden } from "./plan.js";
import { Run } from "./Run.js";

function summaryOf(fields: Field[], now: number): string {
  const set: string[] = [];
  for (const { name, label } of fields) {
    const value = shownPlan.value[name];
    if (Array.isArray(value) && value.length)
      set.push(`${label.toLowerCase()} ${(value as string[]).map(starName).join(", ")}`);
    else if (name === "deadlineMinutes" && typeof value === "number") {
      set.push(dueText(value, now));
    } else if (value === true) set.push(label.toLowerCase());
  }
  return set.join(" · ") || "deadline, stops on the way and more";
}

function Whereabouts({ ship }: { ship: Ship }) {
  const { origin } = shownPlan.value;
  const location = usablePlace(ship.location);
  if (isVeiled(ship.location)) {
    return (
      <p class="notice">
        {ship.name} is at a hidden place. <button onClick={() => (showHidden.value = true)}>Show hidden</button>
      </p>
    );
  }
  if (!origin || !location || same(origin, location)) return null;
  return (
    <p class="notice">
      {ship.name} is at {placeName(shownMap.value, location)}. A voyage that you roll now starts from{" "}
      {placeName(shownMap.value, origin)}.<button onClick={() => moveShip(origin)}>Move the ship there</button>
      <button onClick={() => changePlan({ origin: null })}>Plan from the ship</button>
    </p>
  );
}

export function Trip({ ship }: { ship: Ship }) {
  const { origin, destination, calls } = shownPlan.value;
  const pointless = canRush.value ? [] : ["rushed"];
  if (!fieldAt(rules.value?.trip, "ship", "rutters")) pointless.push("allowUncharted");
  if (calls) pointless.push("via");
  const options = fieldsBut(rules.value?.trip, ...MANAGED, "callOrder", ...pointless);
  const swap = () => {
    chooseOrigin(destination ?? undefined);
    changePlan({ destination: origin });
  };
  return (
    <section id="trip" class="panel" aria-label="Trip">
      <div class="places">
        <PlacePicker label="From" pointer="/origin" place={origin} onChange={chooseOrigin} />
        <button aria-label="Swap the ends" disabled={!origin?.system || !destination} onClick={swap}>
          ⇅
        </button>
        <PlacePicker
          label="To"
          pointer="/destination"
          place={destination}
          empty={calls ? "The last call" : undefined}
          onChange={(place) => changePlan({ destination: place })}
        />
      </div>
      <Whereabouts ship={ship} />
      {origin && <Run ship={ship} />}
      {showHidden.value && (
        <Checkbox
          label="Routes may use hidden things"
          value={usesHidden.value}
          onChange={(on = false) => (usesHidden.value = on)}
        />
      )}
      <details>
        <summary>
          Options <span class="quiet">{summaryOf(options, ship.minute)}</span>
        </summary>
        <Form
          fields={options}
          pointer=""
          value={ship.plan}
          placeholders={{ deadlineMinutes: "none", reserveFuel: "enough to leave" }}
          onChange={changePlan}
        />
      </details>
    </section>
  );
}
