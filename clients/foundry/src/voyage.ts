// Rolling a voyage. Each die is stored as it falls, so a reload or a failed call loses none and repeats none.
import { carryOut, record, routeOrder, same, stateOf, strike, withReroll, withThrow } from "leygate-client";
import type { CheckMade, Order, RolledEntry } from "leygate-client";

import { ask, awaitedPlayer, stopAsking } from "./asking.js";
import { cardOf } from "./card.js";
import { CHORES, type OpenVoyage } from "./desk.js";
import { postCard, throwDice } from "./foundry/chat.js";
import { playerOf } from "./foundry/players.js";
import {
  campaignStore,
  changeAsking,
  changeCampaign,
  storedCampaign,
  storedDesk,
  storeDesk,
} from "./foundry/storage.js";
import { Mistake } from "./mistake.js";
import { tripOf, type Offer } from "./routes.js";
import { connect } from "./service.js";
import { currentCrew, storeCrew } from "./ships.js";

export interface Voyage {
  entry: RolledEntry;
  progress: OpenVoyage;
}

/** It has the event "answer" when a player has thrown, or will not, and the voyage can go on. */
export const playerAnswers = new EventTarget();

/** The voyage that the GM must finish first. One that waits for a die may have come from the page. */
export function openVoyage(): Voyage | undefined {
  const { campaign } = campaignStore();
  if (!campaign) return undefined;
  const progress = storedDesk().voyage;
  const entry = campaign.log.find(({ id }) => id === progress?.entryId);
  if (progress && entry && entry.kind !== "correction") return { entry, progress };
  const crew = currentCrew();
  const { pending } = stateOf(crew.campaign, crew.shipId);
  return pending ? { entry: pending, progress: begun(pending.id) } : undefined;
}

/** The id says which voyage the GM is looking at, since another tab may have moved on. */
export function voyageById(entryId: string | undefined): Voyage | undefined {
  const voyage = openVoyage();
  return voyage?.entry.id === entryId ? voyage : undefined;
}

/** The check just thrown, if it failed and may still be re-rolled. */
export function failedCheck({ entry, progress }: Voyage): CheckMade | undefined {
  const thrown = entry.request.rolls?.at(-1)?.id;
  if (!thrown || thrown === progress.stands || thrown.endsWith(".reroll") || progress.told) return undefined;
  return entry.result.checks?.find(
    ({ rollId, outcome }) => rollId === thrown && ["failure", "fumble"].includes(outcome),
  );
}

export async function fly(offer: Offer): Promise<void> {
  if (openVoyage()) return;
  const crew = await storeCrew();
  if (!same(tripOf(crew), offer.trip)) throw new Mistake("mend.stalePlan");
  const { campaign, shipId, desk } = crew;
  // In jump space the roll that says how a jump went takes the place of a mishap table.
  const askFor = ["check", campaign.ruleset === "jumpSpace" ? "jump" : "mishap"];
  const { includeHidden } = offer.trip;
  const order = routeOrder(campaign, shipId, offer.route, { includeHidden, carryOn: desk.carryOn, askFor });
  await send(order);
  await goOn(order.id);
}

/** Throws what is called for, until a check fails, a player is asked to throw, or the voyage is over. */
export async function goOn(entryId: string | undefined): Promise<void> {
  for (;;) {
    const voyage = voyageById(entryId);
    if (!voyage || failedCheck(voyage) || awaitedPlayer(voyage.entry.id)) return;
    const { entry, progress } = voyage;
    const { pending } = entry.result;
    if (!pending) return tell(voyage);
    if (entry.request.rolls?.some(({ id }) => id === pending.id)) {
      if (!(await send(entry))) return;
      continue;
    }
    const isTheirs = pending.target !== null && !progress.gmThrows;
    const player = isTheirs ? navigatorsPlayer() : undefined;
    if (player) ask(player, entry, pending, (faces) => takeAnswer(entry, faces));
    else storeThrow(entry, await throwDice(pending, entry.request.ruleset));
  }
}

function navigatorsPlayer(): User.Implementation | undefined {
  return playerOf(currentCrew().readings.navigator.actorId);
}

/** From here to the voyage's end, so that a player who is away is waited for once only. */
export async function throwForThem(entryId: string | undefined): Promise<void> {
  const voyage = voyageById(entryId);
  if (voyage) stopAsking(voyage.entry, navigatorsPlayer());
  await leaveToTheGm(entryId);
  await goOn(entryId);
}

async function leaveToTheGm(entryId: string | undefined): Promise<void> {
  const voyage = voyageById(entryId);
  if (voyage) await storeDesk({ voyage: { ...voyage.progress, gmThrows: true } });
}

async function takeAnswer(entry: RolledEntry, faces: number[] | undefined): Promise<void> {
  // Another tab may have moved on.
  if (!same(voyageById(entry.id)?.entry.request, entry.request)) return;
  if (faces) storeThrow(entry, faces);
  else await leaveToTheGm(entry.id);
  playerAnswers.dispatchEvent(new Event("answer"));
}

function storeThrow(entry: RolledEntry, faces: number[]): void {
  changeCampaign((campaign) => record(campaign, withThrow(entry, faces), entry.result));
}

export async function reroll(entryId: string | undefined): Promise<void> {
  const voyage = voyageById(entryId);
  const check = voyage && failedCheck(voyage);
  if (!check) return;
  if (await send(withReroll(voyage.entry, check.rollId))) await goOn(entryId);
}

export async function letStand(entryId: string | undefined): Promise<void> {
  const voyage = voyageById(entryId);
  const check = voyage && failedCheck(voyage);
  if (!check) return;
  await storeDesk({ voyage: { ...voyage.progress, stands: check.rollId } });
  await goOn(entryId);
}

export async function discard(entryId: string | undefined): Promise<void> {
  const voyage = voyageById(entryId);
  if (!voyage) return;
  if (!(await changeAsking((campaign) => strike(campaign, voyage.entry.id)))) return;
  stopAsking(voyage.entry, navigatorsPlayer());
  await storeDesk({ voyage: null });
}

function begun(entryId: string): OpenVoyage {
  return { entryId, stands: null, told: false, chores: [...CHORES] };
}

/** False if the GM would not have the result entered, as when the rules have changed under a voyage. */
async function send(order: Order | RolledEntry): Promise<boolean> {
  const result = await carryOut(connect(storedDesk().address), order);
  if (!(await changeAsking((campaign) => record(campaign, order, result)))) return false;
  if (storedDesk().voyage?.entryId !== order.id) await storeDesk({ voyage: begun(order.id) });
  return true;
}

async function tell({ entry, progress }: Voyage): Promise<void> {
  if (progress.told) return;
  await postCard(cardOf(storedCampaign(), entry));
  await storeDesk({ voyage: { ...progress, told: true } });
}
