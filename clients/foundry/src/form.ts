// The travel form as it stands now: what the GM typed, what the actors say and what time has done.
import type { ShipSystem } from "leygate-client";

import { spotChoices, systemChoices, type Atlas, type Choice } from "./atlas.js";
import { FIELDS, GROUPS, OBJECTIVES, POOLS, type Field, type FieldName, type Values } from "./fields.js";
import { storeCampaign, storedCampaign } from "./foundry/storage.js";
import { hasUnlinkedToken, readShip, ships } from "./foundry/swnr.js";
import { say } from "./foundry/words.js";
import { parseSystems } from "./ship-systems.js";

export interface Form {
  atlas: Atlas;
  values: Required<Values>;
  /** The values that an actor supplies. */
  locked: Values;
  systems: ShipSystem[];
}

const DRIVE = ["chargeMinutes", "rechargeMinutes"] as const;
const ENTRIES = Object.entries(FIELDS) as [FieldName, Field][];

export function currentForm(atlas: Atlas): Form {
  const actor = chosenActor();
  const ship = actor ? readShip(actor) : undefined;
  const given = { ...loggedValues(actor), ...ship?.values, actor };
  const values = Object.fromEntries(
    ENTRIES.map(([name, field]) => [name, given[name] ?? field.initial ?? ""]),
  ) as Required<Values>;
  for (const [name] of ENTRIES) {
    // A place may have left the map, or be hidden again.
    const offered = choices(name, atlas, values)?.map(({ value }) => value);
    if (offered && !offered.includes(values[name])) values[name] = offered[0] ?? "";
  }
  return { atlas, values, locked: ship?.values ?? {}, systems: ship?.systems ?? parseSystems(values.systems) };
}

export function editForm(name: string, value: string): Promise<void> {
  return name === "actor" ? storeCampaign({ actor: value }) : logValues(chosenActor(), { [name]: value });
}

export function logValues(actor: string, changes: Values): Promise<void> {
  const { logs } = storedCampaign();
  const old = logs[actor];
  const driveSince = !old || DRIVE.some((name) => name in changes) ? game.time.worldTime : old.driveSince;
  return storeCampaign({ logs: { ...logs, [actor]: { values: { ...old?.values, ...changes }, driveSince } } });
}

/** The form as its template takes it. */
export function formGroups({ atlas, values, locked }: Form) {
  const shown = ENTRIES.filter(([name, { only }]) => {
    return (only ?? atlas.ruleset) === atlas.ruleset && (name !== "actor" || ships().length > 0);
  });
  return GROUPS.map((group) => ({
    legend: say(`group.${group}`),
    controls: shown
      .filter(([, field]) => field.group === group)
      .map(([name, { kind, label }]) => ({
        name,
        kind,
        label: say(label),
        value: values[name],
        locked: name in locked,
        hint: name === "actor" && hasUnlinkedToken(values.actor) ? say("travel.unlinked") : "",
        isFlag: kind === "flag",
        isLines: kind === "lines",
        options: choices(name, atlas, values)?.map((choice) => ({
          ...choice,
          selected: choice.value === values[name],
        })),
      })),
  }));
}

function chosenActor(): string {
  const offered = ships().map(({ value }) => value);
  const { actor, logs } = storedCampaign();
  if (actor === "" || (actor && offered.includes(actor))) return actor;
  return offered.find((each) => each in logs) ?? offered[0] ?? "";
}

function loggedValues(actor: string): Values {
  const log = storedCampaign().logs[actor];
  if (!log) return {};
  const values = { ...log.values };
  const minutesPassed = Math.max(0, Math.floor((game.time.worldTime - log.driveSince) / 60));
  for (const name of DRIVE) {
    if (values[name]) values[name] = String(Math.max(0, Number(values[name]) - minutesPassed));
  }
  return values;
}

function choices(name: FieldName, atlas: Atlas, values: Required<Values>): Choice[] | undefined {
  const [blank, includeHidden] = [{ value: "", label: "" }, Boolean(values.includeHidden)];
  switch (name) {
    case "origin":
    case "destination":
      return [blank, ...systemChoices(atlas, includeHidden)];
    case "originSpot":
      return [blank, ...spotChoices(atlas, values.origin, includeHidden)];
    case "destinationSpot":
      return [blank, ...spotChoices(atlas, values.destination, includeHidden)];
    case "actor":
      return [...ships(), { value: "", label: say("travel.typedShip") }];
    case "pool":
      return POOLS.map((pool) => ({ value: pool, label: pool }));
    case "objective":
      return OBJECTIVES.map((objective) => ({ value: objective, label: say(`objective.${objective}`) }));
    default:
      return undefined;
  }
}
