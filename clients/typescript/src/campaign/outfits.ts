// What a GM starts with in the built-in rulesets. Any other starts from its schema's defaults.
import type { AnyLeg, AnyShip, Fields } from "./model.js";

interface Outfit {
  ship: AnyShip;
  navigator: Fields;
  /** A file in `static/maps/`. Only the fields that the ruleset knows are taken from it. */
  example?: string;
  /** What the ship needs besides, to get about on that map. */
  exampleShip?: AnyShip;
  /** The terms of a new ley-line or gate. */
  connection?: Fields;
  /** The leg that a crossing with no map starts from. */
  crossing?: AnyLeg;
}

function systems(...names: string[]) {
  return names.map((name) => ({ name }));
}

export const OUTFITS: Record<string, Outfit | undefined> = {
  aether: {
    ship: { systems: systems("Sails", "Sensors", "Life support") },
    navigator: { skill: 1 },
    example: "lantern-reach.json",
    connection: { rank: 3 },
    crossing: { kind: "leyLine", rank: 3, hexes: 2, rutter: { source: "atlas" } },
  },
  voidGate: {
    ship: { driveRating: 1, systems: systems("Void drive", "Thrusters", "Life support") },
    navigator: { skill: 60 },
    example: "ledger-districts.json",
    connection: { time: 4, unit: "weeks" },
    crossing: { kind: "gate", time: 4, unit: "weeks" },
  },
  spikeDrill: {
    ship: {},
    navigator: { skill: 1 },
    crossing: { kind: "drill", hexes: 1 },
    example: "kiln-verge.json",
    exampleShip: { driveRating: 2, fuelCapacity: 2, fuelScoops: true },
  },
  jumpSpace: {
    ship: { jumpRating: 2, fuelCapacity: 40 },
    navigator: { skill: 1 },
    crossing: { kind: "jump", parsecs: 2 },
    example: "tallow-main.json",
  },
};
