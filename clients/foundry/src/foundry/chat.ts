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

/** Throws a roll in chat, and gives each die's face. */
export async function throwDice(pending: PendingRoll, ruleset: string): Promise<number[]> {
  const { dice, bonus } = pending;
  const roll = await new Roll(bonus ? `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : dice).evaluate();
  await roll.toMessage({ flavor: flavorOf(pending, ruleset), speaker: SPEAKER }, chatMode());
  return roll.dice.flatMap((die) => die.results.map(({ result }) => result));
}

/** Not the service's own text for the roll, which may name a hidden place. */
function flavorOf({ purpose, target }: PendingRoll, ruleset: string): string {
  if (purpose === "mishap" || purpose === "jump") return say(`roll.${purpose}`);
  if (target === null) return say("roll.other");
  return say(CHECKS[ruleset] ?? "roll.check", { target: String(target) });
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
