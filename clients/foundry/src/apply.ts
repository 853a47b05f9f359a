// Applying a voyage to the world, once only. The log has it already.
import type { AnyShip, RolledEntry } from "leygate-client";

import type { Chore } from "./desk.js";
import { storedCampaign, storedDesk, storeDesk, storeShipDesk } from "./foundry/storage.js";
import { addStores, markSystems } from "./foundry/swnr.js";
import { berths } from "./ships.js";
import { voyageById } from "./voyage.js";

/** Each chore is struck off before it is done, so that neither a reload nor a second tab can repeat it. */
export async function applyVoyage(entryId: string | undefined): Promise<void> {
  for (;;) {
    const voyage = voyageById(entryId);
    if (!voyage?.progress.told) return;
    const { entry, progress } = voyage;
    const [chore, ...chores] = progress.chores;
    await storeDesk({ voyage: chores.length ? { ...progress, chores } : null });
    try {
      if (chore) await doChore(chore, entry);
    } catch (error) {
      // The next click goes on from here.
      await storeDesk({ voyage: progress });
      throw error;
    }
  }
}

async function doChore(chore: Chore, { shipId, request, result }: RolledEntry): Promise<void> {
  const sheet = berths(storedCampaign()).find((berth) => berth.shipId === shipId)?.sheet;
  if (chore === "stores" && sheet) {
    const capacity = result.ship?.fuelCapacity ?? 0;
    const fuelOf = (ship?: AnyShip | null) => ship?.fuel ?? capacity;
    // A ship whose money is not tracked set out with no purse.
    const spent = typeof request.ship?.credits === "number" ? (result.costCredits ?? 0) : 0;
    await addStores(sheet, fuelOf(result.ship) - fuelOf(request.ship), -spent);
  }
  if (chore === "damage" && sheet) {
    await markSystems(sheet, new Map(result.damage?.map(({ system, state }) => [system, state])));
  }
  if (chore === "time") await game.time.advance(result.minutes * 60);
  if (chore === "clock") {
    const setOut = storedDesk().ships[shipId]?.worldTime;
    await storeShipDesk(shipId, {
      worldTime: setOut === undefined ? game.time.worldTime : setOut + result.minutes * 60,
    });
  }
}
