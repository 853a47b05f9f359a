// Opens what release 0.1.0 kept for this world: a map, each ship's form, and perhaps a voyage not yet applied.
import { addShip, newCampaign, newOrder, record, setPlan, stateOf } from "leygate-client";
import type { AnyMap, Campaign, RolledResult } from "leygate-client";

import { TYPED_SHIP, type Desk } from "./desk.js";
import { partsFrom, placeOf, type FieldName } from "./fields.js";
import { campaignStore, replaceCampaign, storeDesk } from "./foundry/storage.js";
import { shipSheets } from "./foundry/swnr.js";
import { say } from "./foundry/words.js";

export interface OldAtlas {
  ruleset: string;
  map: AnyMap;
}

/** An `actor` is an actor's id, or "" for the typed ship. */
export interface OldCampaign {
  address: string;
  actor: string | null;
  logs: Record<string, OldLog>;
  voyage: OldVoyage | null;
}

interface OldLog {
  values: Partial<Record<FieldName, string>>;
  /** The world's time at which the drive's charge stood as the values say. */
  driveSince: number;
}

interface OldVoyage {
  actor: string;
  crossing: RolledResult;
  fuelBurnt: number;
  chores: ("stores" | "damage" | "time" | "log")[];
}

export async function migrate(): Promise<void> {
  const world = game.world.id;
  if (world in game.settings.get("leygate", "desks")) return;
  const old = game.settings.get("leygate", "campaigns")[world];
  const atlases = game.settings.get("leygate", "atlases");
  const { [world]: atlas, ...otherAtlases } = atlases;
  if (!old) return;
  if (!atlas || campaignStore().campaign) return storeDesk({ address: old.address });

  const { campaign, desk } = converted(atlas, old);
  // A large map does not fit in the browser twice.
  await game.settings.set("leygate", "atlases", otherAtlases);
  try {
    replaceCampaign(campaign);
  } catch (error) {
    await game.settings.set("leygate", "atlases", atlases);
    throw error;
  }
  await storeDesk(desk);
}

function converted({ ruleset, map }: OldAtlas, old: OldCampaign): { campaign: Campaign; desk: Desk } {
  let campaign = newCampaign(ruleset, map);
  const shipId = old.actor === null ? null : idOf(old.actor);
  const desk: Desk = { address: old.address, shipId, ships: {}, voyage: null };
  for (const [actor, log] of Object.entries(old.logs)) {
    const id = idOf(actor);
    const name = shipSheets().find((sheet) => sheet.id === id)?.name ?? say("travel.newShip");
    const { ship, navigator, origin, destination, plan, desk: choices } = partsFrom(ruleset, valuesNow(log));
    campaign = addShip(campaign, { id, name, ship, navigator, location: placeOf(origin) });
    campaign = setPlan(campaign, id, { ...plan, destination: placeOf(destination) });
    desk.ships[id] = { ...choices, worldTime: game.time.worldTime };
  }
  // Left to itself, that release flew the first ship of the sidebar.
  desk.shipId ??= shipSheets().find(({ tokenOf }) => !tokenOf)?.id ?? null;
  if (!old.voyage) return { campaign, desk };

  const { actor, crossing, fuelBurnt, chores } = old.voyage;
  const { ship } = crossing;
  const order = newOrder(campaign, idOf(actor), {
    kind: "voyage",
    title: say("log.voyage"),
    operation: "resolveCrossing",
    request: {
      ruleset,
      seed: crossing.seed,
      includeHidden: desk.ships[idOf(actor)]?.includeHidden,
      // Applying takes the difference in fuel.
      ship: typeof ship?.fuel === "number" ? { ...ship, fuel: ship.fuel + fuelBurnt } : ship,
    },
    destination: stateOf(campaign, idOf(actor)).plan.destination,
  });
  const left = chores.map((chore) => (chore === "log" ? "clock" : chore));
  desk.voyage = { entryId: order.id, stands: null, told: true, chores: left };
  return { campaign: record(campaign, order, crossing), desk };
}

function idOf(actor: string): string {
  return actor || TYPED_SHIP;
}

/** As that release would show them now, with the drive's charge run down. */
function valuesNow({ values, driveSince }: OldLog): OldLog["values"] {
  const minutesPassed = Math.max(0, Math.floor((game.time.worldTime - driveSince) / 60));
  const now = { ...values };
  for (const name of ["chargeMinutes", "rechargeMinutes"] as const) {
    if (now[name]) now[name] = String(Math.max(0, Number(now[name]) - minutesPassed));
  }
  return now;
}
