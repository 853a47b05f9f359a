// Replaying a correction. The entries before it may since have been re-rolled, finished or struck out,
// so it is laid over the ship as a change from one value to another, and not as a new ship.
import type { AnyShip, Fields } from "./model.js";
import { isFields, keysOf, same, withoutNulls } from "./values.js";

/** Of a ship's system or rutter. */
export function identityOf(item: Fields): string {
  return JSON.stringify(item.id ?? item.name ?? item.line ?? item.between ?? item);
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

/** Credits and fuel add up: 1,000 credits given stay 1,000 credits given, whatever the voyage before them cost. */
export function patchShip(now: AnyShip, from: AnyShip, to: AnyShip): AnyShip {
  const ship: AnyShip = patchFields(now, from, to);
  if (typeof now.credits === "number" && typeof from.credits === "number" && typeof to.credits === "number") {
    ship.credits = Math.max(0, now.credits + to.credits - from.credits);
  }
  // With no figure for its fuel, a tank is full.
  const [fuelNow, fuelBefore] = [now.fuel ?? now.fuelCapacity, from.fuel ?? now.fuelCapacity];
  if (typeof fuelNow === "number" && typeof fuelBefore === "number" && typeof to.fuel === "number") {
    ship.fuel = Math.max(0, fuelNow + to.fuel - fuelBefore);
  }
  if (ship.fuel && typeof ship.fuelCapacity === "number") ship.fuel = Math.min(ship.fuel, ship.fuelCapacity);
  return ship;
}
