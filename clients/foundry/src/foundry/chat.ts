import type { PendingRoll } from "leygate-client";

import type { Card } from "../card.js";
import { say, type Phrase } from "./words.js";

const SPEAKER = { alias: "Leygate" };
const CHECKS: Record<string, Phrase | undefined> = {
  aether: "roll.pilot",
  spikeDrill: "roll.pilot",
  voidGate: "roll.astronavigation",
};

/** What v14 has in place of roll modes. Foundry's types stop at v13. */
interface ChatV14 {
  modes: object;
  applyMode: (message: ChatMessage.CreateData, mode: string) => ChatMessage.CreateData;
}

export function formulaOf({ dice, bonus }: PendingRoll): string {
  return bonus ? `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : dice;
}

export function checkName(ruleset: string): string {
  return say(CHECKS[ruleset] ?? "roll.check");
}

/** Throws dice in chat, and gives each die's face. Without a speaker, they are this user's own. */
export async function throwFormula(formula: string, flavor: string, speaker?: typeof SPEAKER): Promise<number[]> {
  const roll = await new Roll(formula).evaluate();
  await roll.toMessage({ flavor, speaker: speaker ?? ChatMessage.getSpeaker() }, chatMode());
  return roll.dice.flatMap((die) => die.results.map(({ result }) => result));
}

export function throwDice(pending: PendingRoll, ruleset: string): Promise<number[]> {
  return throwFormula(formulaOf(pending), flavorOf(pending, ruleset), SPEAKER);
}

/** Not the service's own text for the roll, which may name a hidden place. */
function flavorOf({ purpose, target }: PendingRoll, ruleset: string): string {
  if (purpose === "mishap" || purpose === "jump") return say(`roll.${purpose}`);
  if (target === null) return say("roll.other");
  return say("roll.against", { check: checkName(ruleset), target: String(target) });
}

export async function postCard(card: Card): Promise<void> {
  const html = await foundry.applications.handlebars.renderTemplate("modules/leygate/templates/card.hbs", { ...card });
  // Foundry would take a name such as [[1d6]] or @Macro[x] for a roll or a link. A word joiner keeps it text.
  const message = { content: html.replaceAll("[", "\u2060["), speaker: SPEAKER };
  const mode = chatMode();
  if ("messageMode" in mode)
    await ChatMessage.create((ChatMessage as unknown as ChatV14).applyMode(message, mode.messageMode));
  else await ChatMessage.create(ChatMessage.applyRollMode(message, mode.rollMode));
}

/** Who sees a message, in the words of this generation of Foundry. If that is unknown, the GM alone. */
function chatMode() {
  if ("applyMode" in ChatMessage) {
    const chosen = game.settings.get("core", "messageMode") ?? "";
    const known = chosen in (CONFIG.ChatMessage as unknown as ChatV14).modes;
    // Foundry's types for v13 take no options without a `rollMode`.
    return { messageMode: known ? chosen : "gm" } as { messageMode: string; rollMode?: never };
  }
  const chosen = game.settings.get("core", "rollMode");
  return { rollMode: chosen && chosen in CONFIG.Dice.rollModes ? chosen : "gmroll" } as const;
}
