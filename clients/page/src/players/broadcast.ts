// The GM's side of the players' screen. Whatever the GM has on show, only what is public is sent.
import { computed, effect, signal } from "@preact/signals";
import {
  dateText,
  isHiddenPlace,
  isOnMap,
  isSecret,
  logOf,
  newSeed,
  placeName,
  publicMap,
  same,
  stateOf,
  trackOf,
} from "leygate-client";

import { drawRequest } from "../chart/drawing.js";
import { openEntry } from "../log/rolling.js";
import { tell } from "../log/telling.js";
import { factsOf } from "../ship/facts.js";
import { campaign, rulesetName, wholeMap } from "../state/desk.js";
import { answerTo, client, watched } from "../state/service.js";
import { ownState } from "../state/storage.js";
import { CHANNEL, type Message, type PlayersView } from "./view.js";

ownState.value = { id: newSeed(), ...ownState.value };
/** The screen follows the tab that opened it. */
export const tabId = String(ownState.value.id);

const playersShipId = computed(() => campaign.value?.playersShipId);
const hellos = signal(0);
const map = computed(() => publicMap(wholeMap.value));
const state = computed(() =>
  campaign.value && playersShipId.value ? stateOf(campaign.value, playersShipId.value) : null,
);

const place = computed(() => {
  const location = state.value?.location;
  return location && isOnMap(map.value, location) && !isHiddenPlace(wholeMap.value, location) ? location : undefined;
});

/** The one that the GM has open, or else the latest. */
const entry = computed(() => {
  if (!campaign.value || !playersShipId.value) return null;
  const entries = logOf(campaign.value, playersShipId.value).map((dated) => dated.entry);
  const shown =
    entries.find(({ id }) => id === openEntry.value?.id) ?? entries.findLast(({ kind }) => kind !== "correction");
  return shown && shown.kind !== "correction" && !isSecret(wholeMap.value, shown) ? shown : null;
});

const drawing = answerTo(
  () => {
    if (!hellos.value || !campaign.value) return null;
    const route = entry.value ? trackOf(entry.value).filter((system) => isOnMap(map.value, { system })) : [];
    return drawRequest({ map: map.value, route, shipAt: place.value });
  },
  (request, signal) => watched(client.call<{ svg: string }>("drawMap", request, { signal })),
  computed(() => JSON.stringify(map.value)),
);

function currentView(): PlayersView {
  const name = campaign.value?.ships.find(({ id }) => id === playersShipId.value)?.name ?? "";
  return {
    sector: map.value.name ?? "",
    svg: drawing.value.result?.svg ?? null,
    ship: state.value && {
      name,
      date: dateText(state.value.minute),
      place: place.value ? placeName(map.value, place.value) : "Off the chart",
      facts: factsOf(state.value),
    },
    voyage: campaign.value && entry.value && tell({ ...campaign.value, map: map.value }, entry.value),
  };
}

export function startBroadcast(): void {
  const channel = new BroadcastChannel(CHANNEL);
  const post = (message: Message) => channel.postMessage(message);
  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    if (data === "hello" || same(data, { ask: tabId })) hellos.value += 1;
  };
  effect(() => {
    if (hellos.value) post({ tab: tabId, ruleset: rulesetName.value, view: currentView() });
  });
  post("who");
}
