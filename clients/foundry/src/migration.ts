// Opens what release 0.1.0 kept for this world: a map, each ship's form, and perhaps a voyage not yet applied.
import { addShip, DAY, newCampaign, newOrder, record, setPlan, stateOf, withoutNulls } from "leygate-client";
import type { AnyMap, AnyPlace, Campaign, RolledResult } from "leygate-client";

import { TYPED_SHIP, type Desk } from "./desk.js";
import { campaignStore, replaceCampaign, storeDesk } from "./foundry/storage.js";
import { shipSheets } from "./foundry/swnr.js";
import { say } from "./foundry/words.js";
import { parseSpot } from "./place-controls.js";
import { parseSystems } from "./ship-systems.js";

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
  /** As the GM typed them. A flag that is off is blank. */
  values: Record<string, string | undefined>;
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
    const { plan, ...standing } = readForm(ruleset, log);
    campaign = setPlan(addShip(campaign, { id, name, ...standing }), id, plan);
    desk.ships[id] = { includeHidden: Boolean(log.values.includeHidden), worldTime: game.time.worldTime };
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

/** As that release would show it now, with the drive's charge run down. */
function readForm(ruleset: string, { values, driveSince }: OldLog) {
  const isAether = ruleset === "aether";
  const minutesPassed = Math.max(0, Math.floor((game.time.worldTime - driveSince) / 60));
  const number = (name: string, convert = (typed: number) => typed) => {
    return values[name] ? convert(Number(values[name])) : null;
  };
  const numbers = (...names: string[]) => Object.fromEntries(names.map((name) => [name, number(name)]));
  const timeLeft = (name: string) => number(name, (minutes) => Math.max(0, minutes - minutesPassed));
  const flag = (name: string) => (values[name] ? true : null);
  const list = (name: string) => (values[name] ? values[name].split(",").flatMap((item) => item.trim() || []) : null);
  const place = (end: string): AnyPlace | null => {
    if (!values[end]) return null;
    const details = { surface: flag(`${end}Surface`), lowGravity: flag(`${end}LowGravity`) };
    return withoutNulls({ system: values[end], ...parseSpot(values[`${end}Spot`] ?? ""), ...(isAether && details) });
  };

  const location = place("origin");
  const ship = { credits: number("credits"), systems: values.systems ? parseSystems(values.systems, []) : null };
  const plan = {
    destination: place("destination"),
    via: list("via"),
    avoid: list("avoid"),
    deadlineMinutes: number("deadlineDays", (days) => Math.round(days * DAY)),
  };
  if (!isAether) {
    const drives = { driveRating: number("driveRating") ?? 1, thrusterRating: number("thrusterRating") };
    return {
      location,
      ship: { ...ship, ...drives, cryoTubes: flag("cryoTubes"), rechargeMinutes: timeLeft("rechargeMinutes") },
      navigator: { skill: number("astronavigation") },
      plan,
    };
  }
  return {
    location,
    ship: {
      ...ship,
      ...numbers("fuel", "fuelCapacity", "navCrew"),
      speedReduction: number("speedReduction", (percent) => percent / 100),
      chargeMinutes: timeLeft("chargeMinutes"),
    },
    navigator: {
      ...numbers("skill", "attribute", "modifier"),
      pool: values.pool,
      starfarer: values.starfarer ? 1 : null,
    },
    plan: { ...plan, trim: flag("trim"), rushed: flag("rushed"), avoidDropZones: flag("avoidDropZones") },
  };
}
