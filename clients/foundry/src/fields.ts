// The travel window's fields, and where in the campaign each one's value lives.
import { DAY, systemOf, type AnyMap, type AnyPlace, type AnyShip, type Fields, type TripPlan } from "leygate-client";

import type { ShipDesk } from "./desk.js";
import type { Phrase } from "./foundry/words.js";
import { BETWEEN, parseSpot, spotOf } from "./places.js";
import { parseSystems, systemLines, type ListedSystem } from "./ship-systems.js";

export const POOLS = ["2d6", "3d6kh2", "4d6kh2"] as const;
export const OBJECTIVES = ["best", "fastest", "cheapest", "safest", "onTime"] as const;
export const STARFARER_PASSES_UP_TO = 10;

/** All that the form shows of one ship. */
export interface Parts {
  origin: AnyPlace;
  destination: AnyPlace;
  ship: AnyShip;
  navigator: Fields;
  plan: TripPlan;
  desk: ShipDesk & Fields;
}

export interface Field {
  part: keyof Parts;
  /** Its name in that part. */
  key: string;
  kind: "choice" | "flag" | "lines" | "number" | "text";
  label: Phrase;
  /** The rulesets that have it, if not all. */
  only?: string[];
  /** For a new ship. */
  initial?: string;
  /** It runs down as time passes. */
  timed?: boolean;
  /** For a value that is not simply its text. `write` gives the whole part anew. */
  read?: (part: Fields, map: AnyMap) => string;
  write?: (text: string, part: Fields) => Fields;
}

const AETHER = ["aether"];
const VOID_GATE = ["voidGate"];
const SPIKE_DRILL = ["spikeDrill"];
const PILOTED = [...AETHER, ...SPIKE_DRILL];

function field(part: Field["part"], key: string, kind: Field["kind"], label: Phrase, rest?: Partial<Field>): Field {
  return { part, key, kind, label, ...rest };
}

const SYSTEM: Partial<Field> = {
  read: ({ system, between }: AnyPlace) => (between ? BETWEEN : (system ?? "")),
  write: (text, place) => (text === BETWEEN ? place : { system: text || null }),
};

const SPOT: Partial<Field> = {
  read: spotOf,
  write: (text, { system, surface, lowGravity }) => ({ system, surface, lowGravity, ...parseSpot(text) }),
};

const SYSTEMS: Partial<Field> = {
  read: ({ systems }: AnyShip) => systemLines(systems ?? []),
  write: (text, ship) => ({ ...ship, systems: parseSystems(text, (ship.systems ?? []) as ListedSystem[]) }),
};

/** A number that the GM gives in another unit than the service's. */
function converted(key: string, toShown: (value: number) => number, toKept: (shown: number) => number): Partial<Field> {
  return {
    read: (part) => (typeof part[key] === "number" ? String(Number(toShown(part[key]).toFixed(2))) : ""),
    write: (text, part) => ({ ...part, [key]: text ? toKept(Number(text)) : null }),
  };
}

function systemList(key: "via" | "avoid"): Partial<Field> {
  return {
    read: (plan: TripPlan, map) => (plan[key] ?? []).map((name) => systemOf(map, name)?.name ?? name).join(", "),
    write: (text, plan) => ({ ...plan, [key]: text.split(",").flatMap((name) => name.trim() || []) }),
  };
}

export const FIELDS = {
  origin: field("origin", "system", "choice", "field.system", SYSTEM),
  originSpot: field("origin", "region", "choice", "field.spot", SPOT),
  originSurface: field("origin", "surface", "flag", "field.surface", { only: AETHER }),
  originLowGravity: field("origin", "lowGravity", "flag", "field.lowGravity", { only: AETHER }),
  atDistrictGate: field("origin", "atDistrictGate", "flag", "field.atDistrictGate", { only: VOID_GATE }),
  destination: field("destination", "system", "choice", "field.system", SYSTEM),
  destinationSpot: field("destination", "region", "choice", "field.spot", SPOT),
  destinationSurface: field("destination", "surface", "flag", "field.surface", { only: AETHER }),
  destinationLowGravity: field("destination", "lowGravity", "flag", "field.lowGravity", { only: AETHER }),

  credits: field("ship", "credits", "number", "field.credits"),
  fuel: field("ship", "fuel", "number", "field.fuel", { only: PILOTED }),
  fuelCapacity: field("ship", "fuelCapacity", "number", "field.fuelCapacity", { only: AETHER, initial: "10" }),
  fuelLoads: field("ship", "fuelCapacity", "number", "field.fuelLoads", { only: SPIKE_DRILL, initial: "1" }),
  fuelScoops: field("ship", "fuelScoops", "flag", "field.fuelScoops", { only: SPIKE_DRILL }),
  speedReduction: field("ship", "speedReduction", "number", "field.speedReduction", {
    only: AETHER,
    ...converted(
      "speedReduction",
      (share) => share * 100,
      (percent) => percent / 100,
    ),
  }),
  navCrew: field("ship", "navCrew", "number", "field.navCrew", { only: AETHER, initial: "3" }),
  chargeMinutes: field("ship", "chargeMinutes", "number", "field.chargeMinutes", { only: AETHER, timed: true }),
  spikeRating: field("ship", "driveRating", "number", "field.spikeRating", { only: SPIKE_DRILL, initial: "1" }),
  driveRating: field("ship", "driveRating", "number", "field.driveRating", { only: VOID_GATE, initial: "1" }),
  thrusterRating: field("ship", "thrusterRating", "number", "field.thrusterRating", { only: VOID_GATE }),
  cryoTubes: field("ship", "cryoTubes", "flag", "field.cryoTubes", { only: VOID_GATE }),
  rechargeMinutes: field("ship", "rechargeMinutes", "number", "field.recharge", { only: VOID_GATE, timed: true }),
  systems: field("ship", "systems", "lines", "field.systems", SYSTEMS),

  skill: field("navigator", "skill", "number", "field.skill", { only: PILOTED }),
  attribute: field("navigator", "attribute", "number", "field.attribute", { only: PILOTED }),
  modifier: field("navigator", "modifier", "number", "field.modifier", { only: PILOTED }),
  pool: field("navigator", "pool", "choice", "field.pool", { only: PILOTED }),
  starfarer: field("navigator", "autoSuccessUpTo", "flag", "field.starfarer", {
    only: AETHER,
    write: (text, navigator) => ({ ...navigator, autoSuccessUpTo: text ? STARFARER_PASSES_UP_TO : null }),
  }),
  starfarerLevel: field("navigator", "starfarer", "number", "field.starfarerLevel", { only: SPIKE_DRILL }),
  astronavigation: field("navigator", "skill", "number", "field.astronavigation", { only: VOID_GATE }),

  objective: field("desk", "objective", "choice", "field.objective"),
  via: field("plan", "via", "text", "field.via", systemList("via")),
  avoid: field("plan", "avoid", "text", "field.avoid", systemList("avoid")),
  deadlineDays: field("plan", "deadlineMinutes", "number", "field.deadlineDays", {
    timed: true,
    ...converted(
      "deadlineMinutes",
      (minutes) => minutes / DAY,
      (days) => Math.round(days * DAY),
    ),
  }),
  trim: field("plan", "trim", "flag", "field.trim", { only: PILOTED }),
  rushed: field("plan", "rushed", "flag", "field.rushed", { only: PILOTED }),
  avoidDropZones: field("plan", "avoidDropZones", "flag", "field.avoidDropZones", { only: AETHER }),
  allowUncharted: field("plan", "allowUncharted", "flag", "field.allowUncharted", { only: PILOTED }),
  carryOn: field("desk", "carryOn", "flag", "field.carryOn"),
  includeHidden: field("desk", "includeHidden", "flag", "field.includeHidden"),
};

export type FieldName = keyof typeof FIELDS;

export function fieldsOf(ruleset: string): [FieldName, Field][] {
  const all = Object.entries(FIELDS) as [FieldName, Field][];
  return all.filter(([, { only }]) => only?.includes(ruleset) ?? true);
}

/** A flag that is off is blank. */
export function textOf({ part, key, read }: Field, parts: Parts, map: AnyMap): string {
  if (read) return read(parts[part], map);
  const value = parts[part][key] as string | number | boolean | null | undefined;
  return value === false ? "" : String(value ?? "");
}

export function withText({ part, key, kind, write }: Field, parts: Parts, text: string): Parts {
  if (write) return { ...parts, [part]: write(text, parts[part]) };
  let value: unknown = text || null;
  if (kind === "flag") value = Boolean(text);
  if (kind === "number" && text) value = Number(text);
  return { ...parts, [part]: { ...parts[part], [key]: value } };
}

/** A new ship's parts, from the texts of its fields. */
export function partsFrom(ruleset: string, texts: Partial<Record<FieldName, string>> = {}): Parts {
  let parts: Parts = { origin: {}, destination: {}, ship: {}, navigator: {}, plan: {}, desk: {} };
  for (const [name, each] of fieldsOf(ruleset)) {
    const text = texts[name] ?? each.initial;
    if (text) parts = withText(each, parts, text);
  }
  return parts;
}

/** Null while no system is chosen. */
export function placeOf(part: AnyPlace): AnyPlace | null {
  return part.system || part.between ? part : null;
}
