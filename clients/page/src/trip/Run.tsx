// The calls of a trading run: where, for how long, by when, and in what order.
import { dateText, placeName, type PortOfCall, type Route } from "leygate-client";

import { Checkbox, TimeBox } from "../forms/controls.js";
import { StarAdder } from "../forms/stars.js";
import { percent } from "../parts/wording.js";
import { type Ship, shownMap } from "../state/desk.js";
import { cards, chosenCard } from "./cards.js";
import { PlacePicker } from "./PlacePicker.js";
import { addCall, changePlan, isPickingCalls, usablePlace } from "./plan.js";

type PlannedCall = NonNullable<Route["calls"]>[number];

/** Such as "Day 9 · in time 93%": the day by which half have arrived, and the chance that matters. */
export function callFigures({ minutes, arrives, byDeadline }: PlannedCall, startMinute: number): string {
  if (!arrives) return "never made";
  const day = dateText(startMinute + minutes.median).replace(/,.*/, "");
  return `${day} · ${byDeadline === null ? `arrives ${percent(arrives)}` : `in time ${percent(byDeadline)}`}`;
}

interface CallProps {
  ship: Ship;
  calls: PortOfCall[];
  call: PortOfCall;
  /** Its place among the calls that are on show, which are those of the request. */
  index: number;
}

function Call({ ship, calls, call, index }: CallProps) {
  const at = calls.indexOf(call);
  const name = placeName(shownMap.value, usablePlace(call.place));
  const set = (changes: Partial<PortOfCall>) => changePlan({ calls: calls.with(at, { ...call, ...changes }) });
  const flown = cards.value.isWaiting ? [] : (chosenCard.value?.route.calls ?? []);
  const planned = flown.find((each) => each.index === index);
  const time = (field: "stayMinutes" | "deadlineMinutes", label: string) => (
    <TimeBox
      label={label}
      fullLabel={`${label}, call ${index + 1}`}
      name={`/calls/${index}/${field}`}
      placeholder="none"
      value={call[field] ?? undefined}
      onChange={(minutes) => set({ [field]: minutes })}
    />
  );
  return (
    <li>
      <div class="row">
        <b>
          {(planned ? flown.indexOf(planned) : index) + 1}. {name}
        </b>
        <span class="figures">{planned && callFigures(planned, ship.minute)}</span>
        {ship.plan.callOrder !== "best" && (
          <button
            disabled={at === 0}
            aria-label={`Call earlier at ${name}`}
            onClick={() => changePlan({ calls: calls.toSpliced(at, 1).toSpliced(at - 1, 0, call) })}
          >
            ↑
          </button>
        )}
        <button
          aria-label={`Drop the call at ${name}`}
          onClick={() => changePlan({ calls: calls.toSpliced(at, 1) }, "dropping a call")}
        >
          ×
        </button>
      </div>
      <div class="fields">
        {time("stayMinutes", "Stay")}
        {time("deadlineMinutes", "Due in")}
      </div>
      <PlacePicker
        label={`Call ${index + 1}`}
        pointer={`/calls/${index}/place`}
        place={usablePlace(call.place)}
        keepsItsStar
        onChange={(place) => place && set({ place })}
      />
    </li>
  );
}

export function Run({ ship }: { ship: Ship }) {
  const calls = ship.plan.calls ?? [];
  const shown = calls.filter(({ place }) => usablePlace(place));
  const isPicking = isPickingCalls.value;
  return (
    <div id="run" role="group" aria-label="Trading run">
      <div class="row">
        <Checkbox
          label="Trading run: click the calls"
          value={isPicking}
          onChange={(on = false) => (isPickingCalls.value = on)}
        />
        {shown.length > 1 && (
          <Checkbox
            label="In the best order"
            name="/callOrder"
            value={ship.plan.callOrder === "best"}
            onChange={(on) => changePlan({ callOrder: on ? "best" : null })}
          />
        )}
      </div>
      {shown.length > 0 && (
        <ol>
          {shown.map((call, index) => (
            <Call key={`${index} ${call.place.system ?? ""}`} {...{ ship, calls, call, index }} />
          ))}
        </ol>
      )}
      {(isPicking || shown.length > 0) && (
        <div class="row">
          <span class="caption">Call at</span>
          <StarAdder label="Call at" but={[]} onAdd={addCall} />
        </div>
      )}
    </div>
  );
}
