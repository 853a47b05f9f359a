// The places that the GM chooses from, and what the players may know of one.
import { placeName, publicMap, systemOf, titleOf, type AnyMap, type AnyPlace } from "leygate-client";

export interface Choice {
  value: string;
  label: string;
}

/** The value of a place that is on a ley-line, and in no system. */
export const BETWEEN = "[between]";

/** The place that is already chosen stays on the list, even if it is hidden or has left the map. */
export function systemChoices(map: AnyMap, includeHidden: boolean, chosen: AnyPlace): Choice[] {
  const { systems } = includeHidden ? map : publicMap(map);
  const choices = systems.map((system) => ({ value: system.id, label: titleOf(system) }));
  choices.sort((first, second) => first.label.localeCompare(second.label));
  const { system, between } = chosen;
  return withChosen(choices, { value: between ? BETWEEN : (system ?? ""), label: placeName(map, { system, between }) });
}

/** The regions of a system, each followed by its sites. */
export function spotChoices(map: AnyMap, includeHidden: boolean, chosen: AnyPlace): Choice[] {
  const choices: Choice[] = [];
  for (const region of systemOf(includeHidden ? map : publicMap(map), chosen.system)?.regions ?? []) {
    choices.push({ value: spotOf({ region: region.id }), label: titleOf(region) });
    for (const site of region.sites ?? []) {
      const label = `${titleOf(region)}: ${titleOf(site)}`;
      choices.push({ value: spotOf({ region: region.id, site: site.id }), label });
    }
  }
  return withChosen(choices, { value: spotOf(chosen), label: placeName(map, chosen) });
}

function withChosen(choices: Choice[], chosen: Choice): Choice[] {
  const all = [{ value: "", label: "" }, ...choices];
  return all.some(({ value }) => value === chosen.value) ? all : [...all, chosen];
}

/** A region and a site as one value of the form. */
export function spotOf({ region, site }: AnyPlace): string {
  return region ? JSON.stringify([region, site ?? null]) : "";
}

export function parseSpot(spot: string): AnyPlace {
  const [region = null, site = null] = JSON.parse(spot || "[]") as (string | null)[];
  return { region, site };
}

/** A place's names, from the system inward, up to the first that is hidden. */
export function publicName(map: AnyMap, place: AnyPlace | null | undefined): string {
  const shown = publicMap(map);
  if (place?.between) {
    const { origin, toward } = place.between;
    return systemOf(shown, origin) && systemOf(shown, toward) ? placeName(shown, place) : "";
  }
  const system = systemOf(shown, place?.system);
  const region = system?.regions?.find(({ id }) => id === place?.region);
  const site = region?.sites?.find(({ id }) => id === place?.site);
  return system ? placeName(shown, { system: system.id, region: region?.id, site: site?.id }) : "";
}
