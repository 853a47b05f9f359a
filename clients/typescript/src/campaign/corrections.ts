// Changes by the GM's own hand, and how the log tells of them.
import { duration, words } from "../phrases.js";
import { newSeed } from "../seeds.js";
import { connectionLists, placeName } from "./maps.js";
import type { AnyMap, Campaign, Correction, Fields, Standing } from "./model.js";
import { identityOf, isFieldsList } from "./patches.js";
import { stateOf } from "./state.js";
import { keysOf, same } from "./values.js";

/** Only the fields given change. Null or undefined unsets one. */
export interface Amendment extends Partial<Standing> {
  minutes?: number;
  note?: string;
}

/** Adds a correction to the log, unless nothing would change. */
export function correct(campaign: Campaign, shipId: string, amendment: Amendment): Campaign {
  const now = stateOf(campaign, shipId);
  const { location, minutes = 0, note = "" } = amendment;
  const from: Partial<Standing> = {};
  const to: Partial<Standing> = {};
  for (const part of ["ship", "navigator"] as const) {
    for (const [key, value] of Object.entries(amendment[part] ?? {})) {
      if (same(now[part][key], value)) continue;
      from[part] = { ...from[part], [key]: now[part][key] ?? null };
      to[part] = { ...to[part], [key]: value ?? null };
    }
  }
  if (location !== undefined && !same(location, now.location)) {
    from.location = now.location;
    to.location = location;
  }
  if (!Object.keys(to).length && !minutes && !note) return campaign;
  const entry: Correction = { id: newSeed(), shipId, kind: "correction", from, to, minutes, note };
  return { ...campaign, log: [...campaign.log, entry] };
}

export interface Difference {
  label: string;
  text: string;
}

function valueText(key: string, value: unknown): string {
  if (typeof value === "number") return /minutes$/i.test(key) ? duration(value) : value.toLocaleString("en");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "string" ? value : "not set";
}

/** Of a ship's system or rutter. */
function itemName(map: AnyMap, item: Fields): string {
  if (Array.isArray(item.between)) {
    return (item.between as string[]).map((system) => placeName(map, { system })).join(" – ");
  }
  const line = connectionLists(map)
    .flatMap(([, list]) => list)
    .find(({ id }) => id !== undefined && id === item.line);
  return valueText("name", item.name ?? line?.name ?? item.line);
}

function listText(map: AnyMap, from: Fields[], to: Fields[]): string {
  const parts: string[] = [];
  for (const item of to) {
    const before = from.find((other) => identityOf(other) === identityOf(item));
    if (!before) parts.push(`${itemName(map, item)} added`);
    else if (item.state !== before.state)
      parts.push(`${itemName(map, item)} ${valueText("state", item.state ?? "working")}`);
    else if (!same(item, before)) parts.push(`${itemName(map, item)} changed`);
  }
  for (const item of from) {
    if (!to.some((other) => identityOf(other) === identityOf(item))) parts.push(`${itemName(map, item)} removed`);
  }
  return parts.join(", ");
}

/** What a correction changed, for people. `labelOf` may know a better name for a field than its own. */
export function differences(
  map: AnyMap,
  { from, to, minutes }: Correction,
  labelOf?: (part: "ship" | "navigator", key: string) => string | undefined,
): Difference[] {
  const found: Difference[] = [];
  if (to.location !== undefined) found.push({ label: "Place", text: placeName(map, to.location) });
  for (const part of ["ship", "navigator"] as const) {
    for (const key of keysOf(to[part] ?? {})) {
      const label = labelOf?.(part, key) ?? words(key.replace(/Minutes$/, ""));
      const [before, after] = [from[part]?.[key], to[part]?.[key]];
      const [listBefore, listAfter] = [before ?? [], after ?? []];
      if (isFieldsList(listBefore) && isFieldsList(listAfter)) {
        found.push({ label, text: listText(map, listBefore, listAfter) });
      } else if (before === null) {
        found.push({ label, text: valueText(key, after) });
      } else {
        found.push({ label, text: `${valueText(key, before)} → ${valueText(key, after)}` });
      }
    }
  }
  if (minutes) found.push({ label: "Date", text: `${duration(Math.abs(minutes))} ${minutes > 0 ? "on" : "back"}` });
  return found;
}
