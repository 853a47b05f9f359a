// The chosen ship: its state at a glance, and the form that corrects it.
import {
  addShip,
  type Amendment,
  type Campaign,
  correct,
  dateText,
  fieldAt,
  type Fields,
  fieldsBut,
  type Hold,
  holdsOn,
  newSeed,
  OUTFITS,
  placeName,
  removeShip,
  renameShip,
} from "leygate-client";
import { useState } from "preact/hooks";

import { Checkbox, Options, TextBox } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { Problem } from "../parts/Problem.js";
import { ask } from "../parts/Question.js";
import {
  change,
  changeByTyping,
  chosenShip,
  isVeiled,
  rules,
  rulesetName,
  type Ship,
  shownMap,
  typingStep,
} from "../state/desk.js";
import { usablePlace } from "../trip/plan.js";
import { factsOf } from "./facts.js";

interface Props {
  campaign: Campaign;
  ship: Ship;
}

const PLACEHOLDERS = { credits: "no limit", fuel: "full" };

export function newShip(): void {
  const id = newSeed();
  change("new ship", (before) =>
    addShip(before, { id, name: `Ship ${before.ships.length + 1}`, ...OUTFITS[rulesetName.value] }),
  );
  chosenShip.value = id;
}

async function remove({ id, name }: Ship): Promise<void> {
  if (
    await ask(
      `Remove ${name}?`,
      "Its log goes with it, but for its encounters with other ships. Undo brings both back.",
      { remove: "Remove" },
    )
  ) {
    change("removal", (before) => removeShip(before, id));
  }
}

function whereabouts({ location }: Ship): string {
  if (isVeiled(location)) return "at a hidden place";
  const place = usablePlace(location);
  if (!place) return "not on the chart yet";
  return `${place.between ? "" : "at "}${placeName(shownMap.value, place)}`;
}

const HOLDS = {
  lock: { hunter: "Has a lock on", hunted: "Locked on by" },
  chase: { hunter: "In pursuit of", hunted: "Pursued by" },
  capture: { hunter: "Has caught", hunted: "Caught by" },
};

function holdText({ kind, hunter, hunted }: Hold, shipId: string): string {
  return hunter.shipId === shipId ? `${HOLDS[kind].hunter} ${hunted.name}` : `${HOLDS[kind].hunted} ${hunter.name}`;
}

/** Fuel and tank are typed one after the other, so a figure that does not fit waits for the other. */
function ShipFields({ ship }: { ship: Ship }) {
  const [typed, setTyped] = useState<{ tank: Fields; step: string; error?: unknown }>();
  const field = fieldAt(rules.value?.trip, "ship");
  const usualTank = fieldAt(field, "fuelCapacity")?.default as number | undefined;
  const amend = (given: Fields) => {
    const [step, isOfTank] = [typingStep(), "fuel" in given || "fuelCapacity" in given];
    const changes = isOfTank && (typed?.error || typed?.step === step) ? { ...typed.tank, ...given } : given;
    try {
      changeByTyping("correction", (before) => correct(before, ship.id, { ship: changes, usualTank }));
      if (isOfTank) setTyped({ tank: changes, step });
    } catch (error) {
      changeByTyping("correction", (before) => before);
      setTyped({ tank: changes, step, error });
    }
  };
  return (
    <>
      <Problem error={typed?.error}>
        {" "}
        It is not in the log until both fit. <button onClick={() => setTyped(undefined)}>Leave it as it was</button>
      </Problem>
      <Form
        fields={fieldsBut(field)}
        pointer="/ship"
        value={typed?.error ? { ...ship.ship, ...typed.tank } : ship.ship}
        placeholders={PLACEHOLDERS}
        onChange={amend}
      />
    </>
  );
}

export function ShipBar({ campaign, ship }: Props) {
  return (
    <section id="status" class="panel" aria-label="The ship now">
      <div class="row">
        {campaign.ships.length > 1 ? (
          <select
            aria-label="Ship"
            value={ship.id}
            onChange={(event) => (chosenShip.value = event.currentTarget.value)}
          >
            <Options options={campaign.ships.map(({ id, name }) => [id, name])} />
          </select>
        ) : (
          <h2>{ship.name}</h2>
        )}
        <span class="where">{whereabouts(ship)}</span>
        <b class="date">{dateText(ship.minute)}</b>
      </div>
      <p class="quiet">{factsOf(ship).join(" · ")}</p>
      {holdsOn(campaign, ship.id).map((hold, at) => (
        <p key={at} class="hold">
          {holdText(hold, ship.id)}
        </p>
      ))}
    </section>
  );
}

export function ShipForm({ campaign, ship }: Props) {
  const trip = rules.value?.trip;
  const amend = (amendment: Amendment) => changeByTyping("correction", (before) => correct(before, ship.id, amendment));
  const rename = (name = ship.name) => changeByTyping("name", (before) => renameShip(before, ship.id, name));
  // The whole navigator is optional, so even a field that it needs may be left empty.
  const navigator = fieldsBut(fieldAt(trip, "navigator")).map((field) => ({ ...field, isRequired: false }));
  return (
    <details class="panel" id="ship">
      <summary>
        Ship and navigator <span class="quiet">changes go into the log</span>
      </summary>
      <div key={ship.id}>
        <div class="fields">
          <TextBox label="Ship's name" required value={ship.name} onChange={rename} />
          {(campaign.ships.length > 1 || !campaign.playersShipId) && (
            <Checkbox
              label="The players' ship"
              value={campaign.playersShipId === ship.id}
              onChange={(on) =>
                change("players' ship", (before) => ({ ...before, playersShipId: on ? ship.id : undefined }))
              }
            />
          )}
        </div>
        {navigator.length > 0 && <h3>Navigator</h3>}
        <Form
          fields={navigator}
          pointer="/navigator"
          value={ship.navigator}
          onChange={(changes) => amend({ navigator: changes })}
        />
        <h3>Ship</h3>
        <ShipFields ship={ship} />
      </div>
      <div class="row">
        <button onClick={newShip}>Add another ship</button>
        {campaign.ships.length > 1 && <button onClick={() => void remove(ship)}>Remove this ship</button>}
      </div>
    </details>
  );
}
