// Where the ship can get to, while it has no destination.
import { type Reached, tripRequest } from "leygate-client";

import { campaign, scene, setting, ship } from "../state/desk.js";
import { answerTo, send } from "../state/service.js";
import { shownPlan, tripExtras } from "./plan.js";
import { isAtLeisure } from "./cards.js";

export const withinMinutes = setting<number | null>("within", null);

export const reach = answerTo(
  () => {
    const { origin, destination } = shownPlan.value;

    if (!campaign.value || !ship.value || !isAtLeisure.value || !origin || destination) return null;
    const limits = { withinMinutes: withinMinutes.value, withinCredits: ship.value.ship.credits };
    return tripRequest(campaign.value, ship.value.id, { ...tripExtras.value, ...limits, via: undefined });
  },
  async (request, signal) => {
    const { systems } = await send<{ systems: Reached[] }>("findReach", request, signal);
    return systems.filter(({ feasible }) => feasible);
  },
  scene,
);
