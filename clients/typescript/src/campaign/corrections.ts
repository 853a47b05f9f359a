// Changes by the GM's own hand, and how the log tells of them.
import { duration, figure, words } from "../phrases.js";
import { newSeed } from "../seeds.js";
import { lineIn, placeIn, withMemory } from "./history.js";
import { type Campaign, CampaignError, type Correction, type Fields, type Standing } from "./model.js";
import { identityOf, isFieldsList } from "./patches.js";
import { type DatedEntry, logOf, stateOf, tankFault } from "./state.js";
import { keysOf, same, withoutNulls } from "./values.js";

/** Only the fields given change. Null or undefined unsets one. */
export interface Amendment extends Partial<Standing> {
  /** Pay, or an expense if it is negative. A ship that has no purse gets one, from 0. */
  credits?: number;
  /** The ruleset's tank, for a ship that states none. */
  usualTank?: number;
  minutes?: number;
  note?: string;
}

/** Adds a correction to the log, unless nothing would change. A new figure for credits or fuel becomes an amount. */
export function correct(campaign: Campaign, shipId: string, amendment: Amendment): Campaign {
  const now = stateOf(campaign, shipId);
  const { location, minutes = 0, note = "" } = amendment;
  const tank = now.ship.fuelCapacity ?? amendment.usualTank;
  const held: Record<string, number | null | undefined> = { credits: now.ship.credits };
  if (tank !== undefined) held.fuel = now.ship.fuel ?? tank;
  const amounts: Record<string, number> = amendment.credits ? { credits: amendment.credits } : {};
  const from: Partial<Standing> = {};
  const to: Partial<Standing> = {};
  for (const part of ["ship", "navigator"] as const) {
    for (const [key, value] of Object.entries(amendment[part] ?? {})) {
      if (same(now[part][key], value)) continue;
      if (part === "ship" && typeof held[key] === "number" && typeof value === "number") {
        amounts[key] = (amounts[key] ?? 0) + value - held[key];
      } else {
        from[part] = { ...from[part], [key]: now[part][key] ?? null };
        to[part] = { ...to[part], [key]: value ?? null };
      }
    }
  }
  if (location !== undefined && !same(location, now.location)) {
    from.location = now.location;
    to.location = location;
  }
  if (!keysOf(to, amounts).length && !minutes && !note) return campaign;

  const entry: Correction = {
    id: newSeed(),
    shipId,
    kind: "correction",
    from,
    to,
    minutes,
    note,
    names: {},
    secrets: [],
  };
  const isAboutFuel = "fuel" in amounts || "fuelCapacity" in (to.ship ?? {});
  Object.assign(entry, amounts, isAboutFuel && { tank: amendment.usualTank ?? tank });
  const corrected = { ...campaign, log: [...campaign.log, withMemory(entry, campaign.map)] };
  const line = logOf(corrected, shipId).at(-1);
  const fault = line && tankFault(line);
  if (fault) throw new CampaignError(fault.text);
  return corrected;
}

export interface Difference {
  label: string;
  text: string;
}

function valueText(key: string, value: unknown): string {
  if (typeof value === "number") return /minutes$/i.test(key) ? duration(value) : figure(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "string" ? value : "not set";
}

/** Of a ship's system or rutter. */
function itemName(entry: Correction, item: Fields): string {
  if (Array.isArray(item.between)) {
    return (item.between as string[]).map((system) => placeIn(entry, { system })).join(" – ");
  }
  return typeof item.line === "string" ? lineIn(entry, item.line) : valueText("name", item.name);
}

function listText(entry: Correction, from: Fields[], to: Fields[]): string {
  const parts: string[] = [];
  for (const item of to) {
    const before = from.find((other) => identityOf(other) === identityOf(item));
    if (!before) parts.push(`${itemName(entry, item)} added`);
    else if (item.state !== before.state)
      parts.push(`${itemName(entry, item)} ${valueText("state", item.state ?? "working")}`);
    else if (!same(item, before)) parts.push(`${itemName(entry, item)} changed`);
  }
  for (const item of from) {
    if (!to.some((other) => identityOf(other) === identityOf(item))) parts.push(`${itemName(entry, item)} removed`);
  }
  return parts.join(", ");
}

/** What a correction changes as the log now stands, for people. `labelOf` may know a better name for a field. */
export function differences(
  { entry, before: earlier, after: later }: DatedEntry,
  labelOf?: (part: "ship" | "navigator", key: string) => string | undefined,
): Difference[] {
  if (entry.kind !== "correction") return [];
  const { to, minutes, credits, fuel } = entry;
  const found: Difference[] = [];
  if (to.location !== undefined) found.push({ label: "Place", text: placeIn(entry, to.location) });
  for (const part of ["ship", "navigator"] as const) {
    for (const key of keysOf(part === "ship" ? withoutNulls({ credits, fuel }) : {}, to[part] ?? {})) {
      const label = labelOf?.(part, key) ?? words(key.replace(/Minutes$/, ""));
      const [before, after] = [earlier[part][key], later[part][key]];
      const [listBefore, listAfter] = [before ?? [], after ?? []];
      if (isFieldsList(listBefore) && isFieldsList(listAfter)) {
        found.push({ label, text: listText(entry, listBefore, listAfter) });
      } else if (before === undefined) {
        found.push({ label, text: valueText(key, after) });
      } else {
        found.push({ label, text: `${valueText(key, before)} → ${valueText(key, after)}` });
      }
    }
  }
  if (minutes) found.push({ label: "Date", text: `${duration(Math.abs(minutes))} ${minutes > 0 ? "on" : "back"}` });
  return found;
}
