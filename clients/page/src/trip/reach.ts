// Where the ship can get to, while it has no destination.
import { computed } from "@preact/signals";
import { DAY, isBound, type Reached, tripRequest } from "leygate-client";

import { campaign, isCrowded, scene, setting, ship } from "../state/desk.js";
import { answerTo, send } from "../state/service.js";
import { shownPlan, tripExtras } from "./plan.js";
import { isAtLeisure } from "./cards.js";

export const withinMinutes = setting<number | null>("within", null);

/** Nobody wants the whole of a crowded sector shaded, and it is much work. */
export const usualDays = computed(() => (isCrowded.value ? 30 : undefined));

export const reach = answerTo(
  () => {
    const plan = shownPlan.value;
    if (!campaign.value || !ship.value || !isAtLeisure.value || !plan.origin || isBound(plan)) return null;
    const { credits } = ship.value.ship;
    const limits = {
      withinMinutes: withinMinutes.value ?? (usualDays.value && usualDays.value * DAY),
      withinCredits: credits && Math.max(0, credits),
    };
    return tripRequest(campaign.value, ship.value.id, {
      ...tripExtras.value,
      ...limits,
      via: undefined,
      callOrder: undefined,
    });
  },
  async (request, signal) => {
    const { systems } = await send<{ systems: Reached[] }>("findReach", request, signal);
    return systems.filter(({ feasible }) => feasible);
  },
  scene,
);
