// What is hidden in one version of a map, carried over to another.
import { type AnyMap, connectionLists, type Fields, isFields, same, stopsOf } from "leygate-client";

/** The thing, with nothing in it hidden. */
export function revealed<Thing>(thing: Thing): Thing {
  if (Array.isArray(thing)) return thing.map(revealed) as Thing;
  if (!isFields(thing)) return thing;
  const kept = Object.entries(thing).filter(([key]) => key !== "hidden");
  return Object.fromEntries(kept.map(([key, value]) => [key, revealed(value)])) as Thing;
}

/** The surest first. An import makes its ids from names, so a thing that was renamed has a new one. */
const MARKS: ((thing: Fields) => unknown)[] = [
  ({ id }) => id,
  ({ name }) => (typeof name === "string" ? name.toLowerCase() : undefined),
  ({ hex }) => (isFields(hex) ? [hex.col, hex.row].join() : undefined),
  (thing) => (stopsOf(thing).length ? JSON.stringify(stopsOf(thing).toSorted()) : undefined),
];

/** What each thing of a list was before. Namesakes, such as two gates between the same stars, keep their order. */
function formerSelves(before: Fields[], after: Fields[]): Map<unknown, Fields> {
  const selves = new Map<unknown, Fields>();
  const unpaired = new Set(before);
  for (const markOf of MARKS) {
    const waiting = new Map<unknown, Fields[]>();
    for (const thing of unpaired) waiting.set(markOf(thing), [...(waiting.get(markOf(thing)) ?? []), thing]);
    for (const thing of after) {
      const self = markOf(thing) && !selves.has(thing) ? waiting.get(markOf(thing))?.shift() : undefined;
      if (!self) continue;
      selves.set(thing, self);
      unpaired.delete(self);
    }
  }
  return selves;
}

/** With no hex and no stops, a thing that was renamed cannot be told from a new one. */
function hasOnlyAName(thing: unknown): thing is Fields {
  return isFields(thing) && !thing.hex && !stopsOf(thing).length;
}

function hasLostASecret(before: unknown[], selves: Map<unknown, Fields>): boolean {
  const found = new Set(selves.values());
  return before.filter(hasOnlyAName).some((thing) => !found.has(thing) && !same(thing, revealed(thing)));
}

/** The old map, with its connections between the ids that their stars have on the new one. Of another sector, nothing. */
export function withEndsAsOn(before: AnyMap, after: AnyMap): AnyMap {
  const selves = formerSelves(before.systems, after.systems);
  if (!selves.size) return { systems: [] };
  const ids = new Map(after.systems.map((star) => [selves.get(star)?.id, star.id]));
  const lists = connectionLists(before).map(([name, list]): [string, unknown] => {
    return [name, list.map((each) => ({ ...each, stops: stopsOf(each).map((id) => ids.get(id) ?? id) }))];
  });
  return { ...before, ...Object.fromEntries(lists) };
}

/** The new map, with all that the old one hid hidden again, or else with all that it showed shown again. */
export function asBefore<Thing>(hidden: boolean, before: unknown, after: Thing): Thing {
  if (Array.isArray(before) && Array.isArray(after)) {
    const selves = formerSelves(before.filter(isFields), after.filter(isFields));
    const mayBeRenamed = hidden && hasLostASecret(before, selves);
    return after.map((thing: unknown) => {
      if (mayBeRenamed && hasOnlyAName(thing) && !selves.has(thing)) return { ...thing, hidden };
      return asBefore(hidden, selves.get(thing), thing);
    }) as Thing;
  }
  if (!isFields(before) || !isFields(after)) return after;
  const thing = Object.fromEntries(
    Object.entries(after).map(([key, item]) => [key, asBefore(hidden, before[key], item)]),
  );
  return (Boolean(before.hidden) === hidden ? { ...thing, hidden: hidden || undefined } : thing) as Thing;
}
