import { count, duration, fieldAt, type ShipStatus } from "leygate-client";

import { rules } from "../state/desk.js";

/** A ship's stores and damage in a few words. Nothing here can name a place. */
export function factsOf({ ship }: ShipStatus): string[] {
  const field = fieldAt(rules.value?.trip, "ship");
  const facts: string[] = [];
  if (typeof ship.credits === "number") {
    facts.push(ship.credits < 0 ? `in debt by ${count(-ship.credits, "credit")}` : count(ship.credits, "credit"));
  }
  const tank = ship.fuelCapacity ?? fieldAt(field, "fuelCapacity")?.default;
  if (typeof tank === "number") facts.push(`fuel ${ship.fuel ?? tank}/${tank}`);
  for (const { name, label } of field?.fields ?? []) {
    const value = ship[name];
    if (name.endsWith("Minutes") && typeof value === "number" && value)
      facts.push(`${label.toLowerCase()} ${duration(value)}`);
  }
  if (ship.unrefined) facts.push("unrefined");
  if (ship.inAether) facts.push("in the Aether");
  if (ship.driveHits) facts.push(count(ship.driveHits, "drive hit"));
  if (ship.wrecked) facts.push("wrecked");
  for (const { name, state } of ship.systems ?? []) {
    if (state && state !== "working") facts.push(`${name} ${state}`);
  }
  return facts;
}
