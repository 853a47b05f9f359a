// Opens what release 0.1.0 kept in the browser. Its keys are left as they are, and read only until a campaign is stored.
import {
  addShip,
  type AnyMap,
  type AnyRequest,
  type AnyShip,
  type Campaign,
  correct,
  type Fields,
  type MapConnection,
  newCampaign,
  record,
  type RolledResult,
  same,
  setPlan,
  type TripPlan,
  voyageOrder,
} from "leygate-client";

import { type Draft, withHops } from "../map/edits.js";
import { OUTFITS } from "../ship/outfits.js";
import { chosenRuleset, withStore } from "./desk.js";
import { parseJson, readText, storage } from "./storage.js";

const CONNECTIONS = { aether: "leyLines", voidGate: "gates" };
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

function oldDraft(map: AnyMap, list: string, draft: OldDesk["draft"]): Draft<MapConnection> {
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

for (const [ruleset, list] of Object.entries(CONNECTIONS)) migrateDesk(ruleset, list);
const ruleset = readOld("ruleset");
if (typeof ruleset === "string" && storage.getItem("ruleset") === null) chosenRuleset.value = ruleset;
