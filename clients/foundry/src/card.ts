// What the table is told of a voyage.
import { journeyOf, placeName, publicMap, systemOf, words } from "leygate-client";
import type { AnyMap, AnyPlace, Campaign, RolledEntry } from "leygate-client";

import { duration, number, say, type Phrase } from "./foundry/words.js";
import { stateWord } from "./ship-systems.js";

export interface Figure {
  label: string;
  value: string;
}

export interface Card {
  status: string;
  figures: Figure[];
  summary?: string;
  log?: string[];
}

type FigureName = Extract<Phrase, `figure.${string}`> extends `figure.${infer Name}` ? Name : never;

const STATUSES = ["arrived", "displaced", "halted"] as const;

export function figure(name: FigureName, value: string): Figure {
  return { label: say(`figure.${name}`), value };
}

/** These name nothing hidden. */
export function voyageFigures(campaign: Campaign, entry: RolledEntry): Figure[] {
  const { minutes, ship, costCredits = 0, damage = [], deadlineMet } = entry.result;
  const figures = [figure("time", duration(minutes))];
  const journey = journeyOf(campaign, entry);
  if (journey.voyages > 1) figures.push(figure("journeyTime", duration(journey.minutes)));
  if (typeof deadlineMet === "boolean") figures.push(figure("deadline", say(deadlineMet ? "card.met" : "card.missed")));
  if (typeof ship?.fuel === "number") figures.push(figure("fuelLeft", number(ship.fuel)));
  figures.push(figure("spent", number(costCredits)));
  if (ship?.wrecked) figures.push(figure("ship", say("card.wrecked")));
  for (const system of ship?.systems ?? []) {
    if (damage.some((harm) => harm.system === system.id))
      figures.push({ label: system.name, value: stateWord(system) });
  }
  return [...figures, ...callFigures(campaign, entry)];
}

function callFigures({ map }: Campaign, { request, result }: RolledEntry): Figure[] {
  return (result.calls ?? []).map(({ index, minute, deadlineMet }) => {
    const place = publicName(map, request.calls?.[index]?.place);
    const parts = [say("figure.callMade", { time: duration(minute) })];
    if (deadlineMet !== null) parts.push(say(deadlineMet ? "card.inTime" : "card.late"));
    return { label: place ? say("figure.call", { place }) : say("figure.unnamedCall"), value: parts.join(", ") };
  });
}

/** Every player's browser gets this, even as a whisper. The seed and the notices are for the GM alone. */
export function cardOf(campaign: Campaign, entry: RolledEntry): Card {
  const { status, location, summary, timeline } = entry.result;
  const figures = voyageFigures(campaign, entry);
  const place = publicName(campaign.map, location);
  if (place) figures.unshift(figure("location", place));
  const known = STATUSES.find((each) => each === status);
  const card = { status: known ? say(`status.${known}`) : words(status), figures };
  // Any of the service's text may name a hidden thing once it was allowed to see them.
  return entry.request.includeHidden ? card : { ...card, summary, log: timeline.map(({ text }) => text) };
}

/** A place's names, from the system inward, up to the first that is hidden. */
function publicName(map: AnyMap, place: AnyPlace | null | undefined): string {
  const shown = publicMap(map);
  if (place?.between) {
    const { origin, toward } = place.between;
    return systemOf(shown, origin) && systemOf(shown, toward) ? placeName(shown, place) : "";
  }
  if (!place?.system) return place ? placeName(shown, place) : "";
  const system = systemOf(shown, place.system);
  const region = system?.regions?.find(({ id }) => id === place.region);
  const site = region?.sites?.find(({ id }) => id === place.site);
  return system ? placeName(shown, { ...place, region: region?.id, site: site?.id }) : "";
}
