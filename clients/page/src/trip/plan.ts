// The chosen ship's plan, as far as it may be shown and sent now.
import { computed } from "@preact/signals";
import {
  type AnyPlace,
  type AnyRequest,
  correct,
  fieldAt,
  isOnMap,
  logOf,
  same,
  setPlan,
  setStart,
  stateOf,
  type TripPlan,
} from "leygate-client";

import { isShown } from "../forms/stars.js";
import {
  campaign,
  change,
  changeByTyping,
  isVeiled,
  rules,
  setting,
  ship,
  showHidden,
  shownMap,
  typingStep,
} from "../state/desk.js";

/** The route whose card is chosen, by ship. */
export const chosenRoutes = setting<Record<string, string | undefined>>("routes", {});
/** With hidden things on show, whether routes and mishaps may use them. */
export const usesHidden = setting("usesHidden", true);
export const includeHidden = computed(() => (showHidden.value && usesHidden.value) || undefined);

/** A place whose region or site was deleted is still at its star. */
export function usablePlace(place: AnyPlace | null | undefined): AnyPlace | undefined {
  if (!place || isVeiled(place)) return undefined;
  const { system, region } = place;
  return [place, { system, region }, { system }].find((each) => isOnMap(shownMap.value, each));
}

/** Rushing skips the wait for a charge to bleed off, where the ruleset has one. */
export const canRush = computed(() => {
  return !fieldAt(rules.value?.trip, "ship", "chargeMinutes") || Boolean(ship.value?.ship.chargeMinutes);
});

export const shownPlan = computed((): TripPlan => {
  const { plan = {}, location } = ship.value ?? {};
  const calls = plan.calls?.flatMap((call) => {
    const place = usablePlace(call.place);
    return place ? [{ ...call, place }] : [];
  });
  return {
    ...plan,
    calls: calls?.length ? calls : undefined,
    callOrder: calls?.length ? plan.callOrder : undefined,
    origin: usablePlace(plan.origin) ?? usablePlace(location),
    destination: usablePlace(plan.destination),
    via: calls?.length ? undefined : plan.via?.filter(isShown),
    avoid: plan.avoid?.filter(isShown),
    rushed: canRush.value ? plan.rushed : undefined,
  };
});

/** What to lay over a request that is made from the campaign. */
export const tripExtras = computed((): Partial<AnyRequest> => ({
  ...shownPlan.value,
  includeHidden: includeHidden.value,
  // A plan that was made in Foundry may have these. Here the cards decide them.
  objective: undefined,
  carryOn: undefined,
}));

/** A run's calls are work, so a change of them can be undone. */
export function changePlan(changes: TripPlan, label: string | null = changes.calls ? "calls" : null): void {
  const id = ship.value?.id;
  if (id) change(label, (before) => setPlan(before, id, { ...stateOf(before, id).plan, ...changes }), typingStep());
}

export function moveShip(location: AnyPlace): void {
  const id = ship.value?.id;
  if (!id) return;
  changeByTyping("move", (before) => {
    const hasMoved = logOf(before, id).some(({ entry }) => entry.kind !== "correction" || entry.to.location);
    const moved = hasMoved ? correct(before, id, { location }) : setStart(before, id, location);
    return setPlan(moved, id, { ...stateOf(before, id).plan, origin: null });
  });
}

/** Until a ship has flown, this is where it is. Afterwards it only plans from there, and the ship stays put. */
export function chooseOrigin(origin: AnyPlace | undefined): void {
  if (!campaign.value || !ship.value) return;
  const { id, location } = ship.value;
  const hasFlown = logOf(campaign.value, id).some(({ entry }) => entry.kind !== "correction");
  const isPlaced = isVeiled(location) || (hasFlown && usablePlace(location));
  if (origin && !isPlaced) moveShip(origin);
  else changePlan({ origin: same(origin, location) ? null : origin });
}

/** Where a ship that is sent to a star is bound: its port, if the ruleset has one. */
export function placeAt(system: string): AnyPlace {
  return fieldAt(rules.value?.trip, "origin", "inPort") ? { system, inPort: true } : { system };
}

/** A click on a star adds a call, and does not choose the destination. */
export const isPickingCalls = setting("pickingCalls", false, { perTab: true });

/** A run has no stops besides its calls, so any become its first calls. */
export function addCall(system: string): void {
  const { calls, via } = ship.value?.plan ?? {};
  if (calls?.at(-1)?.place.system === system) return;
  const added = [...(via ?? []), system].map((id) => ({ place: placeAt(id) }));
  changePlan({ calls: [...(calls ?? []), ...added], via: null });
}

export function pickSystem(system: string): void {
  const { origin, destination } = shownPlan.value;
  if (!origin && !isVeiled(ship.value?.location)) chooseOrigin(placeAt(system));
  else if (isPickingCalls.value) addCall(system);
  // The same star again would lose its region.
  else if (system !== destination?.system) changePlan({ destination: placeAt(system) });
}
