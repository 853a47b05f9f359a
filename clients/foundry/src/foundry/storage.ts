import type { Atlas } from "../atlas.js";
import type { Campaign } from "../campaign.js";

// Only client settings stay out of the players' browsers. All of a server's worlds share them, hence the world's id.
export function registerSettings(): void {
  game.settings.register("leygate", "atlases", { scope: "client", config: false, type: Object, default: {} });
  game.settings.register("leygate", "campaigns", { scope: "client", config: false, type: Object, default: {} });
}

export function storedAtlas(): Atlas | undefined {
  return game.settings.get("leygate", "atlases")[game.world.id];
}

export async function storeAtlas(atlas: Atlas): Promise<void> {
  await game.settings.set("leygate", "atlases", { ...game.settings.get("leygate", "atlases"), [game.world.id]: atlas });
}

export function storedCampaign(): Campaign {
  const fresh = { address: installedFrom(), actor: null, logs: {}, voyage: null };
  return game.settings.get("leygate", "campaigns")[game.world.id] ?? fresh;
}

/** A service that offers the module writes its own address into the manifest. */
function installedFrom(): string {
  const { flags } = game.modules.get("leygate") as { flags?: { leygate?: { address?: string } } };
  return flags?.leygate?.address ?? "";
}

export async function storeCampaign(changes: Partial<Campaign>): Promise<void> {
  const campaigns = game.settings.get("leygate", "campaigns");
  await game.settings.set("leygate", "campaigns", {
    ...campaigns,
    [game.world.id]: { ...storedCampaign(), ...changes },
  });
}
