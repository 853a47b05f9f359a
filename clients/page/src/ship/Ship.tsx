// The chosen ship: its state at a glance, and the form that corrects it.
import {
  addShip,
  type Amendment,
  type Campaign,
  correct,
  dateText,
  newSeed,
  placeName,
  removeShip,
  renameShip,
} from "leygate-client";

import { Checkbox, Options, TextBox } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { fieldAt, fieldsBut } from "../forms/schema.js";
import { ask } from "../parts/Question.js";
import { playersShip, playersShipId } from "../players/broadcast.js";
import {
  change,
  changeByTyping,
  chosenShip,
  isVeiled,
  rules,
  rulesetName,
  type Ship,
  shownMap,
} from "../state/desk.js";
import { usablePlace } from "../trip/plan.js";
import { factsOf } from "./facts.js";
import { OUTFITS } from "./outfits.js";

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
  if (await ask(`Remove ${name}?`, "Its log goes with it. Undo brings both back.", { remove: "Remove" })) {
    change("removal", (before) => removeShip(before, id));
  }
}

function whereabouts({ location }: Ship): string {
  if (isVeiled(location)) return "at a hidden place";
  const place = usablePlace(location);
  if (!place) return "not on the chart yet";
  return `${place.between ? "" : "at "}${placeName(shownMap.value, place)}`;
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
          {campaign.ships.length > 1 && (
            <Checkbox
              label="The players' ship"
              value={playersShipId.value === ship.id}
              onChange={(on) => (playersShip.value = on ? ship.id : "")}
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
        <Form
          fields={fieldsBut(fieldAt(trip, "ship"))}
          pointer="/ship"
          value={ship.ship}
          placeholders={PLACEHOLDERS}
          onChange={(changes) => amend({ ship: changes })}
        />
      </div>
      <div class="row">
        <button data-once onClick={newShip}>
          Add another ship
        </button>
        {campaign.ships.length > 1 && <button onClick={() => void remove(ship)}>Remove this ship</button>}
      </div>
    </details>
  );
}
