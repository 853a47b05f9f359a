// Asking a player to throw a check. The question has the dice and what they are for, and nothing else of the voyage.
import type { PendingRoll } from "leygate-client";

import { checkName, formulaOf, throwFormula } from "./chat.js";
import { say } from "./words.js";

/** After that, the GM's browser throws. */
const PATIENCE_MS = 60_000;
const DIALOG = "leygate-throw";

export interface Question {
  /** The same for one roll, however often it is asked for. It says nothing of the seed. */
  id: string;
  ruleset: string;
  formula: string;
}

/** In the player's browser. A GM who has reloaded asks again, and must get the dice that were thrown meanwhile. */
let latest: { id: string; faces: Promise<number[] | null> } | undefined;

export function registerQueries(): void {
  game.settings.register("leygate", "playersThrow", {
    name: "LEYGATE.players.setting",
    hint: "LEYGATE.players.settingHint",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
  CONFIG.queries["leygate.throw"] = (question) => {
    if (latest?.id !== question.id) latest = { id: question.id, faces: answer(question) };
    return latest.faces;
  };
  CONFIG.queries["leygate.withdraw"] = ({ id }) => (latest?.id === id ? closeDialog() : Promise.resolve(null));
}

/** One who is logged in and owns the actor. The one whose character it is comes first. */
export function playerOf(actorId: string | undefined): User.Implementation | undefined {
  const actor = game.actors.get(actorId ?? "") as Actor.Implementation | undefined;
  if (!actor || !game.settings.get("leygate", "playersThrow")) return undefined;
  const owners = (game.users.contents as unknown as User.Implementation[]).filter(
    (user) => user.active && !user.isGM && actor.testUserPermission(user, "OWNER"),
  );
  return owners.find(({ character }) => character?.id === actorId) ?? owners[0];
}

/** Each die's face, or nothing if the player declines, leaves, takes too long or gives what the dice cannot show. */
export async function askToThrow(
  player: User.Implementation,
  id: string,
  pending: PendingRoll,
  ruleset: string,
): Promise<number[] | undefined> {
  const question = { id, ruleset, formula: formulaOf(pending) };
  const faces = await player.query("leygate.throw", question, { timeout: PATIENCE_MS }).catch(() => undefined);
  const isFace = (face: unknown) => Number.isInteger(face) && Number(face) >= 1 && Number(face) <= pending.sides;
  return Array.isArray(faces) && faces.length === pending.count && faces.every(isFace) ? faces : undefined;
}

/** So that the player does not throw a die that no longer counts. */
export function withdraw(player: User.Implementation, id: string): void {
  player.query("leygate.withdraw", { id }, { timeout: PATIENCE_MS }).catch(() => undefined);
}

async function answer({ ruleset, formula }: Question): Promise<number[] | null> {
  await closeDialog();
  const check = checkName(ruleset);
  const wish: unknown = await foundry.applications.api.DialogV2.wait({
    id: DIALOG,
    window: { title: "Leygate" },
    content: `<p>${foundry.utils.escapeHTML(say("players.ask", { check, formula }))}</p>`,
    buttons: [
      { action: "throw", label: "LEYGATE.players.throw", default: true },
      { action: "decline", label: "LEYGATE.players.decline" },
    ],
  });
  return wish === "throw" ? throwFormula(formula, check) : null;
}

async function closeDialog(): Promise<null> {
  await foundry.applications.instances.get(DIALOG)?.close();
  return null;
}
