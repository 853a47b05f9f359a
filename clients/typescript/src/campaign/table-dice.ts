// An entry with other dice, to carry out and record again. It keeps its seed, so no other die moves.
import { CampaignError, type RolledEntry } from "./model.js";

/** With the roll that it waits for: each die's face, or the total of the kept dice. */
export function withThrow(entry: RolledEntry, thrown: number[] | number): RolledEntry {
  const id = entry.result.pending?.id;
  if (!id) throw new CampaignError("No roll is called for.");
  const roll = typeof thrown === "number" ? { id, total: thrown } : { id, faces: thrown };
  return { ...entry, request: { ...entry.request, rolls: [...(entry.request.rolls ?? []), roll] } };
}

/** What was thrown after a roll may no longer be called for, so it is asked for afresh. */
function keepingRolls(entry: RolledEntry, count: number): RolledEntry {
  const kept = new Set(entry.result.rolls.slice(0, count).map(({ id }) => id));
  const rolls = entry.request.rolls?.filter(({ id }) => kept.has(id));
  const rerolls = entry.request.rerolls?.filter((id) => kept.has(id));
  return { ...entry, request: { ...entry.request, rolls, rerolls } };
}

export function withReroll(entry: RolledEntry, rollId: string): RolledEntry {
  const { request } = keepingRolls(entry, entry.result.rolls.findIndex(({ id }) => id === rollId) + 1);
  return { ...entry, request: { ...request, rerolls: [...(request.rerolls ?? []), rollId] } };
}

/** Takes back the last roll that was typed in, so that it is asked for again. */
export function withoutLastThrow(entry: RolledEntry): RolledEntry {
  const at = entry.result.rolls.findLastIndex(({ source }) => source === "table");
  const id = entry.result.rolls[at]?.id;
  if (!id) throw new CampaignError("No die was thrown at the table.");
  const { request } = keepingRolls(entry, at);
  // The table may have left the rest to the service since.
  const [purpose = ""] = id.replace(/^legs\.\d+\./, "").split(".");
  return { ...entry, request: { ...request, askFor: request.askFor ?? [purpose] } };
}
