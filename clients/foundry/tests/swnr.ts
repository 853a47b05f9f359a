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
        name: "Plasma beam",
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
    { id: "skill", name: "Pilot", type: "skill", system: { rank: 0, pool: "3d6kh2" } },
  ],
};

export const swnr: Partial<World> = { system: "swnr", actors: [ship(), pilot] };
