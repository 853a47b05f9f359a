// Where the ship can get to, while it has no destination.
import { type Odds, type Times, tripRequest } from "leygate-client";

import { campaign, rules, scene, setting, ship } from "../state/desk.js";
import { answerTo, send } from "../state/service.js";
import { shownPlan, tripExtras } from "./plan.js";
import { isAtLeisure } from "./cards.js";

export interface Reached {
  system: string;
  minutes: Times;
  costCredits: number;
  odds: Odds;
}

export const withinMinutes = setting<number | null>("within", null);

export const reach = answerTo(
  () => {
    const { origin, destination } = shownPlan.value;
    const fields = rules.value?.requests.findReach?.fields;
    if (!campaign.value || !ship.value || !isAtLeisure.value || !origin || destination || !fields) return null;
    const limits = { withinMinutes: withinMinutes.value, withinCredits: ship.value.ship.credits };
    const trip = tripRequest(campaign.value, ship.value.id, { ...tripExtras.value, ...limits });
    return { ...Object.fromEntries(fields.map(({ name }) => [name, trip[name]])), ruleset: trip.ruleset };
  },
  async (request, signal) => (await send<{ systems: Reached[] }>("findReach", request, signal)).systems,
  scene,
);
