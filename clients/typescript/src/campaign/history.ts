// An entry is history. It keeps the names of its day, and knows the things that it tells of by their ids, so that
// renaming or deleting one changes neither what it says nor who may read it.
import { connectionLists, placeInWords, placeName, stopsOf, titleOf } from "./maps.js";
import type { AnyMap, AnyPlace, Campaign, Entry, Fields, MapHex, Memory, RolledEntry } from "./model.js";
import { isFieldsList } from "./patches.js";
import { patternOf, publicConnection, secretsOf, textsIn } from "./secrets.js";
import { isFields, same } from "./values.js";

interface Thing {
  name: string;
  /** Also if it is inside something hidden. */
  hidden: boolean;
}

const placeKey = (...ids: (string | undefined)[]) => `place ${ids.filter(Boolean).join("/")}`;
const hexKey = ({ col, row }: MapHex) => `hex ${col},${row}`;
const lineKey = (id: string) => `line ${id}`;
/** A gate has no id, so all those between two stars count as one. */
const linkKey = (ends: string[]) => `link ${ends.toSorted().join("/")}`;

const thingsOfMaps = new WeakMap<AnyMap, Map<string, Thing>>();

/** By key. */
function thingsOf(map: AnyMap): Map<string, Thing> {
  const known = thingsOfMaps.get(map);
  if (known) return known;
  const things = new Map<string, Thing>();
  for (const system of map.systems) {
    things.set(placeKey(system.id), { name: titleOf(system), hidden: Boolean(system.hidden) });
    for (const region of system.regions ?? []) {
      const hidden = Boolean(system.hidden) || Boolean(region.hidden);
      things.set(placeKey(system.id, region.id), { name: titleOf(region), hidden });
      for (const site of region.sites ?? []) {
        const thing = { name: titleOf(site), hidden: hidden || Boolean(site.hidden) };
        things.set(placeKey(system.id, region.id, site.id), thing);
      }
    }
  }
  for (const connection of connectionLists(map).flatMap(([, list]) => list)) {
    const key = connection.id ? lineKey(connection.id) : linkKey(stopsOf(connection));
    const hidden = !publicConnection(map, connection) || Boolean(things.get(key)?.hidden);
    things.set(key, { name: connection.name ?? connection.id ?? "", hidden });
  }
  thingsOfMaps.set(map, things);
  return things;
}

/** The keys of the places and lines that a value has by id, at any depth. */
function keysIn(value: unknown): string[] {
  if (!isFields(value)) return Array.isArray(value) ? value.flatMap(keysIn) : [];
  const { system, region, site, line, origin, toward, between } = value as Record<string, string | undefined> & Fields;
  const ends = Array.isArray(between) ? (between as string[]) : [];
  const keys = [origin, toward, ...ends].filter((id) => typeof id === "string").map((id) => placeKey(id));
  if (typeof system === "string") keys.push(placeKey(system), placeKey(system, region), placeKey(system, region, site));
  if (typeof line === "string") keys.push(lineKey(line));
  if (ends.length) keys.push(linkKey(ends));
  return [...keys, ...Object.values(value).flatMap(keysIn)];
}

/** The stars that an entry's ship has been at or passed, in order. */
export function trackOf({ request, result }: RolledEntry): string[] {
  const systems = [request.origin?.system, request.legs?.[0]?.origin?.system];
  for (const { passes = [], location } of result.timeline) {
    systems.push(...passes.map(({ system }) => system), location?.system);
  }
  const known = systems.filter((system) => typeof system === "string");
  return known.filter((system, at) => system !== known[at - 1]);
}

/** What an entry has by id, and its words. */
function toldBy(entry: Entry): { keys: string[]; text: string } {
  if (entry.kind === "correction") {
    const [from, to] = [entry.from, entry.to].map(({ ship }) => (isFieldsList(ship?.rutters) ? ship.rutters : []));
    const only = (these: Fields[] = [], those: Fields[] = []) => these.filter((a) => !those.some((b) => same(a, b)));
    return { keys: keysIn([entry.to.location, only(from, to), only(to, from)]), text: entry.note };
  }
  const { summary, timeline, notices, pending, location, rolls } = entry.result;
  const keys = keysIn([{ ...entry.request, map: null, ship: null }, entry.destination, location, timeline]);
  // Only a request with hidden things can have used a hidden gate, of two between the same stars.
  const track = entry.request.includeHidden ? trackOf(entry) : [];
  keys.push(...track.slice(1).map((system, at) => linkKey([system, track[at] ?? ""])));
  const texts = [...timeline, ...notices].map(({ text }) => text);
  const options = [pending, ...rolls].map((roll) => roll?.options);
  return { keys, text: textsIn([entry.title, summary, pending?.text, texts, options]).join("\n") };
}

/** The things of a map that an entry tells of, by key. */
function toldOf(entry: Entry, map: AnyMap): [string, Thing][] {
  const { keys, text: written } = toldBy(entry);
  // The service writes a name as the map does. A GM may not.
  const spelt = (words: string) => (entry.kind === "correction" ? words.toLowerCase() : words);
  const text = spelt(written);
  const things = [...thingsOf(map)];
  const told = new Set(keys);
  const candidates = things.filter(([, { name }]) => name && text.includes(spelt(name)));
  for (const name of new Set(text.match(patternOf(candidates.map(([, thing]) => spelt(thing.name)))))) {
    const namesakes = candidates.filter(([, thing]) => spelt(thing.name) === name);
    if (namesakes.some(([key]) => told.has(key))) continue;
    // A name that an open thing shares gives nothing away.
    if (namesakes.length > 1 && namesakes.some(([, { hidden }]) => !hidden)) continue;
    for (const [key] of namesakes) told.add(key);
  }
  return things.filter(([key]) => told.has(key));
}

/** The map decides for what is on it. What has left it stays as it was last seen. */
function secretsOn(map: AnyMap, { names, secrets }: Memory): string[] {
  const keys = new Set([...Object.keys(names), ...secrets]);
  return [...keys].filter((key) => thingsOf(map).get(key)?.hidden ?? secrets.includes(key));
}

/** The entry with the names and secrets of what it now tells of. A request's own map is that of its day. */
export function withMemory<Kind extends Entry>(entry: Kind, map: AnyMap): Kind {
  const ownMap = entry.kind === "correction" ? null : entry.request.map;
  const told = [...toldOf(entry, map), ...(ownMap ? toldOf(entry, ownMap) : [])];
  const names = Object.fromEntries(told.map(([key, { name }]) => [key, name]));
  const places =
    entry.kind === "correction" ? [entry.to.location] : [entry.request.origin, entry.request.legs?.[0]?.origin];
  for (const place of places) {
    if (place?.hex) names[hexKey(place.hex)] = placeName(map, place);
  }
  const secrets = told.filter(([key, { hidden }]) => hidden || entry.secrets.includes(key)).map(([key]) => key);
  return { ...entry, names, secrets: secretsOn(map, { names, secrets }) };
}

const notesOnMaps = new WeakMap<AnyMap, WeakMap<Entry, Memory>>();

/** A note may name a thing before it is on the map, or before it has that name. */
function memoryOn(map: AnyMap, entry: Entry): Memory {
  if (entry.kind !== "correction" || !entry.note) return entry;
  const notes = notesOnMaps.get(map) ?? new WeakMap<Entry, Memory>();
  notesOnMaps.set(map, notes);
  let memory = notes.get(entry);
  if (!memory) {
    const names = Object.fromEntries(toldOf(entry, map).map(([key, { name }]) => [key, name]));
    memory = { names: { ...names, ...entry.names }, secrets: entry.secrets };
    notes.set(entry, memory);
  }
  return memory;
}

/** Puts in another map. The log and the import's report note what was hidden as it left the old one. */
export function withMap(campaign: Campaign, map: AnyMap): Campaign {
  const log = campaign.log.map((entry) => {
    const old = memoryOn(campaign.map, entry);
    const secrets = secretsOn(map, { names: old.names, secrets: secretsOn(campaign.map, old) });
    const isKnown = same(secrets, entry.secrets) && same(old.names, entry.names);
    return isKnown ? entry : { ...entry, names: old.names, secrets };
  });
  const report = campaign.report?.map((remark) => {
    return secretsOf(campaign.map).outlastIn(remark.text, secretsOf(map)) ? { ...remark, hidden: true } : remark;
  });
  return { ...campaign, map, log, ...(report && { report }) };
}

/** Whether an entry tells of something that is hidden, or that was hidden when it left the map. */
export function isSecret(map: AnyMap, entry: Entry): boolean {
  return secretsOn(map, memoryOn(map, entry)).length > 0;
}

/** A place that an entry tells of, by the names of its day. */
export function placeIn({ names }: Memory, place: AnyPlace | null | undefined): string {
  const label = place?.hex && names[hexKey(place.hex)];
  if (label) return label;
  return placeInWords(place, (system, region, site) => {
    const star = names[placeKey(system)];
    // A system that lists no regions takes any, and so with sites.
    return names[placeKey(system, region, site)] ?? (star && (site ?? region)) ?? "a place that has left the map";
  });
}

export function lineIn({ names }: Memory, id: string): string {
  return names[lineKey(id)] ?? "a line that has left the map";
}
