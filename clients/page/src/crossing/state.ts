// One crossing with no map. Its campaign lives here alone, and is never kept.
import { computed, signal } from "@preact/signals";
import {
  addShip,
  type AnyLeg,
  type Campaign,
  type Field,
  fieldAt,
  type Fields,
  legsOrder,
  newCampaign,
  type Order,
  OUTFITS,
  record,
  type RolledEntry,
  type RolledResult,
} from "leygate-client";

import { blankOf } from "../forms/Form.js";
import { rollAlone, tableAsksFor } from "../log/rolling.js";
import { campaign, rules, rulesetName, setting } from "../state/desk.js";
import { answerTo, send } from "../state/service.js";
import { planRoutes } from "../trip/cards.js";

const SHIP = "ship";
/** These need a map, or a jump before this one. */
const POINTLESS = ["line", "toward", "rollSeparately", "rushed", "avoidDropZones", "feeCredits", "uncharted"];

/** What stands in place of the campaign, if anything. */
export const withoutMap = signal<"crossing" | "gate" | null>(null);

interface Typed {
  kind?: string;
  leg?: Fields;
  navigator?: Fields;
  ship?: Fields;
}

export const typed = setting<Typed>("crossing", {});

const outfit = computed(() => OUTFITS[rulesetName.value]);
export const kinds = computed(() => rules.value?.legs.filter(({ jumps }) => jumps) ?? []);
export const kind = computed(() => {
  const wanted = typed.value.kind ?? outfit.value?.crossing?.kind;
  return kinds.value.find((each) => each.kind === wanted) ?? kinds.value[0] ?? rules.value?.legs[0];
});

export const legFields = computed((): Field[] => {
  const { needs = [], allows = [] } = kind.value ?? {};
  const isAsked = ({ name }: Field) => !POINTLESS.includes(name);
  const fields = [...needs, ...allows].flatMap((name) => fieldAt(rules.value?.trip, "legs", name) ?? []);
  return fields.filter(isAsked).map((field) => {
    // The short form has no headings, so a label says whose it is: "Rutter source".
    const inner = field.fields
      .filter(isAsked)
      .map((each) => ({ ...each, label: `${field.label} ${each.label.toLowerCase()}` }));
    return { ...field, isRequired: needs.includes(field.name), fields: inner };
  });
});

export const leg = computed((): AnyLeg => {
  const given: Fields = { ...blankOf(legFields.value), ...outfit.value?.crossing, ...typed.value.leg };
  return {
    ...Object.fromEntries(legFields.value.map(({ name }) => [name, given[name]])),
    kind: kind.value?.kind ?? "",
  };
});
export const navigator = computed(() => ({ ...outfit.value?.navigator, ...typed.value.navigator }));
/** Its tank is the usual one for its drive. */
export const ship = computed(() => ({ ...outfit.value?.ship, fuelCapacity: undefined, ...typed.value.ship }));

/** With the table's house rules, if it has a campaign. */
const start = computed((): Campaign => {
  const empty = { ...newCampaign(rulesetName.value, { systems: [] }), houseRules: campaign.value?.houseRules ?? {} };
  return addShip(empty, { id: SHIP, name: "The ship", ship: ship.value, navigator: navigator.value });
});

function newCrossing(): Order {
  return legsOrder(start.value, SHIP, { kind: "voyage", title: "One crossing", legs: [leg.value] }, { map: undefined });
}

export const odds = answerTo(
  () => (withoutMap.value === "crossing" && rules.value ? { ...newCrossing().request, seed: undefined } : null),
  async (request, signal) => (await planRoutes(request, signal))[0],
  rulesetName,
);

/** Its one entry is the crossing. */
export const rolled = signal<Campaign | null>(null);
export const problem = signal<unknown>(null);

function settle(before: Campaign, order: Order | RolledEntry): Promise<void> {
  const roll = async () => {
    rolled.value = record(before, order, await send<RolledResult>(order.operation, order.request));
  };
  return rollAlone(roll, (error) => (problem.value = error));
}

export function rollAfresh(): Promise<void> {
  const order = newCrossing();
  return settle(start.value, { ...order, request: { ...order.request, askFor: tableAsksFor() } });
}

export async function rollAgain(_: string, revised: RolledEntry): Promise<void> {
  if (rolled.value) await settle(rolled.value, revised);
}
