import { count, duration, type ShipStatus } from "leygate-client";

import { fieldAt } from "../forms/schema.js";
import { rules } from "../state/desk.js";

/** A ship's stores and damage in a few words. Nothing here can name a place. */
export function factsOf({ ship }: ShipStatus): string[] {
  const field = fieldAt(rules.value?.trip, "ship");
  const facts: string[] = [];
  if (typeof ship.credits === "number") facts.push(count(ship.credits, "credit"));
  const tank = ship.fuelCapacity ?? fieldAt(field, "fuelCapacity")?.default;
  if (typeof tank === "number") facts.push(`fuel ${ship.fuel ?? tank}/${tank}`);
  for (const { name, label } of field?.fields ?? []) {
    const value = ship[name];
    if (name.endsWith("Minutes") && typeof value === "number" && value)
      facts.push(`${label.toLowerCase()} ${duration(value)}`);
  }
  if (ship.inAether) facts.push("in the Aether");
  for (const { name, state } of ship.systems ?? []) {
    if (state && state !== "working") facts.push(`${name} ${state}`);
  }
  return facts;
}
