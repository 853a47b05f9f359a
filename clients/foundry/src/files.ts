// Loading a map, and moving the campaign in and out as a file.
import { mapFileOf, newCampaign, readCampaign, stateOf, withMap, words, writeCampaign } from "leygate-client";
import type { AnyMap, Campaign, Leygate, Remark } from "leygate-client";

import { confirm } from "./foundry/dialog.js";
import { campaignStore, replaceCampaign, storedCampaign, storeDesk } from "./foundry/storage.js";
import { addStores, markSystems, readShip } from "./foundry/swnr.js";
import { say } from "./foundry/words.js";
import { Mistake } from "./mistake.js";
import { berths } from "./ships.js";
import { openVoyage } from "./voyage.js";

interface Imported {
  map: AnyMap;
  summary: string;
  report: Remark[];
}

/** Gives the lines of the report. The ships and their logs stay, unless the ruleset changes. */
export async function loadMap(client: Leygate, ruleset: string, chosen: File[], merge: boolean): Promise<string[]> {
  if (!chosen.length) throw new Mistake("mend.noFiles");
  if (openVoyage()) throw new Mistake("mend.voyageOpen");
  const files = await Promise.all(chosen.map(mapFileOf));
  if (merge) files.unshift({ name: "loaded-map.json", text: JSON.stringify(storedCampaign().map) });
  const request = { ruleset, files };
  const { map, summary, report } = await client.call<Imported>("importMap", request);

  const revealed = report.filter(({ code }) => code === "revealed").map(({ text }) => text);
  if (revealed.length && !(await confirm("ask.reveal", { remarks: revealed.join(" ") }))) return [];
  const { campaign } = campaignStore();
  if (campaign?.ruleset === ruleset) replaceCampaign(withMap(campaign, map));
  else if (!(await begin(newCampaign(ruleset, map)))) return [];
  return [summary, ...report.map(remarkText)];
}

function remarkText({ code, file, row, text }: Remark): string {
  const where = row ? say("setup.row", { file, row: String(row) }) : file;
  return `${words(code)} (${where}): ${text}`;
}

export function downloadCampaign(): void {
  // The file would have the voyage, and nothing would tell the next browser that the world has not.
  if (openVoyage()?.entry.result.pending === null) throw new Mistake("mend.voyageOpen");
  foundry.utils.saveDataToFile(writeCampaign(storedCampaign()), "application/json", `${game.world.id}.campaign.json`);
  campaignStore().markDownloaded();
}

export function lastDownload(): string {
  const { downloadedAt } = campaignStore().keeping;
  if (downloadedAt === null) return say("keeping.never");
  const date = new Date(downloadedAt).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" });
  return say("keeping.last", { date });
}

export async function openCampaign(file: File | undefined): Promise<string[]> {
  if (!file) throw new Mistake("mend.noFiles");
  const campaign = readCampaign(await file.text());
  if (!(await begin(campaign))) return [];
  await offerToSheets(campaign);
  return [say("setup.opened", { ships: String(campaign.ships.length), entries: String(campaign.log.length) })];
}

async function begin(campaign: Campaign): Promise<boolean> {
  if (campaignStore().campaign?.ships.length && !(await confirm("ask.replace"))) return false;
  replaceCampaign(campaign);
  await storeDesk({ shipId: null, ships: {}, voyage: null });
  return true;
}

/** A sheet corrects the log, which would undo what was spent and broken while the campaign was elsewhere. */
async function offerToSheets(campaign: Campaign): Promise<void> {
  for (const { shipId, sheet } of berths(campaign)) {
    if (!sheet || !campaign.ships.some(({ id }) => id === shipId)) continue;
    const logged = stateOf(campaign, shipId).ship;
    const onSheet = readShip(sheet, campaign.ruleset).found;
    const gap = (key: "fuel" | "credits") => (logged[key] ?? onSheet[key] ?? 0) - (onSheet[key] ?? 0);
    const states = new Map<string, string>();
    for (const { id, name, state } of onSheet.systems ?? []) {
      const known =
        logged.systems?.find((system) => system.id === id) ?? logged.systems?.find((system) => system.name === name);
      if (id && known && (known.state ?? "working") !== state) states.set(id, known.state ?? "working");
    }
    if (!gap("fuel") && !gap("credits") && !states.size) continue;
    if (!(await confirm("ask.writeSheet", { ship: sheet.label }))) continue;
    await addStores(sheet, gap("fuel"), gap("credits"));
    await markSystems(sheet, states);
  }
}
