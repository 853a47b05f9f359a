// Opens what earlier releases kept in the browser. The keys of 0.1.0 are left as they are, and read only until a
// campaign is stored. `CampaignStore` reads the campaigns of 0.2.0 itself.
import {
  addShip,
  type AnyMap,
  type AnyRequest,
  type AnyShip,
  type Campaign,
  correct,
  type Fields,
  isFields,
  type MapConnection,
  newCampaign,
  type OpenForm,
  OUTFITS,
  record,
  type Remark,
  type RolledResult,
  same,
  setPlan,
  type TripPlan,
  voyageOrder,
} from "leygate-client";

import { withForm, withHops } from "../map/edits.js";
import { chosenRuleset, storeOf, withStore } from "./desk.js";
import { forget, Kept, ownState, parseJson, readText, storage, storedRulesets } from "./storage.js";

const CONNECTIONS: Record<string, string | undefined> = { aether: "leyLines", voidGate: "gates" };
const SHIP = "first";

interface OldDesk {
  map: AnyMap;
  report: { secret: boolean }[];
  mode: "plan" | "edit";
  draft: { index: number | null; stops: string[]; hops: number[]; terms: Fields; secret: boolean };
  trip: TripPlan;
  ship: AnyShip;
  navigator: Fields;
  houseRules: Fields;
  dice: { askFor?: string };
  /** Rolled, but not yet gone on from. So `ship` and `trip` are still as before it, but for the GM's edits. */
  voyage: { request: AnyRequest & { navigator?: Fields }; result: RolledResult; trip: TripPlan };
  gate: Fields;
}

type Read = <Key extends keyof OldDesk>(key: Key) => OldDesk[Key] | null;

function readOld(key: string): unknown {
  return parseJson(readText("localStorage", `leygate.1.${key}`));
}

/** The fields of `now`, with null for each that only `before` has. */
function replacing<Value extends Fields>(before: Value, now: Value): Value {
  return { ...Object.fromEntries(Object.keys(before).map((key) => [key, null])), ...now };
}

function oldCampaign(ruleset: string, map: AnyMap, read: Read): Campaign {
  const ship = read("ship") ?? OUTFITS[ruleset]?.ship ?? {};
  const navigator = read("navigator") ?? OUTFITS[ruleset]?.navigator ?? {};
  const trip = read("trip") ?? {};
  const voyage = read("voyage");
  const { origin, ...plan } = voyage?.trip ?? trip;
  const start = { ship: voyage?.request.ship ?? ship, navigator, location: origin };
  let campaign = { ...newCampaign(ruleset, map), houseRules: read("houseRules") ?? {} };
  campaign = setPlan(addShip(campaign, { id: SHIP, name: "The ship", ...start }), SHIP, plan);
  if (!voyage) return campaign;

  const order = { ...voyageOrder(campaign, SHIP), request: { ...voyage.request, ruleset } };
  campaign = record(correct(campaign, SHIP, { ship: replacing(start.ship, ship) }), order, voyage.result);
  if (same(trip, voyage.trip)) return campaign;
  return setPlan(campaign, SHIP, { ...trip, origin: same(trip.origin, origin) ? null : trip.origin });
}

function oldDraft(map: AnyMap, list: string, draft: OldDesk["draft"]): Omit<OpenForm, "list"> {
  const { index, stops, hops, terms, secret } = draft;
  const original = (map[list] as MapConnection[] | undefined)?.[index ?? -1] ?? null;
  const value = list === "gates" ? { ...terms, between: stops } : withHops(map, { ...terms, stops }, hops);
  return { original, value, isSecret: secret };
}

function migrateDesk(ruleset: string, list: string): void {
  const read: Read = (key) => readOld(`${ruleset}.${key}`) as never;
  // An import that was undone left a ship with no map.
  const map = read("map") ?? ((read("ship") ?? read("navigator") ?? read("houseRules")) && { systems: [] });
  if (!map || storage.getItem(`${ruleset}.campaign`) !== null) return;
  withStore((store) => store.open(null, oldCampaign(ruleset, map, read)), ruleset);
  const draft = read("draft");
  const settings = {
    report: read("report")?.map(({ secret, ...remark }) => ({ ...remark, hidden: secret })),
    mode: read("mode") === "edit" ? "connections" : "plan",
    connectionDraft: draft && oldDraft(map, list, draft),
    tableDice: read("dice")?.askFor,
    gate: read("gate"),
  };
  try {
    for (const [name, value] of Object.entries(settings)) {
      if (value) storage.setItem(`${ruleset}.${name}`, JSON.stringify(value));
    }
  } catch {
    // The storage is full, which the page says.
  }
}

/** Release 0.2.0 kept these beside the campaign, where neither Undo nor a download reached them. */
function takeInSettings(ruleset: string): void {
  const names = ["playersShip", "report", "starDraft", "connectionDraft"];
  const [playersShip, report, ...drafts] = names.map((name) => parseJson(storage.getItem(`${ruleset}.${name}`)));
  const old = storeOf(ruleset).campaign;
  // Every campaign that it started got a report, if only an empty one.
  if (!old || ![playersShip, report, ...drafts].some(Boolean)) return;
  const withPlayersShip = (each: Campaign) => {
    return { ...each, playersShipId: (each.ships.find(({ id }) => id === playersShip) ?? each.ships[0])?.id };
  };
  storeOf(ruleset).rewrite(withPlayersShip);
  let campaign: Campaign = { ...withPlayersShip(old), report: (report ?? undefined) as Remark[] | undefined };
  for (const [at, list] of ["systems", CONNECTIONS[ruleset] ?? "courses"].entries()) {
    const draft = drafts[at] as Omit<OpenForm, "list"> | null;
    if (!draft || same(draft.original, draft.value)) continue;
    campaign = withForm(campaign, list, { ...draft, list });
    ownState.value = { ...ownState.value, [`${ruleset}.${list}`]: { id: list, original: draft.original } };
  }
  withStore((store) => store.change(null, () => campaign), ruleset);
  if (storeOf(ruleset).isSaved) for (const name of names) forget(`${ruleset}.${name}`);
}

/** Its form for a lock or a chase had the crews among its values, and the other side was always a stranger. */
function takeInCrews(): void {
  type Old = Record<string, { ours?: string; values?: Fields; crews?: Fields }>;
  const forms = (parseJson(storage.getItem("aether.encounters")) ?? {}) as Old;
  const shipId = parseJson(storage.getItem("aether.ship")) ?? storeOf("aether").campaign?.ships[0]?.id;
  for (const form of Object.values(forms)) {
    for (const [role, crew] of Object.entries(form.values ?? {}).filter(([, value]) => isFields(value))) {
      form.crews = { ...form.crews, [`${role} ${role === form.ours ? (shipId as string) : "stranger"}`]: crew };
      form.values = { ...form.values, [role]: undefined };
      new Kept(() => "aether.encounters", {}).value = forms;
    }
  }
}

for (const [ruleset, list = ""] of Object.entries(CONNECTIONS)) migrateDesk(ruleset, list);
for (const ruleset of storedRulesets()) takeInSettings(ruleset);
takeInCrews();
const ruleset = readOld("ruleset");
if (typeof ruleset === "string" && storage.getItem("ruleset") === null) chosenRuleset.value = ruleset;
