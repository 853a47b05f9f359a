// What a crew does between voyages: buying fuel and rutters, repairs, waiting, and the GM's own notes.
import {
  type AnyLeg,
  type Campaign,
  correct,
  count,
  type Errand,
  fieldAt,
  type Fields,
  isBroken,
  isFields,
  legsOrder,
  type MapConnection,
  type Order,
  same,
  stateOf,
  stopsOf,
} from "leygate-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { Checkbox, NumberBox, type Option, Select, TextBox, TimeBox } from "../forms/controls.js";
import { RollProblem } from "../log/Launch.js";
import { give, isRolling } from "../log/rolling.js";
import { pathOf, shownConnections } from "../map/ConnectionEditor.js";
import { ask } from "../parts/Question.js";
import { campaign, change, isVeiled, rules, type Ship } from "../state/desk.js";
import { includeHidden, usablePlace } from "../trip/plan.js";

/** A rutter that is this much older than the one on sale may be bought again. */
const STALE_YEARS = 0.5;
const MOST_CREDITS = 2 ** 31 - 1;

interface ErrandProps {
  action: string;
  disabled?: boolean;
  onSubmit: () => unknown;
  children?: ComponentChildren;
}

function ErrandForm({ action, disabled, onSubmit, children }: ErrandProps) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class="errand" aria-label={action} onSubmit={submit}>
      <div class="fields">{children}</div>
      <button disabled={disabled === true || isRolling.value}>{action}</button>
    </form>
  );
}

/** For any ship of the campaign. */
export function errandOrder(before: Campaign, shipId: string, errand: Errand): Order {
  const order = legsOrder(before, shipId, errand, { includeHidden: includeHidden.value });
  // The ship's own place may have left the map, or be out of sight.
  const origin = usablePlace(stateOf(before, shipId).location);
  const legs = errand.legs.map((leg, at) => (at ? leg : { ...leg, origin }));
  return { ...order, request: { ...order.request, legs } };
}

export function runErrand(shipId: string, errand: Errand, of: string = errand.kind): Promise<void> {
  return give(of, (before) => errandOrder(before, shipId, errand));
}

function runLeg(ship: Ship, kind: Order["kind"], title: string, leg: AnyLeg): Promise<void> {
  return runErrand(ship.id, { kind, title, legs: [leg] });
}

function Fuel({ ship }: { ship: Ship }) {
  const [units, setUnits] = useState<number>();
  const [unrefined, setUnrefined] = useState<boolean>();
  const hasGrades = fieldAt(rules.value?.trip, "legs", "unrefined") !== undefined;
  return (
    <ErrandForm
      action="Buy fuel"
      onSubmit={() => runLeg(ship, "purchase", "Fuel", { kind: "refuel", units, unrefined })}
    >
      <NumberBox label="Fuel to buy" placeholder="fill the tank" min={1} value={units} onChange={setUnits} />
      {hasGrades && <Checkbox label="Unrefined" value={unrefined} onChange={setUnrefined} />}
    </ErrandForm>
  );
}

function Repair({ ship }: { ship: Ship }) {
  const { wrecked, systems, driveHits } = ship.ship;
  // Only a repair that names no system mends a wreck.
  const broken = wrecked ? [] : (systems?.filter(isBroken) ?? []);
  if (driveHits && !wrecked) broken.push({ name: "Drive", state: count(driveHits, "hit") });
  const [chosen, setChosen] = useState<string>();
  const [minutes, setMinutes] = useState<number>();
  const [credits, setCredits] = useState<number>();
  const options = broken.map(({ id, name, state }): Option => [id ?? name, `${name} (${state ?? ""})`]);
  if (!wrecked && !broken.length) return <p class="quiet">Nothing needs repair.</p>;
  const one = broken.length === 1 ? broken[0] : broken.find(({ id, name }) => (id ?? name) === chosen);
  const system = one && (one.id ?? one.name);
  const title = one ? `Repair of ${one.name}` : "Repair all";
  if (broken.length > 1) options.unshift(["", "All of them"]);
  if (wrecked) options.push(["", "The wreck"]);
  const leg = { kind: "repair", system, minutes: minutes ?? 0, credits: credits ?? 0 };
  return (
    <ErrandForm action="Repair" onSubmit={() => runLeg(ship, "repair", title, leg)}>
      <Select label="System to repair" options={options} value={system} onChange={setChosen} />
      <TimeBox label="Repair time" placeholder="0" value={minutes} onChange={setMinutes} />
      <NumberBox
        label="Repair cost (credits)"
        name="/repair/credits"
        placeholder="0"
        min={0}
        value={credits}
        onChange={setCredits}
      />
    </ErrandForm>
  );
}

/** The ship's own copy of the rutter that the map offers for a line or a course, and its fee. */
function rutterOf(connection: MapConnection): { rutter: Fields; fee: number } {
  const terms: Fields = { line: connection.id, ...connection, ...(isFields(connection.rutter) && connection.rutter) };
  const fields = fieldAt(rules.value?.trip, "ship", "rutters")?.fields ?? [];
  const list = rules.value?.connections;
  const mapDefault = (name: string) => (fieldAt(list, "rutter", name) ?? fieldAt(list, name))?.default;
  // Aether's rule for a blank source depends on the age, so the schema has no default for it.
  terms.source ??= typeof terms.ageYears === "number" ? "readings" : "atlas";
  const rutter = Object.fromEntries(fields.map(({ name }) => [name, terms[name] ?? mapDefault(name)]));
  return { rutter, fee: Number(terms.feeCredits ?? 0) };
}

function Rutters({ ship }: { ship: Ship }) {
  const [chosen, setChosen] = useState<string>();
  const isHere = (connection: MapConnection) => Number(stopsOf(connection).includes(ship.location?.system ?? ""));
  const offers = shownConnections(rules.value?.connections?.name)
    .toSorted((a, b) => isHere(b) - isHere(a))
    .map((connection) => ({ ...rutterOf(connection), name: connection.name ?? connection.id ?? pathOf(connection) }))
    .filter(({ rutter, fee }) => fee > 0 && rutter.source !== "none");
  const offer = offers[Number(chosen)] ?? offers[0];
  if (!offer) return <p class="quiet">No rutter on this map has a fee.</p>;
  const wayOf = (rutter: Fields) => [rutter.line, stopsOf(rutter).toSorted()];
  const isOfSameWay = (held: Fields) => same(wayOf(held), wayOf(offer.rutter));
  const held = ship.ship.rutters?.find(isOfSameWay);
  // The crew's copy ages from the day that it is bought, and the one on sale does not.
  const isFresh = Number(held?.ageYears ?? 0) < Number(offer.rutter.ageYears ?? 0) + STALE_YEARS;
  const isHeld = held !== undefined && isFresh && same(held.source, offer.rutter.source ?? held.source);
  const isTooDear = offer.fee > (ship.ship.credits ?? Infinity);
  const buy = () => {
    change("purchase", (before) => {
      const { credits, rutters } = stateOf(before, ship.id).ship;
      const others = rutters?.filter((each) => !isOfSameWay(each)) ?? [];
      const bought = { credits: credits && credits - offer.fee, rutters: [...others, offer.rutter] };
      return correct(before, ship.id, { ship: bought, note: `Bought a rutter for ${count(offer.fee, "credit")}.` });
    });
  };
  return (
    <ErrandForm action="Buy the rutter" disabled={isHeld || isTooDear} onSubmit={buy}>
      <Select
        label="Rutter"
        name="/rutter"
        options={offers.map(({ name, fee }, at) => [String(at), `${name}: ${count(fee, "credit")}`])}
        value={String(offers.indexOf(offer))}
        onChange={setChosen}
      />
      {isHeld && <p class="quiet">The crew has it.</p>}
      {!isHeld && held && <p class="quiet">The crew has an older or a poorer one.</p>}
      {!isHeld && isTooDear && <p class="quiet">The crew cannot pay for it.</p>}
    </ErrandForm>
  );
}

function Wait({ ship, hasLeg }: { ship: Ship; hasLeg: boolean }) {
  const [minutes, setMinutes] = useState<number>();
  const wait = () => {
    if (hasLeg) void runLeg(ship, "wait", "A wait", { kind: "wait", minutes });
    else change("wait", (before) => correct(before, ship.id, { minutes }));
  };
  return (
    <ErrandForm action="Let time pass" onSubmit={wait}>
      <TimeBox label="Time to wait" required value={minutes} onChange={setMinutes} />
    </ErrandForm>
  );
}

function Note({ ship }: { ship: Ship }) {
  const [note, setNote] = useState<string>();
  const [gain, setGain] = useState<number>();
  const { credits } = ship.ship;
  const write = async () => {
    const left = (credits ?? 0) + (gain ?? 0);
    const detail = `That leaves ${ship.name} in debt by ${count(-left, "credit")}, which later pay will cover first.`;
    if (gain && gain < 0 && left < 0 && !(await ask("Run up a debt?", detail, { yes: "Enter the debt" }))) return;
    change("note", (before) => correct(before, ship.id, { note, credits: gain }));
  };
  return (
    <ErrandForm action="Write in the log" disabled={!note && !gain} onSubmit={write}>
      <TextBox label="Note" maxLength={1000} value={note} onChange={setNote} />
      <NumberBox
        label="Credits gained (or −lost)"
        name="gain"
        min={-MOST_CREDITS}
        max={MOST_CREDITS - (credits ?? 0)}
        value={gain}
        onChange={setGain}
      />
      {gain !== undefined && typeof credits !== "number" && <p class="quiet">This opens the ship's purse, from 0.</p>}
    </ErrandForm>
  );
}

export function Port({ ship }: { ship: Ship }) {
  const has = (kind: string) => Boolean(rules.value?.legKinds.includes(kind));
  const hasRutters = fieldAt(rules.value?.trip, "ship", "rutters") !== undefined;
  const errands = [has("refuel") && "fuel", hasRutters && "rutters", has("repair") && "repairs", "waiting", "notes"];
  return (
    <details class="panel" id="port">
      <summary>
        Between voyages <span class="quiet">{errands.filter(Boolean).join(", ")}</span>
      </summary>
      {has("refuel") && !isVeiled(ship.location) && <Fuel ship={ship} />}
      {has("scoop") && Boolean(ship.ship.fuelScoops) && (
        <ErrandForm action="Scoop fuel" onSubmit={() => runLeg(ship, "purchase", "Scooping fuel", { kind: "scoop" })} />
      )}
      {has("skim") && Boolean(ship.ship.fuelScoops) && (
        <ErrandForm action="Skim fuel" onSubmit={() => runLeg(ship, "purchase", "Skimming fuel", { kind: "skim" })} />
      )}
      {has("refine") && Boolean(ship.ship.unrefined) && (
        <ErrandForm
          action="Refine the fuel"
          onSubmit={() => runLeg(ship, "purchase", "Refining", { kind: "refine" })}
        />
      )}
      <RollProblem of="purchase" />
      {hasRutters && <Rutters ship={ship} />}
      {has("repair") && <Repair ship={ship} />}
      <RollProblem of="repair" />
      <Wait ship={ship} hasLeg={has("wait")} />
      <RollProblem of="wait" />
      <Note key={campaign.value?.log.length} ship={ship} />
    </details>
  );
}
