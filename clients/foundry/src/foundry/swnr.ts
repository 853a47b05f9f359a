// All that the module knows of the `swnr` system's actors.
import { withoutNulls, type AnyShip, type Fields } from "leygate-client";

import type { ListedSystem } from "../ship-systems.js";
import { say } from "./words.js";

// Foundry's types know no system's kinds of actor and item.
interface SwnrItem {
  id: string;
  name: string;
  type: string;
  system: { broken?: boolean; destroyed?: boolean; rank?: number; pool?: string; level?: number | null };
}

interface Ship {
  fuel: { value: number; max: number };
  spikeDrive: { value: number; max: number };
  creditPool: number;
  roles: { bridge: string | null };
  crewMembers?: string[];
}

interface Pilot {
  stats?: { int: { mod: number } };
  /** An NPC has this in place of skills and attributes. */
  skillBonus?: number;
}

type SwnrActor<System> = Actor.Implementation & { id: string; system: System };

/** A ship in the sidebar, or a token of it that has a sheet of its own. */
export interface Sheet {
  id: string;
  name: string;
  label: string;
  actor: SwnrActor<Ship>;
  /** For a token, the id of its ship in the sidebar. */
  tokenOf?: string;
}

/** What an actor says of a ship or of its navigator. */
export interface Reading<Found> {
  found: Found;
  /** The fields that were looked for in vain. */
  missing?: string[];
  note?: string;
  /** Of a navigator. */
  actorId?: string;
}

/** The rulesets whose fuel, drive and pilot are those of Stars Without Number. */
const PILOTED = ["aether", "spikeDrill"];
/** "Pilot", the compendium's "Pilot (SWN/AWN/CWN) / Sail (WWN)", or "Navigation" from the classic list. */
const PILOT_SKILL = /^(pilot|navigation)\b/i;
const POOLS = ["2d6", "3d6kh2", "4d6kh2"];
const DRILL_FITTINGS = {
  fuelScoops: /scoop/i,
  advancedNavComputer: /advanced nav/i,
  courseRegulator: /course regulator/i,
};
const FITTINGS = ["shipFitting", "shipWeapon", "shipDefense"];
/** The drive is a figure on the sheet, not an item. */
const DRIVE = "spikeDrive";

/** A ship's token is not linked by default, so its sheet is the one in play and comes first. */
export function shipSheets(): Sheet[] {
  if (game.system.id !== "swnr") return [];
  const sheets: Sheet[] = [];
  for (const actor of game.actors.contents as unknown as SwnrActor<Ship>[]) {
    if ((actor.type as string) !== "ship") continue;
    for (const scene of game.scenes.contents) {
      for (const token of scene.tokens.contents) {
        if (token.actorId !== actor.id || token.actorLink || !token.actor) continue;
        const { uuid: id, name } = token;
        const label = say("travel.token", { ship: name, scene: scene.name });
        sheets.push({ id, name, label, actor: token.actor as SwnrActor<Ship>, tokenOf: actor.id });
      }
    }
    sheets.push({ id: actor.id, name: actor.name, label: actor.name, actor });
  }
  return sheets;
}

/** The fields of a ruleset's ship that the sheet has. */
export function readShip(sheet: Sheet, ruleset: string): Reading<AnyShip> {
  const { actor } = sheet;
  const { fuel, spikeDrive, creditPool } = actor.system;
  const systems = readSystems(actor);
  const ship = { credits: Math.floor(creditPool), systems };
  if (!PILOTED.includes(ruleset)) return { found: ship };
  const tank = { fuel: Math.max(0, fuel.value), fuelCapacity: Math.max(1, fuel.max, fuel.value) };
  const note = isSystemBound(sheet, ruleset) ? say("mend.systemDrive", { ship: sheet.name }) : undefined;
  if (ruleset === "aether") return { found: { ...ship, ...tank }, note };

  const named = (name: RegExp) => systems.filter((system) => name.test(system.name));
  const works = ({ state }: ListedSystem) => state === "working";
  const found: AnyShip = {
    ...ship,
    // By its name, the service would take a fitting such as "Drive-2 upgrade" for a second drive.
    systems: systems.map((system) => ({ essential: false, ...system })),
    fuel: tank.fuel,
    // The system does not raise the sheet's maximum for a bunker, though the GM may have.
    fuelCapacity: Math.max(tank.fuelCapacity, 1 + named(/\bfuel bunker/i).filter(works).length),
    driveRating: Math.max(1, spikeDrive.value || spikeDrive.max),
  };
  for (const [flag, name] of Object.entries(DRILL_FITTINGS)) {
    if (named(name).length) found[flag] = named(name).some(works);
  }
  return { found, missing: Object.keys(DRILL_FITTINGS).filter((flag) => !(flag in found)), note };
}

/** A System Drive takes the spike drive's place. It crosses a system as a drive-1 does, and cannot leave one. */
export function isSystemBound({ actor }: Sheet, ruleset: string): boolean {
  const isSystemDrive = ({ type, name }: SwnrItem) => type === "shipFitting" && /^system drive\b/i.test(name);
  return PILOTED.includes(ruleset) && items(actor).some(isSystemDrive);
}

function readSystems(actor: SwnrActor<Ship>): ListedSystem[] {
  const systems: ListedSystem[] = [];
  for (const { id, name, type, system } of items(actor)) {
    let state = "working";
    if (system.broken) state = "disabled";
    if (system.destroyed) state = "destroyed";
    if (FITTINGS.includes(type)) systems.push({ id, name, state });
  }
  const state = actor.system.spikeDrive.value > 0 ? "working" : "disabled";
  return [...systems, { id: DRIVE, name: say("travel.drive"), state, essential: true }];
}

/** With an empty bridge, the system's own drill takes the first character on the crew list, or else its first NPC. */
function pilotOf({ system }: SwnrActor<Ship>): SwnrActor<Pilot> | undefined {
  const actorOf = (id: string | null) => game.actors.get(id ?? "") as SwnrActor<Pilot> | undefined;
  const crew = (system.crewMembers ?? []).map(actorOf);
  const firstOf = (type: string) => crew.find((member) => member?.type === type);
  return actorOf(system.roles.bridge) ?? firstOf("character") ?? firstOf("npc");
}

/** The fields of a ruleset's navigator that the ship's pilot has. In other rulesets, the pilot only throws the dice. */
export function readPilot({ actor, name }: Sheet, ruleset: string): Reading<Fields> {
  const pilot = pilotOf(actor);
  if (!PILOTED.includes(ruleset)) return { found: {}, actorId: pilot?.id };
  if (!pilot) return { found: {}, note: say("travel.noPilot", { ship: name }) };
  const { stats, skillBonus } = pilot.system;
  const skills = items(pilot).filter(({ type, name }) => type === "skill" && PILOT_SKILL.test(name));
  const [skill] = skills.map(({ system }) => system).sort((a, b) => (b.rank ?? -1) - (a.rank ?? -1));
  const foci = items(pilot).filter(({ name }) => /^starfarer\b/i.test(name));
  const sought = {
    skill: skill?.rank ?? skillBonus,
    attribute: skillBonus === undefined ? stats?.int.mod : 0,
    // The pool may be `ask`, which leaves it to the GM.
    pool: POOLS.find((pool) => pool === skill?.pool?.toLowerCase()),
    // A new focus has level 0 until someone sets it.
    starfarer: foci.length ? Math.min(2, Math.max(1, ...foci.map(({ system }) => system.level ?? 0))) : undefined,
  };
  const found: Fields = withoutNulls(sought);
  // A log may hold the focus as this figure, which would otherwise outlast the pilot.
  if (foci.length && ruleset === "aether") found.autoSuccessUpTo = null;
  const note = say(pilot.id === actor.system.roles.bridge ? "travel.pilot" : "travel.crewPilot", { pilot: pilot.name });
  return { found, missing: Object.keys(sought).filter((key) => !(key in found)), note, actorId: pilot.id };
}

/** Adds, so that what was bought or earned since the roll stands. */
export async function addStores({ actor }: Sheet, fuel: number, credits: number): Promise<void> {
  const value = Math.max(0, actor.system.fuel.value + fuel);
  await actor.update({ system: { fuel: { value }, creditPool: actor.system.creditPool + credits } });
}

/** Takes the new state of each system by its id. */
export async function markSystems({ actor }: Sheet, states: Map<string, string>): Promise<void> {
  const changes = [];
  for (const [id, state] of states) {
    // The system keeps these three exclusive.
    const flags = {
      broken: !["working", "destroyed"].includes(state),
      destroyed: state === "destroyed",
      juryRigged: false,
    };
    if (actor.items.has(id)) changes.push({ _id: id, system: flags });
  }
  if (changes.length) await actor.updateEmbeddedDocuments("Item", changes);

  const drive = states.get(DRIVE);
  if (!drive) return;
  let value = 0;
  if (drive === "working") value = actor.system.spikeDrive.max;
  // A damaged drive still runs.
  if (drive === "damaged") value = Math.max(1, actor.system.spikeDrive.value - 1);
  await actor.update({ system: { spikeDrive: { value } } });
}

function items(actor: Actor.Implementation): SwnrItem[] {
  return actor.items.contents as unknown as SwnrItem[];
}
