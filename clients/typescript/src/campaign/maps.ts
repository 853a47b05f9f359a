// Looking things up on any ruleset's map.
import type { AnyMap, AnyPlace, MapConnection, MapSystem, MapThing } from "./model.js";
import { isFields } from "./values.js";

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

/** As the chart labels it, such as "0304". Where sectors lie side by side, each has its own 32 by 40. */
export function hexLabel(map: AnyMap, hex: { col: number; row: number }): string {
  const within = (number: number, size: number) =>
    map.labelsBySector ? ((((number - 1) % size) + size) % size) + 1 : number;
  const [col, row] = [within(hex.col, 32), within(hex.row, 40)];
  if (col < 0 || row < 0) return `${col}, ${row}`;
  return [col, row].map((number) => String(number).padStart(2, "0")).join("");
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
  if (place?.hex && !place.system) return `empty hex ${hexLabel(map, place.hex)}`;
  return placeInWords(place, (systemId, regionId, siteId) => {
    const system = systemOf(map, systemId);
    const region = system?.regions?.find(({ id }) => id === regionId);
    if (siteId) return region?.sites?.find(({ id }) => id === siteId)?.name ?? siteId;
    return regionId ? (region?.name ?? regionId) : (system?.name ?? systemId);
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
