// The open campaign, the chosen ship, and what of them may be shown. Each ruleset has a campaign of its own.
import { computed, signal } from "@preact/signals";
import {
  type AnyMap,
  type AnyPlace,
  type Campaign,
  CampaignStore,
  type Doubt,
  type Edit,
  isHiddenPlace,
  newSeed,
  publicMap,
  Secrets,
  secretsOf,
  stateOf,
} from "leygate-client";

import { ask } from "../parts/Question.js";
import { rulesets } from "./rulesets.js";
import { Kept, storage } from "./storage.js";

export const chosenRuleset = new Kept(() => "ruleset", "aether", { perTab: true });
export const rules = computed(() => {
  return rulesets.value.find(({ name }) => name === chosenRuleset.value) ?? rulesets.value[0];
});
export const rulesetName = computed(() => rules.value?.name ?? chosenRuleset.value);

/** A setting that each ruleset has for itself. */
export function setting<Value>(name: string, initial: Value, options?: { perTab: boolean }): Kept<Value> {
  return new Kept(() => `${rulesetName.value}.${name}`, initial, options);
}

// Storage may be full, so a campaign that is put away stays in memory too.
const stores = new Map<string, CampaignStore>();
const revision = signal(0);

export function storeOf(ruleset: string): CampaignStore {
  const store = stores.get(ruleset) ?? new CampaignStore(storage, `${ruleset}.campaign`);
  stores.set(ruleset, store);
  return store;
}

export function withStore(action: (store: CampaignStore) => void, ruleset = rulesetName.value): void {
  try {
    action(storeOf(ruleset));
  } finally {
    revision.value += 1;
  }
}

addEventListener("storage", () => withStore(() => stores.forEach((store) => store.refresh())));

export const kept = computed(() => {
  const { campaign, undoLabel, redoLabel, unreadable, keeping } = storeOf(rulesetName.value);
  const isSaved = [...stores.values()].every((store) => store.isSaved);
  return { campaign, undoLabel, redoLabel, unreadable, keeping, isSaved, revision: revision.value };
});
export const campaign = computed(() => kept.value.campaign);

/** With a label, the change can be undone. Changes in a row with one `step` are undone together. */
export function change(label: string | null, edit: Edit, step?: string): void {
  withStore((store) => store.change(label, edit, step));
}

/** For a change of the log that may need the GM's word. Gives whether it was made. */
export async function changeAsking(label: string, edit: Edit, ruleset = rulesetName.value): Promise<boolean> {
  const agrees = async ({ message }: Doubt) => Boolean(await ask("Go on with this?", message, { yes: "Go on" }));
  try {
    return await storeOf(ruleset).changeAsking(label, edit, agrees);
  } finally {
    revision.value += 1;
  }
}

let typing = newSeed();
addEventListener("focusout", () => (typing = newSeed()));
// On a phone, a tap on a button may leave the keyboard in its box.
addEventListener("pointerdown", ({ target }) => {
  if (target !== document.activeElement) typing = newSeed();
});

/** The same for as long as the keyboard stays in one box or list. */
export function typingStep(): string {
  return document.activeElement?.matches("input:not([type=checkbox]), select") ? typing : newSeed();
}

/** As `change`, but each key that is pressed in one box or list replaces the change of the key before. */
export function changeByTyping(label: string, edit: (campaign: Campaign) => Campaign): void {
  change(label, (_, atStart) => edit(atStart), typingStep());
}

export type Mode = "plan" | "stars" | "connections";
export const mode = setting<Mode>("mode", "plan", { perTab: true });

export const chosenShip = setting("ship", "", { perTab: true });
/** The chosen ship, as its log has it. */
export const ship = computed(() => {
  const ships = campaign.value?.ships ?? [];
  const withId = (wanted?: string) => ships.find(({ id }) => id === wanted);
  const chosen = withId(chosenShip.value) ?? withId(campaign.value?.playersShipId) ?? ships[0];
  return campaign.value && chosen && { id: chosen.id, name: chosen.name, ...stateOf(campaign.value, chosen.id) };
});
export type Ship = NonNullable<typeof ship.value>;

/** Off after every reload: the players may be looking by then. */
export const showHidden = signal(false);

const NO_MAP: AnyMap = { systems: [] };
const NO_SECRETS = new Secrets([]);

export const wholeMap = computed(() => campaign.value?.map ?? NO_MAP);
/** Whatever draws or lists the map takes it from here. */
export const shownMap = computed(() => (showHidden.value ? wholeMap.value : publicMap(wholeMap.value)));
/** As a whole Traveller sector is. */
export const isCrowded = computed(() => shownMap.value.systems.length > 100);
/** The names that must not be on the screen now. */
export const veiled = computed(() => (showHidden.value ? NO_SECRETS : secretsOf(wholeMap.value)));

/** Changes whenever an answer that is on the screen may have come to be secret. */
export const scene = computed(() => JSON.stringify([rulesetName.value, showHidden.value, [...veiled.value.words]]));

export function isVeiled(place: AnyPlace | null | undefined): boolean {
  return !showHidden.value && isHiddenPlace(wholeMap.value, place);
}
