// A campaign is plain data, and is never changed in place. These types name only what all rulesets share:
// a ruleset's own fields are carried along untouched.
import type { CheckMade, Damage, Notice, PendingRoll, Roll, Step, TableRollInput } from "../openapi.js";

export type Fields = Record<string, unknown>;

/** A system, a region or a site. */
export interface MapThing extends Fields {
  id: string;
  name?: string | null;
  hidden?: boolean | null;
}

export interface MapRegion extends MapThing {
  sites?: MapThing[] | null;
}

export interface MapSystem extends MapThing {
  hex?: { col: number; row: number } | null;
  regions?: MapRegion[] | null;
  reachableFrom?: string[] | null;
}

/** A ley-line, a gate or a course. It has either `stops` or `between`. */
export interface MapConnection extends Fields {
  id?: string;
  name?: string | null;
  hidden?: boolean | null;
  stops?: string[];
  between?: string[];
  hopHexes?: number[] | null;
}

export interface AnyMap extends Fields {
  name?: string | null;
  hexLayout?: string | null;
  systems: MapSystem[];
}

export interface AnyPlace extends Fields {
  system?: string | null;
  region?: string | null;
  site?: string | null;
  between?: { line: string; origin: string; toward: string; hexes: number } | null;
}

export interface AnyShip extends Fields {
  credits?: number | null;
  fuel?: number | null;
  fuelCapacity?: number | null;
  systems?: { name: string; id?: string | null; state?: string | null }[] | null;
}

export interface AnyLeg extends Fields {
  kind: string;
  origin?: AnyPlace | null;
  destination?: AnyPlace | null;
}

/** Where a ship is bound, and the options of its trip. */
export interface TripPlan extends Fields {
  /** Only to set out from somewhere other than where the ship is. */
  origin?: AnyPlace | null;
  destination?: AnyPlace | null;
  via?: string[] | null;
  avoid?: string[] | null;
  deadlineMinutes?: number | null;
}

export interface AnyRequest extends TripPlan {
  ruleset: string;
  map?: AnyMap | null;
  includeHidden?: boolean | null;
  ship?: AnyShip | null;
  legs?: AnyLeg[] | null;
  seed?: string | null;
  askFor?: string[] | null;
  rolls?: TableRollInput[] | null;
  rerolls?: string[] | null;
}

/** The result of a crossing, a lock or a pursuit. */
export interface RolledResult {
  status: string;
  summary: string;
  seed: string;
  minutes: number;
  /** An entry that release 0.1.0 rolled has no `location` or `passes` in its steps. */
  timeline: (Omit<Step, "location" | "passes"> & { location?: AnyPlace | null; passes?: Step["passes"] })[];
  rolls: Roll[];
  notices: Notice[];
  pending: PendingRoll | null;
  ship: AnyShip | null;
  location?: AnyPlace | null;
  costCredits?: number;
  checks?: CheckMade[];
  damage?: Damage[];
  attempts?: number;
  deadlineMet?: boolean | null;
  next?: { via?: string[] | null; deadlineMinutes?: number | null } | null;
}

/** What a ship has, who flies it and where it is. */
export interface Standing {
  ship: AnyShip;
  navigator: Fields;
  location: AnyPlace | null;
}

export interface CampaignShip {
  id: string;
  name: string;
  /** Before the ship's first entry. */
  start: Standing & { minute: number };
  /** As the GM last set it. The entries after `planFollows` have moved it on: see `stateOf`. */
  plan: TripPlan;
  planFollows: string | null;
}

/** Something for the service to settle. `record` makes an entry of it. */
export interface Order {
  id: string;
  shipId: string;
  kind: "voyage" | "purchase" | "repair" | "wait" | "encounter";
  title: string;
  operation: string;
  request: AnyRequest;
  /** Where a voyage is bound. */
  destination?: AnyPlace | null;
  /** The ship's last entry when the order was given. */
  follows: string | null;
}

/** It counts as soon as `result.pending` is null. Only a ship's latest keeps the map of its request. */
export interface RolledEntry extends Omit<Order, "follows"> {
  result: RolledResult;
  /** The hidden things that it told of when it was rolled. */
  secrets: string[];
}

/** A change by the GM's hand. `from` and `to` hold only the fields that changed, with null for one not set. */
export interface Correction {
  id: string;
  shipId: string;
  kind: "correction";
  from: Partial<Standing>;
  to: Partial<Standing>;
  /** How far it moves the ship's clock. */
  minutes: number;
  note: string;
}

export type Entry = RolledEntry | Correction;

export interface Campaign {
  ruleset: string;
  map: AnyMap;
  houseRules: Fields;
  ships: CampaignShip[];
  /** Of all the ships, oldest first. */
  log: Entry[];
}

/** A file that cannot be opened, or a change that the log does not allow. The message is fit to show to a GM. */
export class CampaignError extends Error {
  override readonly name = "CampaignError";
}
