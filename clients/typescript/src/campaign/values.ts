// JSON values, read as the service reads them: a field that is null counts as absent.
import type { Fields } from "./model.js";

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function keysOf(...objects: Fields[]): string[] {
  return [...new Set(objects.flatMap((object) => Object.keys(object)))];
}

export function same(first: unknown, second: unknown): boolean {
  if ((first ?? null) === (second ?? null)) return true;
  if (Array.isArray(first) && Array.isArray(second)) {
    return first.length === second.length && first.every((item, at) => same(item, second[at]));
  }
  return isFields(first) && isFields(second) && keysOf(first, second).every((key) => same(first[key], second[key]));
}

export function withoutNulls<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutNulls) as Value;
  if (!isFields(value)) return value;
  const present = Object.entries(value).filter(([, item]) => item !== null && item !== undefined);
  return Object.fromEntries(present.map(([key, item]) => [key, withoutNulls(item)])) as Value;
}
