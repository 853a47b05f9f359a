// All that the players' screen is ever given. It reads no storage and makes no call of its own.
import type { Telling } from "../log/telling.js";

export interface PlayersView {
  sector: string;
  svg: string | null;
  ship: { name: string; date: string; place: string; facts: string[] } | null;
  voyage: Telling | null;
}

/**
 * A screen says "hello" when it opens or is asked who is there. Each tab of the GM's then sends it views.
 * It may also `ask` one tab for a view, by the tab's id.
 */
export type Message = "hello" | "who" | { ask: string } | { tab: string; ruleset: string; view: PlayersView };

export const CHANNEL = "leygate.players";
