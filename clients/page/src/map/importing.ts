// Getting a sector in: a blank one, an example, the GM's files or a whole campaign.
import { effect, signal } from "@preact/signals";
import {
  addShip,
  type AnyMap,
  type AnyShip,
  CAMPAIGN_FORMAT,
  connectionLists,
  fieldAt,
  isFields,
  knownPart,
  type MapFileInput,
  mapFileOf,
  newCampaign,
  OUTFITS,
  readCampaign,
  RefusalError,
  type Remark,
  same,
  tidy,
  UnreachableError,
} from "leygate-client";

import { withoutMap } from "../crossing/state.js";
import { ask } from "../parts/Question.js";
import {
  campaign,
  change,
  chosenRuleset,
  chosenShip,
  mode,
  rules,
  rulesetName,
  wholeMap,
  withStore,
} from "../state/desk.js";
import { rulesets } from "../state/rulesets.js";
import { address, isDown, send, watched } from "../state/service.js";
import { parseJson } from "../state/storage.js";

import { checkMap, putAway, strayForms, withEditedMap } from "./drafts.js";
import { asBefore, withEndsAsOn } from "./hiding.js";
import { rulesetFor } from "./kinds.js";

const KEEP_A_COPY = "Undo brings it back. To keep it for good, download it first.";

const SECRET_QUESTIONS = [
  {
    hidden: true,
    question: "Reveal what is hidden?",
    detail: "These files show something that your map hides, or something new that may be it under another name.",
    answers: { keep: "Keep it hidden", change: "Reveal it" },
    tellsOfIt: ({ code }: Remark) => code === "revealed",
  },
  {
    hidden: false,
    question: "Hide what is revealed?",
    detail: "These files hide something that your map shows.",
    answers: { keep: "Keep it revealed", change: "Hide it" },
    tellsOfIt: ({ code, text }: Remark) => code === "changed" && text.includes("`hidden`"),
  },
];

export const isReportOpen = signal(false);
export const isImporting = signal(false);
export const importProblem = signal<unknown>(null);

effect(() => {
  if (rulesetName.value && !isDown.value) importProblem.value = null;
});

function mapField() {
  return fieldAt(rules.value?.trip, "map");
}

/** A sector that cannot be flown yet opens in the editor. */
function chooseMode(): void {
  withoutMap.value = null;
  const lacksLines = OUTFITS[rulesetName.value]?.connection && !connectionLists(wholeMap.value).length;
  if (!wholeMap.value.systems.length) mode.value = "stars";
  else mode.value = lacksLines ? "connections" : "plan";
}

function startCampaign(label: string, map: AnyMap, extras?: AnyShip, report?: Remark[]): void {
  const outfit = OUTFITS[rulesetName.value];
  const ship = { name: "The ship", ship: { ...outfit?.ship, ...extras }, navigator: outfit?.navigator };
  const started = { ...newCampaign(rulesetName.value, tidy(map, mapField())), report };
  withStore((store) => store.open(label, addShip(started, ship)));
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

async function switchRuleset(name: string): Promise<boolean> {
  if (name !== rulesetName.value && (await putAway())) chosenRuleset.value = name;
  return name === rulesetName.value;
}

async function openCampaignFile(text: string, downloadedAt?: number): Promise<void> {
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
  withStore((store) => {
    store.open("opening", opened);
    store.markDownloaded(downloadedAt);
  });
  chosenShip.value = opened.playersShipId ?? "";
  chooseMode();
  await strayForms.value[0]?.open();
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

interface Imported {
  map: AnyMap;
  report: Remark[];
}

async function askService(files: MapFileInput[], base: AnyMap | null): Promise<Imported> {
  if (!rules.value?.requests.importMap) return { map: await readOwnMap(files, base), report: [] };
  const current = base ? [{ name: "current map.json", text: JSON.stringify(base) }] : [];
  isImporting.value = true;
  try {
    return await send("importMap", { ruleset: rulesetName.value, files: [...current, ...files] });
  } finally {
    isImporting.value = false;
  }
}

/** The new map as the GM wants it, with the remarks that are true of it, or null. */
async function settleSecrets(before: AnyMap, imported: Imported): Promise<Imported | null> {
  let { map, report } = imported;
  for (const { hidden, question, detail, answers, tellsOfIt } of SECRET_QUESTIONS) {
    const unchanged = asBefore(hidden, withEndsAsOn(before, map), map);
    if (same(unchanged, map)) continue;
    const answer = await ask(question, detail, answers);
    if (!answer) return null;
    if (answer !== "keep") continue;
    map = unchanged;
    report = report.filter((remark) => !tellsOfIt(remark));
  }
  return { map, report };
}

/** Switches to the ruleset that the GM wants for these files. Gives "start", "merge", "replace", or "" for none. */
async function chooseUse(files: MapFileInput[]): Promise<string> {
  const { owner, suggested, kind } = rulesetFor(files);
  if (owner && !(await switchRuleset(owner.name))) return "";
  const other = suggested && suggested !== rules.value ? { other: `Use ${suggested.title}` } : undefined;
  const looks = other ? `This looks like ${kind}. ` : "";
  let choice = "start";
  if (campaign.value) {
    const detail = `Merging adds to your map. Replacing puts it away, and keeps the ships and the log. ${KEEP_A_COPY}`;
    choice = await ask("Add to the current map?", looks + detail, { merge: "Merge", replace: "Replace", ...other });
  } else if (other) {
    const detail = `${looks}${suggested?.title ?? ""} flies it as it is. Each ruleset keeps a campaign of its own.`;
    choice = await ask("Which rules do you fly by?", detail, { ...other, start: `Use ${rules.value?.title ?? ""}` });
  }
  if (choice === "other" && suggested) return (await switchRuleset(suggested.name)) ? chooseUse(files) : "";
  return choice && (await putAway()) ? choice : "";
}

async function importMap(files: MapFileInput[]): Promise<void> {
  const choice = await chooseUse(files);
  if (!choice) return;
  const [ruleset, before] = [rulesetName.value, wholeMap.value];
  const result = await askService(files, choice === "merge" && before.systems.length ? before : null);
  const imported = tidy({ ...(choice === "merge" && before), ...tidy(result.map, undefined) }, mapField());
  const settled = await settleSecrets(before, { map: imported, report: result.report });
  if (!settled) return;
  const { map, report } = settled;
  if (ruleset !== rulesetName.value || !same(before, wholeMap.value)) {
    throw new Error("The map was changed during the import, so nothing was imported. Import the files again.");
  }
  // A form that waits, such as a line with one star, is of the old map.
  const forms = choice === "merge" ? campaign.value?.forms : undefined;
  if (choice === "start") startCampaign("import", map, {}, report);
  else change("import", (open) => ({ ...withEditedMap(open, () => map), report, forms }));
  isReportOpen.value = true;
  chooseMode();
}

export function importFiles(picked: File[]): Promise<void> {
  return reporting(async () => {
    const files = await Promise.all(picked.map(mapFileOf));
    const campaignFile = files.find(({ text }) => text.slice(0, 200).includes(`"${CAMPAIGN_FORMAT}"`));
    if (campaignFile && files.length > 1)
      throw new Error(`${campaignFile.name} is a whole campaign. Open it by itself.`);
    if (campaignFile) return openCampaignFile(campaignFile.text, picked[0]?.lastModified);
    if (files.length) await importMap(files);
  });
}
