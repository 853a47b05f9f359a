// What the players may not see: the hidden things of a map, and their names.
import { connectionLists, hopsOf, isOnMap, stopsOf, systemOf, titleOf } from "./maps.js";
import type { AnyMap, AnyPlace, MapConnection, MapThing } from "./model.js";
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

export function textsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : childrenOf(value).flatMap(textsIn);
}

/** Every system, region, site and line in a map. */
function thingsIn(value: unknown): MapThing[] {
  const own = isFields(value) && typeof value.id === "string" ? [value as MapThing] : [];
  return [...own, ...childrenOf(value).flatMap(thingsIn)];
}

/** Any of the names, as whole words. Where two begin at one spot, the longer. */
export function patternOf(names: string[]): RegExp {
  const longestFirst = names.filter((name) => name.trim()).sort((a, b) => b.length - a.length);
  const choice = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|") || "(?!)";
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${choice})(?![\\p{L}\\p{N}])`, "gu");
}

/**
 * Finds some things in any JSON value: by name inside a text, and by id as a whole string.
 * So a hidden star called Atlas, with the id "atlas", is not found in "a rutter from an atlas".
 */
export class Secrets {
  /** The ids and names that are looked for. */
  readonly words: Set<string>;
  /** Those of the open things. They give nothing away, and nor does "Last Ember" tell of a hidden "Ember". */
  readonly openWords: Set<string>;
  readonly #pattern: RegExp;

  constructor(things: MapThing[], openThings: MapThing[] = []) {
    const wordsOf = (thing: MapThing) => [thing.id, titleOf(thing)];
    this.openWords = new Set(openThings.flatMap(wordsOf));
    this.words = new Set(things.flatMap(wordsOf).filter((word) => !this.openWords.has(word)));
    const names = things.map(titleOf).filter((name) => this.words.has(name));
    const secretName = patternOf(names);
    this.#pattern = patternOf([...names, ...openThings.map(titleOf).filter((name) => name.search(secretName) >= 0)]);
  }

  foundIn(value: unknown): string[] {
    const candidates = textsIn(value).flatMap((text) => [text, ...(text.match(this.#pattern) ?? [])]);
    return [...new Set(candidates.filter((word) => this.words.has(word)))];
  }

  areIn(value: unknown): boolean {
    return this.foundIn(value).length > 0;
  }

  /** Whether a value tells of one that a later map lacks, neither hidden nor revealed: it was renamed or deleted. */
  outlastIn(value: unknown, later: Secrets): boolean {
    return this.foundIn(value).some((word) => !later.words.has(word) && !later.openWords.has(word));
  }

  blankedOut(text: string): string {
    return text.replace(this.#pattern, (name) => (this.words.has(name) ? "…" : name));
  }
}

const secretsOfMaps = new WeakMap<AnyMap, Secrets>();

/** The hidden things of a map. */
export function secretsOf(map: AnyMap): Secrets {
  const secrets = secretsOfMaps.get(map) ?? new Secrets(thingsIn(map), thingsIn(publicMap(map)));
  secretsOfMaps.set(map, secrets);
  return secrets;
}

/** Also where it shares its name with an open place, as a hidden "Gas Giant" may. */
export function isHiddenPlace(map: AnyMap, place: AnyPlace | null | undefined): boolean {
  if (!place) return false;
  return secretsOf(map).areIn(place) || (isOnMap(map, place) && !isOnMap(publicMap(map), place));
}
