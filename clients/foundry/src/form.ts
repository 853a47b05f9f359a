// The travel form. It shows a ship as its log has it, and each edit is a correction or a change of plan.
import {
  connectionLists,
  correct,
  fieldAt,
  fieldsBut,
  MANAGED,
  placeName,
  setPlan,
  stateOf,
  systemOf,
} from "leygate-client";
import type { AnyMap, AnyPlace, AnyShip, Field, Fields, TripPlan } from "leygate-client";

import { controlsOf, selecting, type Control } from "./controls.js";
import { astronavigators } from "./foundry/mythras.js";
import { changeCampaign, storeDesk, storeShipDesk } from "./foundry/storage.js";
import { shipSheets } from "./foundry/swnr.js";
import { say } from "./foundry/words.js";
import { Places, type Group } from "./place-controls.js";
import { parseSystems, systemLines } from "./ship-systems.js";
import { berths, catchUp, storeCrew, type Crew } from "./ships.js";

/** `trip` is the schema of the ruleset's request. */
export function formGroups(crew: Crew, trip: Field): Group[] {
  const { campaign, shipId, desk } = crew;
  const { location, plan } = stateOf(campaign, shipId);
  const places = new Places(campaign.map, Boolean(desk.includeHidden), trip);
  const replan = (changes: TripPlan) => changeCampaign((latest) => setPlan(latest, shipId, { ...plan, ...changes }));
  const move = (place: AnyPlace | null) => {
    changeCampaign((latest) => correct(latest, shipId, { location: place }));
    replan({ origin: null });
  };
  const bind = (destination: AnyPlace | null) => replan({ destination });
  const groups = [
    { legend: say("group.origin"), controls: places.controls("origin", plan.origin ?? location, move) },
    ...places.callGroups(plan.calls ?? [], (calls) => replan({ calls: calls.length ? calls : null })),
    { legend: say("group.destination"), controls: places.controls("destination", plan.destination, bind) },
    { legend: say("group.course"), controls: courseControls(crew, trip, plan, replan) },
    navigatorGroup(crew, trip),
    shipGroup(crew, trip),
  ];
  return groups.filter(({ controls }) => controls.length);
}

export async function editForm(trip: Field, name: string, text: string): Promise<void> {
  // Or the time that passed before the GM typed this figure would later come off it.
  if (name.endsWith("Minutes")) await catchUp();
  const controls = formGroups(await storeCrew(), trip).flatMap((group) => group.controls);
  await controls.find((control) => control.name === name)?.set?.(text);
}

function courseControls(crew: Crew, trip: Field, plan: TripPlan, replan: (changes: TripPlan) => void): Control[] {
  const { campaign, shipId, desk } = crew;
  const named = (ids?: string[] | null) => ids?.map((id) => systemOf(campaign.map, id)?.name ?? id);
  const pointless = plan.calls ? [] : ["callOrder"];
  if (!fieldAt(trip, "ship", "rutters")) pointless.push("allowUncharted");
  const options = fieldsBut(trip, ...MANAGED, ...pointless);
  const choices = (["carryOn", "includeHidden"] as const).map((key): Control => {
    const set = (text: string) => storeShipDesk(shipId, { [key]: Boolean(text) });
    return { name: `desk.${key}`, label: say(`field.${key}`), kind: "flag", value: desk[key] ? "on" : "", set };
  });
  const values = { ...plan, via: named(plan.via), avoid: named(plan.avoid) };
  return [...controlsOf("plan", options, values, replan), ...choices];
}

function navigatorGroup(crew: Crew, trip: Field): Group {
  const { controls, notes } = standingControls(crew, trip, "navigator");
  return { legend: say("group.navigator"), controls: [...navigatorChoice(crew), ...controls], notes };
}

function shipGroup(crew: Crew, trip: Field): Group {
  const { campaign, shipId, readings } = crew;
  const { ship } = stateOf(campaign, shipId);
  const { controls, notes } = standingControls(crew, trip, "ship");
  const systems: Control = {
    name: "ship.systems",
    label: say("field.systems"),
    kind: "lines",
    value: systemLines(ship.systems ?? []),
    set: (text) => amend(crew, trip, "ship", { systems: parseSystems(text, ship.systems ?? []) }),
  };
  controls.push(readings.ship.found.systems ? fromActor(systems) : systems);
  if (crew.sheet && crew.desk.isMoneyUntracked) notes?.push(say("travel.untracked"));
  return {
    legend: say("group.ship"),
    controls: [...shipChoice(crew), ...moneyChoice(crew), ...controls, ...heldRutters(ship, campaign.map)],
    notes,
  };
}

/** What an actor supplies is only shown. What was looked for there in vain is named, and left to the GM. */
function standingControls(crew: Crew, trip: Field, part: "ship" | "navigator"): Omit<Group, "legend"> {
  const { found, missing = [], note } = crew.readings[part];
  const values = stateOf(crew.campaign, crew.shipId)[part];
  const fields = fieldAt(trip, part)?.fields ?? [];
  const controls = fields.flatMap((field) => {
    const own = controlsOf(part, [field], values, (changes) => amend(crew, trip, part, changes));
    return field.name in found ? own.map(fromActor) : own;
  });
  const notes = note ? [note] : [];
  const labels = fields.filter(({ name }) => missing.includes(name)).map(({ label }) => label);
  if (labels.length) notes.push(say("travel.notFound", { labels: labels.join(", ") }));
  return { controls, notes };
}

function fromActor(control: Control): Control {
  return { ...control, locked: true, set: undefined, tooltip: say("travel.fromActor") };
}

function amend({ shipId }: Crew, trip: Field, part: "ship" | "navigator", changes: Fields): void {
  const usualTank = fieldAt(trip, "ship", "fuelCapacity")?.default as number | undefined;
  changeCampaign((campaign) => correct(campaign, shipId, { [part]: changes, usualTank }));
}

function shipChoice({ campaign, shipId, sheet }: Crew): Control[] {
  const offered = berths(campaign).map((berth) => ({ value: berth.shipId, label: berth.label }));
  if (offered.length < 2) return [];
  const hasOtherSheet = sheet && shipSheets().some(({ tokenOf }) => tokenOf === sheet.id);
  const hint = hasOtherSheet ? say("travel.unlinked") : "";
  const set = (id: string) => storeDesk({ shipId: id }).then(catchUp);
  return [{ name: "actor", label: say("field.actor"), ...selecting(offered, shipId), hint, set }];
}

/** A typed ship needs none, as its credits can be left blank. */
function moneyChoice({ shipId, sheet, desk }: Crew): Control[] {
  if (!sheet) return [];
  const set = (text: string) => storeShipDesk(shipId, { isMoneyUntracked: !text }).then(catchUp);
  const value = desk.isMoneyUntracked ? "" : "on";
  return [{ name: "desk.tracksMoney", label: say("field.tracksMoney"), kind: "flag", value, set }];
}

/** The service enters each one as it is bought. */
function heldRutters(ship: AnyShip, map: AnyMap): Control[] {
  const lines = connectionLists(map).flatMap(([, list]) => list);
  const names = ((ship.rutters ?? []) as { line?: string; between?: string[] }[]).map(({ line, between }) => {
    if (between) return between.map((system) => placeName(map, { system })).join(" – ");
    return lines.find(({ id }) => id === line)?.name ?? line;
  });
  if (!names.length) return [];
  return [{ name: "ship.rutters", kind: "lines", label: say("field.rutters"), value: names.join("\n"), locked: true }];
}

function navigatorChoice({ campaign, shipId, desk }: Crew): Control[] {
  const actors = astronavigators().map(({ id, name }) => ({ value: id, label: name }));
  if (campaign.ruleset !== "voidGate" || !actors.length) return [];
  const offered = [{ value: "", label: say("travel.typedNavigator") }, ...actors];
  const set = (navigatorActor: string) => storeShipDesk(shipId, { navigatorActor });
  const label = say("field.navigatorActor");
  return [{ name: "navigatorActor", label, ...selecting(offered, desk.navigatorActor ?? ""), set }];
}
