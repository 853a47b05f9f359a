// Laying a change over a value that may itself have changed since, as when the entry before a correction is re-rolled.
import type { Fields } from "./model.js";
import { isFields, keysOf, same, withoutNulls } from "./values.js";

/** Of a ship's system or rutter, or of a port of call. */
export function identityOf(item: Fields): string {
  const ends = Array.isArray(item.between) ? item.between.toSorted() : undefined;
  return JSON.stringify(item.id ?? item.name ?? item.line ?? ends ?? item.place ?? item);
}

export function isFieldsList(value: unknown): value is Fields[] {
  return Array.isArray(value) && value.every(isFields);
}

function patchList(now: Fields[], from: Fields[], to: Fields[]): Fields[] {
  const find = (list: Fields[], item: Fields) => list.find((other) => identityOf(other) === identityOf(item));
  const patched: Fields[] = [];
  for (const item of now) {
    const [before, after] = [find(from, item), find(to, item)];
    if (after) patched.push(patchFields(item, before ?? {}, after));
    else if (!before) patched.push(item);
  }
  const added = to.filter((item) => !find(from, item) && !find(now, item));
  return [...patched, ...added];
}

export function patchFields(now: Fields, from: Fields, to: Fields): Fields {
  const patched = { ...now };
  for (const key of keysOf(from, to)) {
    if (same(from[key], to[key])) continue;
    const [current, before, after] = [now[key], from[key] ?? [], to[key] ?? []];
    if (isFieldsList(current) && isFieldsList(before) && isFieldsList(after) && !same(current, before)) {
      patched[key] = patchList(current, before, after);
    } else {
      patched[key] = to[key];
    }
  }
  return withoutNulls(patched);
}
