// Foundry sends world settings to every player, so all is kept in the GM's browser.
// The worlds of one server share that storage, hence the world's id.
import { askForLastingStorage, CampaignStore, type Campaign } from "leygate-client";

import type { Desk, ShipDesk } from "../desk.js";
import { Mistake } from "../mistake.js";
import { confirm } from "./dialog.js";

let store: CampaignStore | undefined;
/** While the storage is full, the desk lives here, as the campaign does in its store. */
let unsavedDesk: Desk | undefined;
let hasAsked = false;

export function registerSettings(): void {
  // The last two are those of release 0.1.0.
  for (const key of ["desks", "atlases", "campaigns"] as const) {
    game.settings.register("leygate", key, { scope: "client", config: false, type: Object, default: {} });
  }
}

/** With what another tab has stored. */
export function campaignStore(): CampaignStore {
  store ??= new CampaignStore(localStorage, `leygate.campaign.${game.world.id}`);
  store.refresh();
  return store;
}

export function storedCampaign(): Campaign {
  const { campaign } = campaignStore();
  if (!campaign) throw new Mistake("mend.noMap");
  return campaign;
}

/** The module has no undo, since that could not take back what was applied to the world. */
export function changeCampaign(edit: (campaign: Campaign) => Campaign): void {
  campaignStore().change(null, edit);
}

/** For a change that may need the GM's word. Gives whether it was made. */
export function changeAsking(edit: (campaign: Campaign) => Campaign): Promise<boolean> {
  return campaignStore().changeAsking(null, edit, ({ message }) => confirm("ask.doubt", { doubt: message }));
}

/** Asks the browser not to erase the campaign when it is short of room, or has not been here for a while. */
export function protectCampaign(): void {
  if (hasAsked || !campaignStore().campaign) return;
  hasAsked = true;
  // Not awaited: Firefox puts the question to the GM.
  void askForLastingStorage();
}

/** Puts a campaign in place of the stored one, unless there is no room for it. */
export function replaceCampaign(campaign: Campaign): void {
  const kept = campaignStore();
  const old = kept.campaign;
  // Not as a step to undo, or old maps would crowd Foundry's own settings out of the browser.
  if (old) kept.change(null, () => campaign);
  else kept.open("", campaign);
  if (kept.isSaved) return;
  if (old) kept.change(null, () => old);
  else kept.undo();
  throw new Mistake("mend.noRoom");
}

export function storedDesk(): Desk {
  const fresh = { address: moduleFlags().address ?? "", shipId: null, ships: {}, voyage: null };
  return unsavedDesk ?? game.settings.get("leygate", "desks")[game.world.id] ?? fresh;
}

export async function storeDesk(changes: Partial<Desk>): Promise<void> {
  const desks = game.settings.get("leygate", "desks");
  const desk = { ...storedDesk(), ...changes };
  try {
    await game.settings.set("leygate", "desks", { ...desks, [game.world.id]: desk });
    unsavedDesk = undefined;
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "QuotaExceededError")) throw error;
    unsavedDesk = desk;
  }
}

/** Whether a reload would lose nothing. */
export function isSaved(): boolean {
  return (store?.isSaved ?? true) && !unsavedDesk;
}

export function storeShipDesk(shipId: string, changes: ShipDesk): Promise<void> {
  const { ships } = storedDesk();
  return storeDesk({ ships: { ...ships, [shipId]: { ...ships[shipId], ...changes } } });
}

/** From the manifest: the address of the service that offered the module, or the folder of its own engine. */
export function moduleFlags(): { address?: string; engine?: string } {
  const { flags } = game.modules.get("leygate") as { flags?: { leygate?: object } };
  return flags?.leygate ?? {};
}
