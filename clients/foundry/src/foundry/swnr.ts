// All that the module knows of the `swnr` system's actors.
import type { Damage, ShipSystem } from "leygate-client";

import type { Choice } from "../atlas.js";
import { POOLS, type Values } from "../fields.js";
import { Mistake } from "../mistake.js";
import { systemLines } from "../ship-systems.js";
import { say } from "./words.js";

// Foundry's types know no system's kinds of actor and item.
interface Entry {
  id: string;
  name: string;
  type: string;
}

interface SwnrItem extends Entry {
  system: { broken?: boolean; destroyed?: boolean; rank?: number; pool?: string; level?: number | null };
}

interface Ship {
  fuel: { value: number; max: number };
  spikeDrive: { value: number; max: number };
  creditPool: number;
  roles: { bridge: string | null };
}

interface Pilot {
  stats?: { int: { mod: number } };
  /** An NPC has this in place of skills and attributes. */
  skillBonus?: number;
}

type SwnrActor<System> = Actor.Implementation & { system: System };

const FITTINGS = ["shipFitting", "shipWeapon", "shipDefense"];
/** The drive is a figure on the sheet, not an item. */
const DRIVE = "spikeDrive";

export function ships(): Choice[] {
  return shipSheets().map(({ value, label }) => ({ value, label }));
}

/** Whether the GM may be looking at another sheet of this ship than the one that a voyage changes. */
export function hasUnlinkedToken(id: string): boolean {
  return shipSheets().some(({ tokenOf }) => tokenOf === id);
}

/** A token has a sheet of its own unless it is linked, and a ship's token is not linked by default. */
function shipSheets(): (Choice & { actor: SwnrActor<Ship>; tokenOf?: string })[] {
  if (game.system.id !== "swnr") return [];
  const sheets = [];
  for (const actor of game.actors.contents as unknown as (SwnrActor<Ship> & Entry)[]) {
    if ((actor.type as string) !== "ship") continue;
    for (const scene of game.scenes.contents) {
      for (const token of scene.tokens.contents) {
        if (token.actorId !== actor.id || token.actorLink || !token.actor) continue;
        const label = say("travel.token", { ship: token.name, scene: scene.name });
        sheets.push({ value: token.uuid, label, actor: token.actor as SwnrActor<Ship>, tokenOf: actor.id });
      }
    }
    sheets.push({ value: actor.id, label: actor.name, actor });
  }
  return sheets;
}

/** The form's values that the ship and its pilot supply, and the fittings with their ids. */
export function readShip(id: string): { values: Values; systems: ShipSystem[] } {
  const ship = shipActor(id);
  const { fuel, spikeDrive, creditPool, roles } = ship.system;
  const systems = items(ship)
    .filter(({ type }) => FITTINGS.includes(type))
    .map(({ id, name, system }): ShipSystem => {
      return { id, name, state: system.destroyed ? "destroyed" : system.broken ? "disabled" : "working" };
    });
  systems.push({ id: DRIVE, name: say("travel.drive"), state: spikeDrive.value > 0 ? "working" : "disabled" });
  const pilot = game.actors.get(roles.bridge ?? "") as SwnrActor<Pilot> | undefined;
  const values = {
    fuel: String(Math.max(0, fuel.value)),
    fuelCapacity: String(Math.max(fuel.max, fuel.value)),
    credits: String(Math.max(0, Math.floor(creditPool))),
    systems: systemLines(systems),
    ...(pilot && readPilot(pilot)),
  };
  return { values, systems };
}

/** Subtracts, so that what was bought or earned since the roll stands. */
export async function spend(id: string, fuel: number, credits: number): Promise<void> {
  const ship = shipActor(id);
  const left = Math.max(0, ship.system.fuel.value - fuel);
  await ship.update({ system: { fuel: { value: left }, creditPool: ship.system.creditPool - credits } });
}

export async function markDamage(id: string, damage: Damage[]): Promise<void> {
  const ship = shipActor(id);
  const states = new Map(damage.map(({ system, state }) => [system, state]));
  const changes = [...states]
    .filter(([item]) => ship.items.has(item))
    .map(([item, state]) => ({
      _id: item,
      // The system keeps these three exclusive.
      system: { broken: state !== "destroyed", destroyed: state === "destroyed", juryRigged: false },
    }));
  const drive = states.get(DRIVE);
  if (drive) {
    const value = drive === "damaged" ? Math.max(0, ship.system.spikeDrive.value - 1) : 0;
    await ship.update({ system: { spikeDrive: { value } } });
  }
  if (changes.length) await ship.updateEmbeddedDocuments("Item", changes);
}

function readPilot(pilot: SwnrActor<Pilot>): Values {
  const named = (name: RegExp) => items(pilot).filter((item) => name.test(item.name));
  const skill = named(/^pilot$/i).find(({ type }) => type === "skill")?.system;
  return {
    skill: String(skill?.rank ?? pilot.system.skillBonus ?? -1),
    attribute: String(pilot.system.stats?.int.mod ?? 0),
    // The pool may be `ask`, which leaves it to the GM.
    ...(POOLS.some((pool) => pool === skill?.pool) && { pool: skill?.pool }),
    ...(named(/^starfarer\b/i).length > 0 && { starfarer: "on" }),
  };
}

function shipActor(id: string): SwnrActor<Ship> {
  const actor = shipSheets().find(({ value }) => value === id)?.actor;
  if (!actor) throw new Mistake("mend.shipGone");
  return actor;
}

function items(actor: Actor.Implementation): SwnrItem[] {
  return actor.items.contents as unknown as SwnrItem[];
}
