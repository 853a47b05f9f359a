// The check that a player has been asked to throw. Nothing waits for the answer, so the GM is free meanwhile.
import type { PendingRoll, RolledEntry } from "leygate-client";

import { askToThrow, withdraw } from "./foundry/players.js";

let asked: { id: string; entryId: string; player: User.Implementation } | undefined;

/** `onAnswer` is not called once the question has been withdrawn. It gets nothing if the player does not throw. */
export function ask(
  player: User.Implementation,
  entry: RolledEntry,
  pending: PendingRoll,
  onAnswer: (faces: number[] | undefined) => Promise<void>,
): void {
  const question = { id: questionId(entry), entryId: entry.id, player };
  asked = question;
  askToThrow(player, question.id, pending, entry.request.ruleset)
    .then(async (faces) => {
      if (asked !== question) return;
      if (!faces) stopAsking(entry, player);
      asked = undefined;
      await onAnswer(faces);
    })
    .catch((error: unknown) => ui.notifications.error(String(error)));
}

/** A reload forgets who was asked, so this takes the one who would be. */
export function stopAsking(entry: RolledEntry, likelyPlayer: User.Implementation | undefined): void {
  const player = asked?.player ?? likelyPlayer;
  if (player && entry.result.pending) withdraw(player, asked?.id ?? questionId(entry));
  asked = undefined;
}

function questionId(entry: RolledEntry): string {
  return `${entry.id}/${entry.request.rolls?.length ?? 0}`;
}

/** The name of the one whom this voyage waits for. */
export function awaitedPlayer(entryId: string): string | undefined {
  return asked?.entryId === entryId ? asked.player.name : undefined;
}
