// What the module keeps beside a world's campaign: the GM's choices, and how far Foundry has been told of the log.
import { DAY } from "leygate-client";

export interface Desk {
  /** Of a service. Blank for the engine, in a module that has one. */
  address: string;
  /** Null until the GM chooses. */
  shipId: string | null;
  /** By the ship's id. */
  ships: Record<string, ShipDesk>;
  voyage: OpenVoyage | null;
}

export interface ShipDesk {
  carryOn?: boolean;
  includeHidden?: boolean;
  /** Its sheet's credit pool is neither read nor charged. */
  isMoneyUntracked?: boolean;
  /** The id of the actor whose Astronavigation counts, or "" for the typed figure. */
  navigatorActor?: string;
  /** The fields that actors supplied when the log last followed them. */
  supplied?: { ship: string[]; navigator: string[] };
  /** The world's time, in seconds, that the ship's log has reached. */
  worldTime?: number;
}

/** A voyage that is in the log, and has not yet been applied to the world. */
export interface OpenVoyage {
  entryId: string;
  /** The id of the last failed check that the GM chose not to re-roll. */
  stands: string | null;
  /** No player is asked to throw any more of its checks. */
  gmThrows?: boolean;
  /** Whether its card is in chat. */
  told: boolean;
  /** What applying it has yet to do. */
  chores: Chore[];
}

export const CHORES = ["stores", "damage", "time", "clock"] as const;
export type Chore = (typeof CHORES)[number];

/** The id of the ship that has no actor, in a campaign that starts here. */
export const TYPED_SHIP = "typed";

/** A longer step of the world's clock is the calendar being set, not time passing. */
export const LONGEST_WAIT_MINUTES = 100 * 365 * DAY;
