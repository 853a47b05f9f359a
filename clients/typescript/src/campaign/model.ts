// A campaign is plain data, and is never changed in place. These types name only what all rulesets share:
// a ruleset's own fields are carried along untouched.
import type { CheckMade, Damage, Notice, PendingRoll, Remark, Roll, Step, TableRollInput } from "../openapi.js";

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

export interface MapHex {
  col: number;
  row: number;
}

export interface MapSystem extends MapThing {
  hex?: MapHex | null;
  regions?: MapRegion[] | null;
  tags?: string[] | null;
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
  labelsBySector?: boolean | null;
  sectors?: { name: string; abbreviation?: string | null; x: number; y: number }[] | null;
  systems: MapSystem[];
}

export interface AnyPlace extends Fields {
  system?: string | null;
  region?: string | null;
  site?: string | null;
  between?: { line: string; origin: string; toward: string; hexes: number } | null;
  /** One with no star in it. */
  hex?: MapHex | null;
}

export interface AnyShip extends Fields {
  credits?: number | null;
  fuel?: number | null;
  fuelCapacity?: number | null;
  systems?: { name: string; id?: string | null; state?: string | null }[] | null;
  wrecked?: boolean | null;
  driveHits?: number | null;
  rutters?: Fields[] | null;
}

export interface AnyLeg extends Fields {
  kind: string;
  origin?: AnyPlace | null;
  destination?: AnyPlace | null;
}

/** A port of a trading run. */
export interface PortOfCall extends Fields {
  place: AnyPlace;
  stayMinutes?: number | null;
  deadlineMinutes?: number | null;
}

/** Where a ship is bound, and the options of its trip. */
export interface TripPlan extends Fields {
  /** Only to set out from somewhere other than where the ship is. */
  origin?: AnyPlace | null;
  destination?: AnyPlace | null;
  via?: string[] | null;
  avoid?: string[] | null;
  avoidTags?: string[] | null;
  calls?: PortOfCall[] | null;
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
  rulesVersion?: string | number;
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
  /** The calls that it made, each by its place in the request. */
  calls?: { index: number; minute: number; deadlineMet: boolean | null }[];
  next?: Pick<TripPlan, "via" | "avoid" | "avoidTags"> | null;
  /** Of an encounter: the role of the side that won, and how a chase ended. */
  winner?: string | null;
  outcome?: string | null;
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
  /** What is left of its trip. Deadlines count from the start of the campaign here, and from now in `stateOf`. */
  plan: TripPlan;
}

/** One of the two in an encounter. A stranger has no `shipId`. */
export interface Side {
  /** Its field in the request, such as "observer". */
  role: string;
  name: string;
  shipId?: string;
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
  /** An encounter is in the logs of both. */
  sides?: [hunter: Side, hunted: Side];
  /** The last entry of its ships when the order was given. */
  follows: string | null;
}

/** What an entry keeps of the map of its day: see `history.ts`. */
export interface Memory {
  /** Of each thing that it tells of, by the thing's key. */
  names: Record<string, string>;
  /** The keys of those that were hidden when last seen on the map. */
  secrets: string[];
}

/** It counts as soon as `result.pending` is null. Only a ship's latest keeps the map of its request. */
export interface RolledEntry extends Omit<Order, "follows">, Memory {
  result: RolledResult;
  /** Of a voyage: the ship's plan as it set out. */
  plan?: TripPlan;
}

/** A change by the GM's hand. */
export interface Correction extends Memory {
  id: string;
  shipId: string;
  kind: "correction";
  /** Only the fields that it sets, with null for one not set. */
  from: Partial<Standing>;
  to: Partial<Standing>;
  /** Amounts that it adds, or takes if they are negative. */
  credits?: number;
  fuel?: number;
  /** Where it is about fuel: the size of the tank, for as long as the ship states none. */
  tank?: number;
  /** How far it moves the ship's clock. */
  minutes: number;
  note: string;
}

export type Entry = RolledEntry | Correction;

/** A star or a connection that has been worked on, and is not on the map yet. */
export interface OpenForm<Thing = Fields> {
  /** The map's list that it is for, such as "systems". */
  list: string;
  /** As it stood on the map when it was opened. Null for a new one. */
  original: Thing | null;
  value: Thing;
  /** It was worked on with hidden things on show, and is one of them. */
  isSecret: boolean;
}

export interface Campaign {
  ruleset: string;
  /** Change it with `withMap`. */
  map: AnyMap;
  houseRules: Fields;
  ships: CampaignShip[];
  /** The one that the players may be shown. The GM's other ships may be secrets. */
  playersShipId?: string;
  /** Of all the ships, oldest first. */
  log: Entry[];
  /** By an id of the window's choosing, so that no two windows write into one. */
  forms?: Record<string, OpenForm>;
  /** Of the import that made the map. */
  report?: Remark[];
}

/** A file that cannot be opened, or a change that the log does not allow. The message is fit to show to a GM. */
export class CampaignError extends Error {
  override readonly name: string = "CampaignError";
}

/** A change that needs the GM's word. The message says what it would do besides, and `anyway` has done that. */
export class Doubt extends CampaignError {
  override readonly name = "Doubt";

  constructor(
    message: string,
    readonly anyway: Campaign,
  ) {
    super(message);
  }
}
