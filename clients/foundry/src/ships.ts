// The ship that the GM is flying: its log, brought up to date with its actors and with the world's clock.
import {
  addShip,
  carryOut,
  correct,
  crewRequest,
  newOrder,
  OUTFITS,
  record,
  stateOf,
  type AnyShip,
  type Campaign,
  type Fields,
} from "leygate-client";

import { LONGEST_WAIT_MINUTES, TYPED_SHIP, type ShipDesk } from "./desk.js";
import { astronavigators } from "./foundry/mythras.js";
import { changeCampaign, storedCampaign, storedDesk, storeDesk, storeShipDesk } from "./foundry/storage.js";
import { readPilot, readShip, shipSheets, type Reading, type Sheet } from "./foundry/swnr.js";
import { say } from "./foundry/words.js";
import { connect } from "./service.js";

export interface Berth {
  shipId: string;
  name: string;
  label: string;
  sheet?: Sheet;
}

export interface Crew extends Berth {
  /** With the ship in it, corrected by its actors. It is not stored yet. */
  campaign: Campaign;
  desk: ShipDesk;
  readings: { ship: Reading<AnyShip>; navigator: Reading<Fields> };
}

/** Each sheet, and then each ship of the campaign that has none. A ship from the page finds its sheet by name. */
export function berths(campaign: Campaign): [Berth, ...Berth[]] {
  const sheets = shipSheets();
  const loose = campaign.ships.filter((ship) => !sheets.some(({ id }) => id === ship.id));
  const found: Berth[] = [];
  for (const sheet of sheets) {
    const isLogged = campaign.ships.some(({ id }) => id === sheet.id);
    const at = isLogged ? -1 : loose.findIndex(({ name }) => name === sheet.name);
    const [namesake] = at < 0 ? [] : loose.splice(at, 1);
    found.push({ shipId: namesake?.id ?? sheet.id, name: sheet.name, label: sheet.label, sheet });
  }
  for (const { id, name } of loose) found.push({ shipId: id, name, label: say("travel.typedShip", { ship: name }) });
  if (!loose.length && !found.some(({ shipId }) => shipId === TYPED_SHIP)) {
    const name = say("travel.newShip");
    found.push({ shipId: TYPED_SHIP, name, label: say("travel.typedShip", { ship: name }) });
  }
  return found as [Berth, ...Berth[]];
}

export function currentCrew(): Crew {
  let campaign = storedCampaign();
  const { ruleset } = campaign;
  const berth = chosenBerth(campaign);
  const { shipId, name, sheet } = berth;
  const desk = { ...storedDesk().ships[shipId] };
  const readings: Crew["readings"] = { ship: { found: {} }, navigator: { found: {} } };
  if (sheet) {
    readings.ship = readShip(sheet, ruleset);
    readings.navigator = readPilot(sheet, ruleset);
    desk.isMoneyUntracked ??= hasNoPurse(campaign, shipId, readings.ship.found);
    if (desk.isMoneyUntracked) readings.ship.found.credits = null;
  }
  if (!campaign.ships.some(({ id }) => id === shipId)) {
    const ship = { ...OUTFITS[ruleset]?.ship, ...readings.ship.found };
    campaign = addShip(campaign, { id: shipId, name, ship, navigator: readings.navigator.found });
  }
  const logged = stateOf(campaign, shipId);
  if (ruleset === "voidGate") {
    const actors = astronavigators();
    if (logged.navigator.skill === undefined) desk.navigatorActor ??= actors[0]?.id;
    const chosen = actors.find(({ id }) => id === desk.navigatorActor);
    if (chosen) readings.navigator = { found: { skill: chosen.skill }, actorId: chosen.id };
  }
  const [ship, navigator] = [readings.ship.found, readings.navigator.found];
  // What has left a sheet leaves the log: a fitting that was sold, or the last pilot's skill.
  // A ship whose sheet is gone keeps its figures, as a typed one.
  const lapsed = (part: "ship" | "navigator") => {
    return Object.fromEntries((sheet ? (desk.supplied?.[part] ?? []) : []).map((key) => [key, null]));
  };
  campaign = correct(campaign, shipId, {
    ship: { ...lapsed("ship"), ...keepingDetail(ship, logged.ship) },
    navigator: { ...lapsed("navigator"), ...navigator },
  });
  const supplied = { ship: Object.keys(ship), navigator: Object.keys(navigator) };
  return { ...berth, campaign, desk: { ...desk, supplied }, readings };
}

/** The log decides, so that a campaign's file keeps the choice. A new sheet has a pool of 0, which many never use. */
function hasNoPurse(campaign: Campaign, shipId: string, onSheet: AnyShip): boolean {
  if (!campaign.ships.some(({ id }) => id === shipId)) return onSheet.credits === 0;
  return typeof stateOf(campaign, shipId).ship.credits !== "number";
}

function chosenBerth(campaign: Campaign): Berth {
  const offered = berths(campaign);
  const chosen = offered.find(({ shipId }) => shipId === storedDesk().shipId);
  return chosen ?? offered.find(({ shipId }) => shipId === campaign.ships[0]?.id) ?? offered[0];
}

/** A sheet says only that a system is out of order, where the log may know how badly. */
function keepingDetail(sheet: AnyShip, logged: AnyShip): AnyShip {
  if (!sheet.systems) return sheet;
  const systems = sheet.systems.map((system) => {
    const known = logged.systems?.find(({ id }) => id === system.id);
    const agrees = system.state === "disabled" && (known?.state ?? "working") !== "working";
    return { ...known, ...system, state: agrees ? known?.state : system.state };
  });
  return { ...sheet, systems };
}

/** Enters what the actors say in the log. */
export async function storeCrew(): Promise<Crew> {
  const crew = currentCrew();
  changeCampaign(() => crew.campaign);
  await storeDesk({ shipId: crew.shipId });
  await storeShipDesk(crew.shipId, { worldTime: game.time.worldTime, ...crew.desk });
  return crew;
}

/** Time that passed in the world is a wait in the log, so the service runs down the charge and ages the rutters. */
export async function catchUp(): Promise<void> {
  const { campaign, shipId, desk } = await storeCrew();
  const now = game.time.worldTime;
  const minutes = Math.floor((now - (desk.worldTime ?? now)) / 60);
  const { pending } = stateOf(campaign, shipId);
  if (!minutes || pending) return;
  if (minutes > 0 && minutes <= LONGEST_WAIT_MINUTES) {
    // With no map, so that a ship may wait at a place that is hidden or gone.
    const request = crewRequest(campaign, shipId, { map: null, legs: [{ kind: "wait", minutes }] });
    const order = newOrder(campaign, shipId, {
      kind: "wait",
      title: say("log.wait"),
      operation: "resolveCrossing",
      request,
    });
    const result = await carryOut(connect(storedDesk().address), order);
    changeCampaign((latest) => record(latest, order, result));
  }
  await storeShipDesk(shipId, { worldTime: now });
}
