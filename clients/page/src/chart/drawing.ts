// What the chart shows: the service's drawing, and the page's own tags on it.
import { computed } from "@preact/signals";
import { type AnyRequest, fieldAt, isSecret, stopsOf, trackOf } from "leygate-client";

import { isShown } from "../forms/stars.js";
import { openEntry } from "../log/rolling.js";
import { drawn, starEditor } from "../map/drafts.js";
import { campaign, mode, rules, scene, ship, showHidden, shownMap, wholeMap } from "../state/desk.js";
import { answerTo, send } from "../state/service.js";
import { ownLegs, ownRoute } from "../trip/OwnLegs.js";
import { shownPlan, usablePlace } from "../trip/plan.js";
import { reach } from "../trip/reach.js";
import { cards, chosenCard, flownOrder } from "../trip/cards.js";
import { readDrawing } from "./Picture.js";

/** The voyage that is open, or else the route that would be flown. */
function highlighted(): Partial<AnyRequest> {
  const entry = openEntry.value;
  if (entry?.kind === "voyage" && (showHidden.value || !isSecret(wholeMap.value, entry))) {
    return { route: trackOf(entry).filter(isShown) };
  }
  const [answer, route] = ownLegs.value
    ? [ownRoute.value, ownRoute.value.result]
    : [cards.value, chosenCard.value?.route];
  if (route && !answer.isWaiting) return { route: route.systems, legs: route.legs };
  return { reach: reach.value.result?.map(({ system }) => system).filter(isShown) };
}

/** Not every ruleset's `drawMap` takes every field. */
export function drawRequest(fields: Partial<AnyRequest>): AnyRequest | null {
  const request = rules.value?.requests.drawMap;
  if (!rules.value || !request) return null;
  const known = Object.entries(fields).filter(([name]) => fieldAt(request, name));
  return { ...Object.fromEntries(known), ruleset: rules.value.name };
}

export const drawing = answerTo(
  () => {
    if (!campaign.value) return null;

    const driveRating = ship.value?.ship.driveRating ?? fieldAt(rules.value?.trip, "ship", "driveRating")?.default;
    const marks =
      mode.value === "plan" ? { ...highlighted(), shipAt: usablePlace(ship.value?.location), driveRating } : {};
    return drawRequest({ map: shownMap.value, includeHidden: showHidden.value || undefined, ...marks });
  },
  async (request, signal) => readDrawing((await send<{ svg: string }>("drawMap", request, signal)).svg),
  scene,
);

/** The word above each star that has one, by system id. */
export const tags = computed(() => {
  if (mode.value === "connections")
    return new Map(
      stopsOf(drawn.value)
        .filter(isShown)
        .map((id, at) => [id, String(at + 1)]),
    );
  if (mode.value === "stars")
    return new Map([[starEditor.draft?.value.id ?? "", starEditor.draft?.original ? "edit" : "new"]]);
  const { origin, destination, via, avoid } = shownPlan.value;
  const calls = shownPlan.value.calls ?? [];
  const roles = { avoid, via, from: [origin?.system], to: [destination?.system] };
  const words = new Map<string, string>();
  for (const [role, ids] of Object.entries(roles)) {
    for (const id of ids ?? []) words.set(id ?? "", role);
  }
  const numbers = new Map<string, number[]>();
  for (const [at, index] of flownOrder.value.entries()) {
    const system = calls[index]?.place.system ?? "";
    numbers.set(system, [...(numbers.get(system) ?? []), at + 1]);
  }
  for (const [system, list] of numbers) words.set(system, list.join(", "));
  const shipAt = usablePlace(ship.value?.location)?.system;
  // The drawing marks the ship itself.
  if (shipAt && words.get(shipAt) === "from") words.delete(shipAt);
  return words;
});

export const layout = computed(() => shownMap.value.hexLayout ?? "oddQ");
