// What a ship needs before it can fly the chosen route. Nothing is spent before its price is shown.
import { computed } from "@preact/signals";
import { count, cureFor, type Errand, type RolledResult } from "leygate-client";

import { RollButton } from "../log/Launch.js";
import { goToControl } from "../parts/FieldButtons.js";
import { errandOrder, runErrand } from "../ship/Port.js";
import { campaign, scene, type Ship, ship } from "../state/desk.js";
import { answerTo, client, watched } from "../state/service.js";
import { cards, chosenCard } from "./cards.js";

const route = computed(() => (cards.value.isWaiting ? undefined : chosenCard.value?.route));
const cure = computed(() => route.value && ship.value && cureFor(route.value, ship.value.ship));

/** A purchase has no dice, so a trial of it gives its price. */
const trial = answerTo(
  () => {
    if (!campaign.value || !ship.value || cure.value?.kind !== "purchase") return null;
    return { ...errandOrder(campaign.value, ship.value.id, cure.value).request, seed: "trial" };
  },
  (request, signal) => watched(client.call<RolledResult>("resolveCrossing", request, { signal })),
  scene,
);

function BuyFuel({ ship: { id, ship: before }, errand }: { ship: Ship; errand: Errand }) {
  const { result, isWaiting } = trial.value;
  const units = (result?.ship?.fuel ?? 0) - (before.fuel ?? 0);
  if (isWaiting || !result || units <= 0) return null;
  return (
    <RollButton onRoll={() => runErrand(id, errand, "voyage")}>
      Buy {units} fuel for {count(result.costCredits ?? 0, "credit")}
    </RollButton>
  );
}

export function Cure({ ship: chosen }: { ship: Ship }) {
  const errand = cure.value;
  if (errand?.kind === "purchase") return <BuyFuel ship={chosen} errand={errand} />;
  if (!errand && !route.value?.shortfall?.credits) return null;
  return (
    <button class="primary" onClick={() => goToControl(errand ? "/repair/credits" : "gain")}>
      {errand?.title ?? "Enter pay"}
    </button>
  );
}
