// Getting a sector in: a blank one, an example, the GM's files or a whole campaign.
import { effect, signal } from "@preact/signals";
import {
  addShip,
  type AnyMap,
  type AnyShip,
  CAMPAIGN_FORMAT,
  connectionLists,
  isFields,
  type MapFileInput,
  newCampaign,
  readCampaign,
  RefusalError,
  type Remark,
  same,
  UnreachableError,
} from "leygate-client";

import { fieldAt, knownPart, tidy } from "../forms/schema.js";
import { ask } from "../parts/Question.js";
import { OUTFITS } from "../ship/outfits.js";
import { campaign, chosenRuleset, mode, rules, rulesetName, setting, wholeMap, withStore } from "../state/desk.js";
import { rulesets } from "../state/rulesets.js";
import { address, isDown, send, watched } from "../state/service.js";
import { parseJson } from "../state/storage.js";

import { changeMap, checkMap, connectionEditor, putAway, starEditor } from "./drafts.js";
import { hiddenAsBefore } from "./edits.js";

const KEEP_A_COPY = "Undo brings it back. To keep it for good, download it first.";

export const report = setting<Remark[]>("report", []);
export const isReportOpen = signal(false);
export const isImporting = signal(false);
export const importProblem = signal<unknown>(null);

effect(() => {
  if (rulesetName.value && !isDown.value) importProblem.value = null;
});

function mapField() {
  return fieldAt(rules.value?.trip, "map");
}

function closeDrafts(): void {
  starEditor.close();
  connectionEditor.close();
}

/** A sector that cannot be flown yet opens in the editor. */
function chooseMode(): void {
  const lacksLines = OUTFITS[rulesetName.value]?.connection && !connectionLists(wholeMap.value).length;
  if (!wholeMap.value.systems.length) mode.value = "stars";
  else mode.value = lacksLines ? "connections" : "plan";
}

function startCampaign(label: string, map: AnyMap, extras?: AnyShip): void {
  const outfit = OUTFITS[rulesetName.value];
  const ship = { name: "The ship", ship: { ...outfit?.ship, ...extras }, navigator: outfit?.navigator };
  const started = newCampaign(rulesetName.value, tidy(map, mapField()));
  withStore((store) => store.open(label, addShip(started, ship)));
  closeDrafts();
  report.value = [];
  chooseMode();
}

async function mayPutCampaignAway(question: string): Promise<boolean> {
  if (!campaign.value) return true;
  const detail = `The present campaign, with its map, ships and log, is put away. ${KEEP_A_COPY}`;
  return Boolean(await ask(question, detail, { replace: "Replace" })) && putAway();
}

async function reporting(job: () => Promise<void>): Promise<void> {
  importProblem.value = null;
  try {
    await job();
  } catch (error) {
    importProblem.value = error;
  }
}

export function startBlank(): Promise<void> {
  return reporting(async () => {
    if (await mayPutCampaignAway("Start a blank sector?")) startCampaign("new sector", { systems: [] });
  });
}

async function fetchExample(name: string): Promise<AnyMap> {
  const url = `${address}static/maps/${name}`;
  try {
    return (await (await fetch(url, { signal: AbortSignal.timeout(15_000) })).json()) as AnyMap;
  } catch (error) {
    throw new UnreachableError(url, error);
  }
}

export function openExample(): Promise<void> {
  return reporting(async () => {
    const ruleset = rulesetName.value;
    const name = OUTFITS[ruleset]?.example;
    const map = name ? await watched(fetchExample(name)) : rules.value?.exampleMap;
    if (!map || ruleset !== rulesetName.value) return;
    if (await mayPutCampaignAway("Open the example?"))
      startCampaign("example", knownPart(map, mapField()), OUTFITS[ruleset]?.exampleShip);
  });
}

async function readFile(file: File): Promise<MapFileInput> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, pick the files inside it.`);
  });
  try {
    return { name: file.name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    // A workbook, or text in another encoding. The service reads it, or says why it cannot.
    const characters = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte));
    return { name: file.name, text: btoa(characters.join("")), encoding: "base64" };
  }
}

async function switchRuleset(name: string): Promise<boolean> {
  if (name !== rulesetName.value && (await putAway())) chosenRuleset.value = name;
  return name === rulesetName.value;
}

async function openCampaignFile(text: string): Promise<void> {
  const opened = readCampaign(text);
  if (!rulesets.value.some(({ name }) => name === opened.ruleset)) {
    throw new Error(`This campaign is for the ruleset "${opened.ruleset}", which this service does not have.`);
  }
  if (!(await switchRuleset(opened.ruleset))) return;
  await checkMap(opened.map).catch((error: unknown) => {
    // The refusal itself may quote something hidden.
    throw error instanceof RefusalError
      ? new Error(`The campaign's map is damaged at ${error.errors[0]?.pointer ?? ""}.`)
      : error;
  });
  if (!(await mayPutCampaignAway("Open this campaign?"))) return;
  withStore((store) => store.open("opening", opened));
  closeDrafts();
  report.value = [];
  chooseMode();
}

/** A ruleset with no importer takes one whole map in JSON. */
async function readOwnMap([file, ...others]: MapFileInput[], base: AnyMap | null): Promise<AnyMap> {
  const map = parseJson(file?.text ?? null);
  if (base || others.length || !isFields(map)) {
    throw new Error("This ruleset reads one Leygate map in JSON, and cannot merge. Replace the map with such a file.");
  }
  await checkMap(map as AnyMap);
  return map as AnyMap;
}

async function askService(files: MapFileInput[], base: AnyMap | null): Promise<{ map: AnyMap; report: Remark[] }> {
  if (!rules.value?.requests.importMap) return { map: await readOwnMap(files, base), report: [] };
  const current = base ? [{ name: "current map.json", text: JSON.stringify(base) }] : [];
  isImporting.value = true;
  try {
    return await send("importMap", { ruleset: rulesetName.value, files: [...current, ...files] });
  } finally {
    isImporting.value = false;
  }
}

/** The merged map as the GM wants it, or null. */
async function settleReveals(before: AnyMap, merged: AnyMap): Promise<AnyMap | null> {
  const discreet = hiddenAsBefore(before, merged);
  if (same(discreet, merged)) return merged;
  const detail = "These files show something that your map hides.";
  const answer = await ask("Reveal what is hidden?", detail, { hide: "Keep it hidden", reveal: "Reveal it" });
  if (!answer) return null;
  return answer === "hide" ? discreet : merged;
}

async function importMap(files: MapFileInput[]): Promise<void> {
  let choice = "start";
  if (campaign.value) {
    const detail = `Merging adds to your map. Replacing puts it away, and keeps the ships and the log. ${KEEP_A_COPY}`;
    choice = await ask("Add to the current map?", detail, { merge: "Merge", replace: "Replace" });
    if (!choice || !(await putAway())) return;
  }
  const [ruleset, before] = [rulesetName.value, wholeMap.value];
  const result = await askService(files, choice === "merge" && before.systems.length ? before : null);
  const imported = tidy({ ...(choice === "merge" && before), ...tidy(result.map, undefined) }, mapField());
  const map = choice === "merge" ? await settleReveals(before, imported) : imported;
  if (!map) return;
  if (ruleset !== rulesetName.value || !same(before, wholeMap.value)) {
    throw new Error("The map was changed during the import, so nothing was imported. Import the files again.");
  }
  if (choice === "start") startCampaign("import", map);
  else changeMap("import", () => map);
  if (choice === "replace") closeDrafts();
  report.value = result.report;
  isReportOpen.value = true;
  chooseMode();
}

export function importFiles(picked: File[]): Promise<void> {
  return reporting(async () => {
    const files = await Promise.all(picked.map(readFile));
    const campaignFile = files.find(({ text }) => text.slice(0, 200).includes(`"${CAMPAIGN_FORMAT}"`));
    if (campaignFile && files.length > 1)
      throw new Error(`${campaignFile.name} is a whole campaign. Open it by itself.`);
    if (campaignFile) return openCampaignFile(campaignFile.text);
    // A map with ley-lines or gates says which ruleset it is for.
    const documents = files.map(({ text }) => parseJson(text)).filter(isFields);
    const owner = [rules.value, ...rulesets.value].find((each) => {
      return documents.some((document) => document[each?.connections?.name ?? ""]);
    });
    if (files.length && (await switchRuleset(owner?.name ?? rulesetName.value))) await importMap(files);
  });
}
