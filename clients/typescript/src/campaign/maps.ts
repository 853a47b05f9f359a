// Looking things up on any ruleset's map.
import { hexesCalled, hexLabel, hexName } from "./labels.js";
import type { AnyMap, AnyPlace, MapConnection, MapSystem, MapThing } from "./model.js";
import { isFields, same } from "./values.js";

const indexes = new WeakMap<MapSystem[], Map<string, MapSystem>>();

export function systemOf(map: AnyMap, id: string | null | undefined): MapSystem | undefined {
  let index = indexes.get(map.systems);
  if (!index) {
    index = new Map(map.systems.map((system) => [system.id, system]));
    indexes.set(map.systems, index);
  }
  return index.get(id ?? "");
}

export function titleOf(thing: MapThing): string {
  return thing.name ?? thing.id;
}

/** A star with no name is called after its hex, which needs its sector. */
function starName(map: AnyMap, system: MapSystem): string {
  const title = titleOf(system);
  return system.hex && title === hexLabel(map, system.hex) ? hexName(map, system.hex) : title;
}

/** For a list of the map's stars, by id. Namesakes are told apart by their hexes, or else their ids. */
export function starTitles(map: AnyMap): Map<string, string> {
  const counts = new Map<string, number>();
  for (const system of map.systems) {
    const name = starName(map, system).toLowerCase();
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const titles = new Map<string, string>();
  for (const system of map.systems) {
    const name = starName(map, system);
    const isShared = counts.get(name.toLowerCase()) !== 1;
    titles.set(system.id, isShared ? `${name} (${system.hex ? hexName(map, system.hex) : system.id})` : name);
  }
  return titles;
}

/** The star or the empty hex that a label such as "Spin 1910" means, or else advice. Give it only what may be seen. */
export function placeCalled(map: AnyMap, label: string): AnyPlace | string {
  const hexes = hexesCalled(map, label);
  const stars = hexes.flatMap((hex) => map.systems.find((system) => same(system.hex, hex)) ?? []);
  if (stars.length === 1) return { system: stars[0]?.id };
  if (hexes.length === 1) return { hex: hexes[0] };
  if (hexes.length) return `Say which sector is meant: ${hexes.map((hex) => hexName(map, hex)).join(" or ")}.`;
  const example = hexName(map, map.systems.find(({ hex }) => hex)?.hex ?? { col: 3, row: 4 });
  return `"${label}" is no hex of this map. Write one such as ${example}.`;
}

/** Gives the name of a system, or of a region or a site by the ids that lead to it. */
export type Namer = (system: string, region?: string, site?: string) => string;

/** Such as "Ember, Hearth, Anvil": the smallest thing first. */
export function placeInWords(place: AnyPlace | null | undefined, nameOf: Namer): string {
  const { system, region, site, between } = place ?? {};
  if (between) return `between ${nameOf(between.origin)} and ${nameOf(between.toward)}`;
  if (!system) return place?.hex ? "an empty hex" : "an unknown place";
  const names = [nameOf(system)];
  if (region) names.unshift(nameOf(system, region));
  if (site) names.unshift(nameOf(system, region ?? "", site));
  return names.join(", ") + (place?.inPort && !region ? " port" : "");
}

/** What the map lacks goes by its id. */
export function placeName(map: AnyMap, place: AnyPlace | null | undefined): string {
  if (place?.hex && !place.system) return `empty hex ${hexName(map, place.hex)}`;
  return placeInWords(place, (systemId, regionId, siteId) => {
    const system = systemOf(map, systemId);
    const region = system?.regions?.find(({ id }) => id === regionId);
    if (siteId) return region?.sites?.find(({ id }) => id === siteId)?.name ?? siteId;
    return regionId ? (region?.name ?? regionId) : system ? starName(map, system) : systemId;
  });
}

export function stopsOf(connection: MapConnection): string[] {
  return connection.stops ?? connection.between ?? [];
}

/** The map's lists of ley-lines, gates or the like, each with the name of its field. */
export function connectionLists(map: AnyMap): [string, MapConnection[]][] {
  const joinsStars = (item: unknown) => isFields(item) && Array.isArray(item.stops ?? item.between);
  const lists: [string, MapConnection[]][] = [];
  for (const [name, value] of Object.entries(map)) {
    if (Array.isArray(value) && value.some(joinsStars)) lists.push([name, value as MapConnection[]]);
  }
  return lists;
}

function axial({ col, row }: { col: number; row: number }, layout: string): [number, number] {
  const [across, along] = layout.endsWith("Q") ? [col, row] : [row, col];
  const shift = layout.startsWith("odd") ? Math.floor(across / 2) : Math.ceil(across / 2);
  return [across, along - shift];
}

/** Undefined if either system has no hex. */
export function hexesBetween(map: AnyMap, first: string | undefined, second: string | undefined): number | undefined {
  const from = systemOf(map, first)?.hex;
  const to = systemOf(map, second)?.hex;
  if (!from || !to) return undefined;
  const [q0, r0] = axial(from, map.hexLayout ?? "oddQ");
  const [q1, r1] = axial(to, map.hexLayout ?? "oddQ");
  return Math.max(Math.abs(q0 - q1), Math.abs(r0 - r1), Math.abs(q0 + r0 - q1 - r1));
}

/** The hexes from each stop of a line to the next. One that nothing measures counts as 1. */
export function hopsOf(map: AnyMap, line: MapConnection): number[] {
  const stops = stopsOf(line);
  return line.hopHexes ?? stops.slice(1).map((stop, at) => hexesBetween(map, stops[at], stop) ?? 1);
}

/** Along the line between two of its stops, or undefined if one is not on it. */
export function hexesAlong(map: AnyMap, line: MapConnection, first: string, second: string): number | undefined {
  const ends = [first, second].map((id) => stopsOf(line).indexOf(id));
  if (ends.includes(-1)) return undefined;
  const hops = hopsOf(map, line).slice(Math.min(...ends), Math.max(...ends));
  return hops.reduce((total, hexes) => total + hexes, 0);
}

/** Whether every part of a place is on this map. A system that lists no regions takes any, and so with sites. */
export function isOnMap(map: AnyMap, place: AnyPlace): boolean {
  if (place.between) {
    const { line, origin, toward, hexes } = place.between;
    const listed = connectionLists(map)
      .flatMap(([, list]) => list)
      .find(({ id }) => id === line);
    return listed !== undefined && hexes <= (hexesAlong(map, listed, origin, toward) ?? -1);
  }
  if (place.hex && !place.system) return true;
  const system = systemOf(map, place.system);
  if (!system?.regions || !place.region) return Boolean(system);
  const region = system.regions.find(({ id }) => id === place.region);
  if (!region?.sites || !place.site) return Boolean(region);
  return region.sites.some(({ id }) => id === place.site);
}
