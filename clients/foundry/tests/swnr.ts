// Made-up actors. Their items are named as in the compendium of `swnr` 2.3.0.
import type { ActorData, World } from "./stand-in/world.js";

export function ship(system: object = {}): ActorData {
  return {
    id: "ship",
    name: "Kettle",
    type: "ship",
    system: {
      fuel: { value: 4, max: 6 },
      spikeDrive: { value: 2, max: 2 },
      creditPool: 1000,
      roles: { bridge: "pilot" },
      ...system,
    },
    items: [
      { id: "scoops", name: "Fuel scoops", type: "shipFitting", system: { broken: true, destroyed: false } },
      {
        id: "beam",
        name: "Plasma Beam",
        type: "shipWeapon",
        system: { broken: false, destroyed: false, juryRigged: true },
      },
      { id: "tea", name: "Tea", type: "item", system: {} },
    ],
  };
}

export const pilot: ActorData = {
  id: "pilot",
  name: "The pilot",
  type: "character",
  system: { stats: { int: { mod: 1 } } },
  items: [
    { id: "fix", name: "Fix", type: "skill", system: { rank: 3, pool: "2d6" } },
    { id: "skill", name: "Pilot (SWN/AWN/CWN) / Sail (WWN)", type: "skill", system: { rank: 0, pool: "3d6kh2" } },
  ],
};

export const swnr: Partial<World> = { system: "swnr", actors: [ship(), pilot] };

/** With a tank of one load. */
export function fitted(fuel: number, ...names: string[]): ActorData {
  const items = names.map((name, at) => ({ id: `fitting${at}`, name, type: "shipFitting", system: {} }));
  return { ...ship({ fuel: { value: fuel, max: 1 } }), items };
}

export function worldOf(kettle: ActorData, onBridge = pilot): Partial<World> {
  return { system: "swnr", actors: [kettle, onBridge] };
}

/** In a row, 2 hexes apart. Only Brine sells fuel. */
export const drillMap = {
  systems: [
    { id: "ash", name: "Ash", hex: { col: 0, row: 0 }, regions: [{ id: "hob", name: "Hob" }] },
    { id: "brine", name: "Brine", hex: { col: 0, row: 2 }, colonized: true },
    { id: "coal", name: "Coal", hex: { col: 0, row: 4 } },
  ],
};
