// What the players may not see: the hidden things of a map, and whatever tells of them.
import { connectionLists, hopsOf, stopsOf, systemOf } from "./maps.js";
import type { AnyMap, Entry, MapConnection } from "./model.js";
import { isFields } from "./values.js";

function unhidden<Thing extends { hidden?: boolean | null }>(things: Thing[]): Thing[] {
  return things.filter((thing) => !thing.hidden);
}

/** A connection as the players may see it, or null. A line keeps its length past a hidden stop. */
export function publicConnection(map: AnyMap, connection: MapConnection): MapConnection | null {
  const all = stopsOf(connection);
  const stops = all.filter((id) => !systemOf(map, id)?.hidden);
  if (connection.hidden || stops.length < 2) return null;
  if (stops.length === all.length) return connection;
  const hops = hopsOf(map, connection);
  const hopHexes = stops.slice(1).map((stop, at) => {
    const passed = hops.slice(all.indexOf(stops[at] ?? ""), all.indexOf(stop));
    return passed.reduce((total, hexes) => total + hexes, 0);
  });
  return { ...connection, stops, hopHexes };
}

const publicMaps = new WeakMap<AnyMap, AnyMap>();

/** The map without its hidden things. It gets the same answers from the service as the whole map does. */
export function publicMap(map: AnyMap): AnyMap {
  const known = publicMaps.get(map);
  if (known) return known;
  const systems = unhidden(map.systems).map((system) => ({
    ...system,
    regions:
      system.regions &&
      unhidden(system.regions).map((region) => ({ ...region, sites: region.sites && unhidden(region.sites) })),
    reachableFrom: system.reachableFrom?.filter((id) => !systemOf(map, id)?.hidden),
  }));
  const shown: AnyMap = { ...map, systems };
  for (const [name, connections] of connectionLists(map)) {
    shown[name] = connections.flatMap((connection) => publicConnection(map, connection) ?? []);
  }
  publicMaps.set(map, shown);
  return shown;
}

function childrenOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value) : [];
}

function textsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : childrenOf(value).flatMap(textsIn);
}

/** The ids and names of all the things in a map. */
function namesIn(value: unknown): string[] {
  const own = isFields(value) ? textsIn([value.id, value.name]) : [];
  return [...own, ...childrenOf(value).flatMap(namesIn)];
}

/** Finds some names in any text, as whole words. */
export class Secrets {
  readonly #pattern: RegExp;

  constructor(readonly names: string[]) {
    const longestFirst = names.filter((name) => name.trim()).sort((a, b) => b.length - a.length);
    const escaped = longestFirst.map((name) => name.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    const choice = escaped.join("|").replace(/\s+/g, "\\s+") || "(?!)";
    // A hyphen is part of a word, or the id "ash" would be found in the id "ash-2".
    this.#pattern = new RegExp(`(?<![\\p{L}\\p{N}-])(?:${choice})(?![\\p{L}\\p{N}-])`, "gu");
  }

  /** Those that stand anywhere in a JSON value. */
  foundIn(value: unknown): string[] {
    return [...new Set(textsIn(value).flatMap((text) => text.match(this.#pattern) ?? []))];
  }

  areIn(value: unknown): boolean {
    return this.foundIn(value).length > 0;
  }

  blankedOut(text: string): string {
    return text.replace(this.#pattern, "…");
  }
}

const sorted = new WeakMap<AnyMap, { open: Set<string>; secrets: Secrets }>();

function sortNames(map: AnyMap): { open: Set<string>; secrets: Secrets } {
  let known = sorted.get(map);
  if (!known) {
    const open = new Set(namesIn(publicMap(map)));
    known = { open, secrets: new Secrets(namesIn(map).filter((name) => !open.has(name))) };
    sorted.set(map, known);
  }
  return known;
}

/** The ids and names that only hidden things have. */
export function secretsOf(map: AnyMap): Secrets {
  return sortNames(map).secrets;
}

/** The parts of an entry that are shown, or that say where it went. */
export function toldBy(entry: Entry): unknown {
  if (entry.kind === "correction") return [entry.from, entry.to, entry.note];
  const { summary, timeline, notices, pending, location, rolls } = entry.result;
  const steps = timeline.map((step) => [step.text, step.location, step.passes]);
  const choices = rolls.map((roll) => roll.options);
  const warnings = notices.map((notice) => notice.text);
  return [entry.title, entry.destination, summary, steps, warnings, pending?.text, pending?.options, location, choices];
}

/** Whether an entry tells of something that is hidden, or that was hidden and has left the map unrevealed. */
export function isSecret(map: AnyMap, entry: Entry): boolean {
  const { open, secrets } = sortNames(map);
  const told = toldBy(entry);
  if (secrets.areIn(told)) return true;
  if (entry.kind === "correction") return false;
  if (entry.secrets.some((name) => !open.has(name))) return true;
  if (!entry.request.includeHidden) return false;
  // A hidden gate has no name to look for, so a voyage that tells of both its ends is taken to have used it.
  const tellsOf = (id: string) => new Secrets([id, systemOf(map, id)?.name ?? id]).areIn(told);
  const connections = connectionLists(map).flatMap(([, list]) => list);
  return connections.some((connection) => connection.hidden && connection.between?.every(tellsOf));
}
