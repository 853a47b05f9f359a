// Giving orders, and entering what comes of them.
import { computed, effect, signal } from "@preact/signals";
import {
  type AnyRequest,
  type Campaign,
  type Entry,
  logOf,
  type Order,
  record,
  type RolledEntry,
  type RolledResult,
  same,
  strike,
} from "leygate-client";

import { campaign, changeAsking, rulesetName, setting, ship } from "../state/desk.js";
import { isDown, send } from "../state/service.js";

/** The purposes that the table throws itself, with spaces between. */
export const tableDice = setting("tableDice", "");

export function tableAsksFor(): string[] | undefined {
  return tableDice.value ? tableDice.value.split(" ") : undefined;
}

export const isRolling = signal(false);
/** `of` says which button's order failed. */
export const rollProblem = signal<{ of: string; error: unknown } | null>(null);

/** The entry that the GM has open. One that waits for a die is open whatever this says. */
export const openEntryId = setting<string | null>("entry", null, { perTab: true });
export const openEntry = computed(() => {
  const log = campaign.value && ship.value ? logOf(campaign.value, ship.value.id) : [];
  const entry = log.find((line) => line.entry.id === openEntryId.value)?.entry;
  return entry && entry.kind !== "correction" ? entry : (ship.value?.pending ?? null);
});
/** Rises whenever the open entry should be brought into view. */
export const summons = signal(0);

export function showEntry(id: string): void {
  openEntryId.value = id;
  summons.value += 1;
}

// A problem is of the moment: it goes when anything changes, and nothing is ever rolled again unasked.
effect(() => {
  if (campaign.value && !isDown.value) rollProblem.value = null;
});

/** What has to be done to a campaign before an entry goes in. Both are done, or neither. */
type Prepare = (now: Campaign) => Campaign;

/** One roll at a time. `report` gets null as it begins, and then any error. */
export async function rollAlone(roll: () => Promise<void>, report: (error: unknown) => void): Promise<void> {
  if (isRolling.value) return;
  isRolling.value = true;
  report(null);
  try {
    await roll();
  } catch (error) {
    report(error);
  } finally {
    isRolling.value = false;
  }
}

function settle(of: string, label: string, make: () => Promise<{ order: Order | RolledEntry; prepare: Prepare }>) {
  const ruleset = rulesetName.value;
  const roll = async () => {
    const { order, prepare } = await make();
    const result = await send<RolledResult>(order.operation, order.request);
    const enter = (before: Campaign) => record(prepare(before), order, result);
    if ((await changeAsking(label, enter, ruleset)) && ruleset === rulesetName.value) showEntry(order.id);
  };
  return rollAlone(roll, (error) => (rollProblem.value = error === null ? null : { of, error }));
}

export type MakeOrder = (
  campaign: Campaign,
  shipId: string,
  dice: Pick<AnyRequest, "askFor">,
) => Order | Promise<Order>;

/** Rolls a new entry for the chosen ship. An order to do `first` is logged with it, or else not at all. */
export async function give(of: string, makeOrder: MakeOrder, first?: Order): Promise<void> {
  const [before, id] = [campaign.value, ship.value?.id];
  if (!before || !id) return;
  const askFor = tableAsksFor();
  await settle(of, of === "legs" ? "voyage" : of, async () => {
    const done = first && (await send<RolledResult>(first.operation, first.request));
    const prepare: Prepare = (now) => (first && done ? record(now, first, done) : now);
    return { order: await makeOrder(prepare(before), id, { askFor }), prepare };
  });
}

/** Rolls an entry again with other dice, unless another tab has done so meanwhile. */
export function revise(label: string, entry: RolledEntry, revised: RolledEntry): Promise<void> {
  const prepare: Prepare = (now) => {
    if (now.log.some((other) => other.id === entry.id && same(other, entry))) return now;
    throw new Error("That roll has changed since, in another tab.");
  };
  return settle("dice", label, () => Promise.resolve({ order: revised, prepare }));
}

export function strikeOut({ id }: Entry): void {
  changeAsking("striking out", (before) => strike(before, id)).catch((error: unknown) => {
    rollProblem.value = { of: "dice", error };
  });
}
