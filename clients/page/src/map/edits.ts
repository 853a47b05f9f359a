// Changes to a map, as plain functions.
import {
  type AnyMap,
  type Campaign,
  connectionLists,
  type Fields,
  hexesAlong,
  hexesBetween,
  type MapConnection,
  newSeed,
  type OpenForm,
  patchFields,
  same,
  stopsOf,
} from "leygate-client";

import { asBefore } from "./hiding.js";

/** Null takes the form away. */
export function withForm(campaign: Campaign, id: string, form: OpenForm | null): Campaign {
  const { [id]: old, ...others } = campaign.forms ?? {};
  if (same(old, form)) return campaign;
  const forms = form ? { ...others, [id]: form } : others;
  return { ...campaign, forms: Object.keys(forms).length ? forms : undefined };
}

/** Never one that a deleted thing had, or merging an earlier download would write over the new thing. */
export function newId(kind: string): string {
  return `${kind}-${newSeed().slice(0, 8)}`;
}

export function connectionsOf(map: AnyMap, list: string | undefined): MapConnection[] {
  return (map[list ?? ""] ?? []) as MapConnection[];
}

/** Where a thing is in its list now. A gate has no id, so it goes by its terms, or else by its ends. */
export function indexOf(things: Fields[], thing: Fields | null): number {
  if (!thing) return -1;
  if (thing.id) return things.findIndex(({ id }) => id === thing.id);
  const exact = things.findIndex((other) => same(other, thing));
  const namesakes = things.filter(({ between }) => same(between, thing.between));
  return exact >= 0 || namesakes.length !== 1 ? exact : things.findIndex((other) => other === namesakes[0]);
}

function placeOf(things: Fields[], { original, value }: OpenForm): number {
  return indexOf(things, original ?? (value.id ? value : null));
}

/** The thing with the form's changes and those saved since it was opened, or undefined if one would undo the other. */
function withBoth(current: Fields, { original, value }: OpenForm): Fields | undefined {
  if (!original || same(current, original) || same(current, value)) return value;
  const both = patchFields(current, original, value);
  const hasBoth =
    same(patchFields(both, value, original), current) && same(patchFields(both, current, original), value);
  return hasBoth ? both : undefined;
}

/** Whether saving a form would undo what was saved since it was opened, as in another tab. */
export function clashes(things: Fields[], form: OpenForm): boolean {
  const current = things[placeOf(things, form)];
  return current !== undefined && !withBoth(current, form);
}

/** What was saved meanwhile stays. Where that clashes, the form wins, but reveals nothing. */
export function withDraft<Thing extends Fields>(things: Thing[], form: OpenForm<Thing>): Thing[] {
  const at = placeOf(things, form);
  const current = things[at];
  if (!current) return [...things, form.value];
  return things.with(at, (withBoth(current, form) ?? asBefore(true, current, form.value)) as Thing);
}

/** Lengths that the grid gives are not written down, so that they follow a star that moves. */
export function withHops(map: AnyMap, line: MapConnection, hops: number[]): MapConnection {
  const stops = stopsOf(line);
  const isAsOnTheGrid = hops.every((hexes, at) => hexes > 0 && hexes === hexesBetween(map, stops[at], stops[at + 1]));
  return { ...line, hopHexes: isAsOnTheGrid ? undefined : hops.map((hexes) => Math.max(hexes, 1)) };
}

/** Stops that were neighbours keep the length between them. */
export function withStops(map: AnyMap, connection: MapConnection, stops: string[]): MapConnection {
  const old = connection.stops;
  if (!old) return { ...connection, between: stops };
  const hops = stops.slice(1).map((stop, at) => {
    const before = stops[at] ?? stop;
    const along = hexesAlong(map, connection, before, stop);
    const wereNeighbours = along !== undefined && Math.abs(old.indexOf(before) - old.indexOf(stop)) === 1;
    return wereNeighbours ? along : (hexesBetween(map, before, stop) ?? along ?? 1);
  });
  return withHops(map, { ...connection, stops }, hops);
}

/** Lines go on without the star. A connection that is left with one end goes too. */
export function withoutStar(map: AnyMap, id: string): AnyMap {
  const others = (ids: string[]) => ids.filter((other) => other !== id);
  const systems = map.systems
    .filter((system) => system.id !== id)
    .map((system) => (system.reachableFrom ? { ...system, reachableFrom: others(system.reachableFrom) } : system));
  const changed: AnyMap = { ...map, systems };
  for (const [list, connections] of connectionLists(map)) {
    const lasting = connections.filter((connection) => others(stopsOf(connection)).length > 1);
    changed[list] = lasting.map((connection) => {
      return stopsOf(connection).includes(id) ? withStops(map, connection, others(stopsOf(connection))) : connection;
    });
  }
  return changed;
}
