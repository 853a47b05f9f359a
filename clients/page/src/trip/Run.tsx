// The calls of a trading run: where, for how long, by when, and in what order.
import { count, placeName, type PortOfCall, type Route } from "leygate-client";
import { useLayoutEffect } from "preact/hooks";

import { Checkbox, TimeBox } from "../forms/controls.js";
import { StarAdder } from "../forms/stars.js";
import { dayOf, dueText, percent } from "../parts/wording.js";
import { type Ship, shownMap } from "../state/desk.js";
import { cards, chosenCard, flownOrder } from "./cards.js";
import { PlacePicker } from "./PlacePicker.js";
import { addCall, changePlan, isPickingCalls, usablePlace } from "./plan.js";

type PlannedCall = NonNullable<Route["calls"]>[number];

/** Such as "Day 9 · in time 93%": the day by which half have arrived, and the chance that matters. */
function callFigures({ minutes, arrives, byDeadline }: PlannedCall, startMinute: number): string {
  if (!arrives) return "never made";
  const day = dayOf(startMinute + minutes.median);
  return `${day} · ${byDeadline === null ? `arrives ${percent(arrives)}` : `in time ${percent(byDeadline)}`}`;
}

/** On a phone, a call's boxes are folded away. */
const isRoomy = matchMedia("(min-width: 40rem)");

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
  const drop = () => {
    // The button goes with its row, and the keyboard must not be lost with it.
    document.querySelector<HTMLElement>(calls.length > 1 ? "#run summary" : "#run input")?.focus();
    changePlan({ calls: calls.toSpliced(at, 1) }, "dropping a call");
  };
  const planned = cards.value.isWaiting
    ? undefined
    : chosenCard.value?.route.calls?.find((each) => each.index === index);
  const due = typeof call.deadlineMinutes === "number" && dueText(call.deadlineMinutes, ship.minute);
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
          {flownOrder.value.indexOf(index) + 1}. {name}
        </b>
        <span class="figures">{[planned && callFigures(planned, ship.minute), due].filter(Boolean).join(" · ")}</span>
        {ship.plan.callOrder !== "best" && (
          <button
            disabled={at === 0}
            aria-label={`Call earlier at ${name}`}
            onClick={() => changePlan({ calls: calls.toSpliced(at, 1).toSpliced(at - 1, 0, call) })}
          >
            ↑
          </button>
        )}
        <button aria-label={`Drop the call at ${name}`} onClick={drop}>
          ×
        </button>
      </div>
      <details open={isRoomy.matches}>
        <summary aria-label={`Stay, deadline and place of the call at ${name}`}>Change</summary>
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
      </details>
    </li>
  );
}

export function Run({ ship }: { ship: Ship }) {
  const calls = ship.plan.calls ?? [];
  const shown = calls.filter(({ place }) => usablePlace(place));
  const isPicking = isPickingCalls.value;
  // A row that moves as the order changes would lose the keyboard.
  const typedIn = document.querySelector<HTMLElement>("#run li input:focus");
  useLayoutEffect(() => typedIn?.focus());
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
        {(isPicking || shown.length > 0) && <StarAdder label="Call at" but={[]} onAdd={addCall} />}
      </div>
      {/* Folded, it leaves the first screen to the cards, which list the calls too. */}
      {shown.length > 0 && (
        <details>
          <summary>
            {count(shown.length, "call")} <span class="quiet">stays, deadlines, order</span>
          </summary>
          <ol>
            {flownOrder.value.map((index) => {
              const call = shown[index];
              return call && <Call key={`${index} ${call.place.system ?? ""}`} {...{ ship, calls, call, index }} />;
            })}
          </ol>
        </details>
      )}
    </div>
  );
}
