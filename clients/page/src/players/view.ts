// All that the players' screen is ever given. It reads no storage and makes no call of its own.
import type { Telling } from "../log/telling.js";

export interface PlayersView {
  sector: string;
  svg: string | null;
  ship: { name: string; date: string; place: string; facts: string[] } | null;
  voyage: Telling | null;
}

/**
 * A screen says "hello" when it opens or is asked who is there. The GM's tabs then send it views, each under its own
 * id, and a null view as they close.
 */
export type Message = "hello" | "who" | { tab: string; ruleset: string; view: PlayersView | null };

export const CHANNEL = "leygate.players";
