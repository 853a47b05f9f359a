// The travel form. It shows a ship as its log has it, and each edit is a correction or a change of plan.
import { connectionLists, correct, placeName, setPlan, stateOf, type Campaign, type Fields } from "leygate-client";

import { FIELDS, fieldsOf, OBJECTIVES, placeOf, POOLS, textOf, withText } from "./fields.js";
import type { Field, FieldName, Parts } from "./fields.js";
import { astronavigators } from "./foundry/mythras.js";
import { changeCampaign, storeDesk, storeShipDesk } from "./foundry/storage.js";
import { shipSheets } from "./foundry/swnr.js";
import { say } from "./foundry/words.js";
import { spotChoices, systemChoices, type Choice } from "./places.js";
import { berths, catchUp, currentCrew, storeCrew, type Crew } from "./ships.js";

/** As the template takes it. */
export interface Control {
  name: string;
  label: string;
  kind: Field["kind"];
  value: string;
  options?: (Choice & { selected: boolean })[];
  /** An actor supplies it. */
  locked?: boolean;
  disabled?: boolean;
  hint?: string;
}

const GROUPS = {
  origin: "origin",
  destination: "destination",
  ship: "ship",
  navigator: "navigator",
  plan: "course",
  desk: "course",
} as const;

export function formGroups(crew: Crew): { legend: string; controls: Control[] }[] {
  const parts = partsOf(crew);
  const groups = { origin: [], destination: [], navigator: navigatorChoice(crew), ship: shipChoice(crew), course: [] };
  for (const [name, field] of fieldsOf(crew.campaign.ruleset)) {
    const controls: Control[] = groups[GROUPS[field.part]];
    controls.push(controlOf(name, field, parts, crew));
  }
  groups.ship.push(...heldRutters(parts, crew.campaign));
  const shown = Object.entries(groups).filter(([, controls]) => controls.length);
  return shown.map(([group, controls]) => ({ legend: say(`group.${group as keyof typeof groups}`), controls }));
}

export async function editForm(name: string, text: string): Promise<void> {
  if (name === "actor") {
    await storeDesk({ shipId: text });
    return catchUp();
  }
  if (name === "navigatorActor") return storeShipDesk(currentCrew().shipId, { navigatorActor: text });
  const field = FIELDS[name as FieldName];
  // Or the time that passed before the GM typed this figure would later come off it.
  if (field.timed) await catchUp();
  const crew = await storeCrew();
  const parts = withText(field, partsOf(crew), text);
  if (field.part === "desk") await storeShipDesk(crew.shipId, parts.desk);
  else changeCampaign((campaign) => withPart(campaign, crew.shipId, field.part, parts));
}

function partsOf({ campaign, shipId, desk }: Crew): Parts {
  const { ship, navigator, location, plan } = stateOf(campaign, shipId);
  const origin = plan.origin ?? location ?? {};
  return { origin, destination: plan.destination ?? {}, ship, navigator, plan, desk: desk as Fields };
}

function withPart(campaign: Campaign, shipId: string, part: keyof Parts, parts: Parts): Campaign {
  if (part === "ship" || part === "navigator") return correct(campaign, shipId, { [part]: parts[part] });
  if (part !== "origin") return setPlan(campaign, shipId, { ...parts.plan, destination: placeOf(parts.destination) });
  const moved = correct(campaign, shipId, { location: placeOf(parts.origin) });
  return setPlan(moved, shipId, { ...parts.plan, origin: null });
}

function controlOf(name: FieldName, field: Field, parts: Parts, crew: Crew): Control {
  const { part, key, kind } = field;
  const value = textOf(field, parts, crew.campaign.map);
  const isPlaceDetail = (part === "origin" || part === "destination") && key !== "system";
  return {
    name,
    kind,
    value,
    label: say(field.label),
    options: selecting(choices(name, parts, crew.campaign), value),
    locked: (part === "ship" || part === "navigator") && key in crew.supplied[part],
    disabled: isPlaceDetail && !parts[part].system,
  };
}

function choices(name: FieldName, parts: Parts, { map }: Campaign): Choice[] | undefined {
  const includeHidden = Boolean(parts.desk.includeHidden);
  switch (name) {
    case "origin":
    case "destination":
      return systemChoices(map, includeHidden, parts[name]);
    case "originSpot":
      return spotChoices(map, includeHidden, parts.origin);
    case "destinationSpot":
      return spotChoices(map, includeHidden, parts.destination);
    case "pool":
      return POOLS.map((pool) => ({ value: pool, label: say(`pool.${pool}`) }));
    case "objective":
      return OBJECTIVES.map((objective) => ({ value: objective, label: say(`objective.${objective}`) }));
    default:
      return undefined;
  }
}

function shipChoice({ campaign, shipId, sheet }: Crew): Control[] {
  const offered = berths(campaign).map((berth) => ({ value: berth.shipId, label: berth.label }));
  if (offered.length < 2) return [];
  const hasOtherSheet = sheet && shipSheets().some(({ tokenOf }) => tokenOf === sheet.id);
  const hint = hasOtherSheet ? say("travel.unlinked") : "";
  const options = selecting(offered, shipId);
  return [{ name: "actor", kind: "choice", label: say("field.actor"), value: shipId, options, hint }];
}

/** The service enters each one as it is bought. */
function heldRutters({ ship }: Parts, { map }: Campaign): Control[] {
  const lines = connectionLists(map).flatMap(([, list]) => list);
  const names = ((ship.rutters ?? []) as { line?: string; between?: string[] }[]).map(({ line, between }) => {
    if (between) return between.map((system) => placeName(map, { system })).join(" – ");
    return lines.find(({ id }) => id === line)?.name ?? line;
  });
  if (!names.length) return [];
  return [{ name: "rutters", kind: "lines", label: say("field.rutters"), value: names.join("\n"), disabled: true }];
}

function navigatorChoice({ campaign, desk }: Crew): Control[] {
  const actors = astronavigators().map(({ id, name }) => ({ value: id, label: name }));
  if (campaign.ruleset !== "voidGate" || !actors.length) return [];
  const value = desk.navigatorActor ?? "";
  const options = selecting([{ value: "", label: say("travel.typedNavigator") }, ...actors], value);
  return [{ name: "navigatorActor", kind: "choice", label: say("field.navigatorActor"), value, options }];
}

export function selecting(offered: Choice[] | undefined, value: string): Control["options"] {
  return offered?.map((choice) => ({ ...choice, selected: choice.value === value }));
}
