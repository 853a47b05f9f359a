// Choosing a place, and the calls of a trading run.
import {
  fieldAt,
  fieldsBut,
  hexName,
  placeCalled,
  placeName,
  publicMap,
  starTitles,
  systemOf,
  titleOf,
} from "leygate-client";
import type { AnyMap, AnyPlace, Field, Fields, PortOfCall } from "leygate-client";

import { controlsOf, selecting, type Choice, type Control } from "./controls.js";
import { say } from "./foundry/words.js";
import { Mistake } from "./mistake.js";

export interface Group {
  legend: string;
  controls: Control[];
  notes?: string[];
}

/** A place that is in no system, such as one on a ley-line or in an empty hex. */
const IN_NO_SYSTEM = "[no system]";

export class Places {
  readonly #map: AnyMap;
  readonly #offered: AnyMap;
  readonly #trip: Field | undefined;

  constructor(map: AnyMap, includeHidden: boolean, trip: Field | undefined) {
    this.#map = map;
    this.#offered = includeHidden ? map : publicMap(map);
    this.#trip = trip;
  }

  /** Its system, and then what else the ruleset can say of a place there. */
  controls(part: string, place: AnyPlace | null | undefined, change: (place: AnyPlace | null) => void): Control[] {
    // A trader means the port, and not the jump limit.
    const usual = fieldAt(this.#trip, "origin", "inPort") && { inPort: true };
    const system: Control = {
      name: part,
      label: say("field.system"),
      ...this.#systemChoice(place),
      set(id) {
        if (id !== IN_NO_SYSTEM) change(id ? { system: id, ...usual } : null);
      },
    };
    const where = [system];
    if (fieldAt(this.#trip, "origin", "hex")) {
      where.push(this.#hexBox(part, place, (found) => change(found?.system ? { ...found, ...usual } : found)));
    }
    if (!place?.system) return where;
    const details = fieldsBut(fieldAt(this.#trip, "origin"), "system", "region", "site");
    return [
      ...where,
      ...this.#spotChoice(part, place, change),
      ...controlsOf(part, details, place, (changes) => change({ ...place, ...changes })),
    ];
  }

  /** A group for each call, and a blank one for the next. A call goes when its system is cleared. */
  callGroups(calls: PortOfCall[], change: (calls: PortOfCall[]) => void): Group[] {
    const terms = fieldsBut(fieldAt(this.#trip, "calls"), "place");
    const groups = calls.map((call, at) => {
      const part = `call${at + 1}`;
      const amend = (changes: Fields) => change(calls.with(at, { ...call, ...changes }));
      const move = (place: AnyPlace | null) => (place ? amend({ place }) : change(calls.toSpliced(at, 1)));
      const controls = [...this.controls(part, call.place, move), ...controlsOf(part, terms, call, amend)];
      return { legend: say("group.call", { number: String(at + 1) }), controls };
    });
    const add = (place: AnyPlace | null) => change(place ? [...calls, { place }] : calls);
    return [...groups, { legend: say("group.newCall"), controls: this.controls(`call${calls.length + 1}`, null, add) }];
  }

  #systemChoice(place: AnyPlace | null | undefined) {
    const choices = [...starTitles(this.#offered)].map(([value, label]) => ({ value, label }));
    choices.sort((first, second) => first.label.localeCompare(second.label));
    if (!place) return choosing(choices, { value: "", label: "" });
    const label = placeName(this.#map, place.system ? { system: place.system } : place);
    return choosing(choices, { value: place.system ?? IN_NO_SYSTEM, label });
  }

  #hexBox(part: string, place: AnyPlace | null | undefined, change: (place: AnyPlace | null) => void): Control {
    const hex = systemOf(this.#offered, place?.system)?.hex ?? place?.hex;
    const set = (text: string) => {
      const found = text.trim() ? placeCalled(this.#offered, text) : null;
      if (typeof found === "string") throw new Mistake("mend.hex", { advice: found });
      change(found);
    };
    return {
      name: `${part}.hex`,
      label: say("field.hex"),
      kind: "text",
      value: hex ? hexName(this.#offered, hex) : "",
      set,
    };
  }

  /** The regions of the system, each followed by its sites. */
  #spotChoice(part: string, place: AnyPlace, change: (place: AnyPlace) => void): Control[] {
    const choices: Choice[] = [];
    for (const region of systemOf(this.#offered, place.system)?.regions ?? []) {
      choices.push({ value: spotOf({ region: region.id }), label: titleOf(region) });
      for (const site of region.sites ?? []) {
        const label = `${titleOf(region)}: ${titleOf(site)}`;
        choices.push({ value: spotOf({ region: region.id, site: site.id }), label });
      }
    }
    if (!choices.length && !place.region) return [];
    const chosen = choosing(choices, { value: spotOf(place), label: placeName(this.#map, place) });
    const set = (spot: string) => change({ ...place, ...parseSpot(spot) });
    return [{ name: `${part}.spot`, label: say("field.spot"), ...chosen, set }];
  }
}

/** What is already chosen stays on the list, even if it is hidden or has left the map. */
function choosing(choices: Choice[], chosen: Choice) {
  const all = [{ value: "", label: "" }, ...choices];
  return selecting(all.some(({ value }) => value === chosen.value) ? all : [...all, chosen], chosen.value);
}

/** A region and a site as one value of the form. */
function spotOf({ region, site }: AnyPlace): string {
  return region ? JSON.stringify([region, site ?? null]) : "";
}

export function parseSpot(spot: string): AnyPlace {
  const [region = null, site = null] = JSON.parse(spot || "[]") as (string | null)[];
  return { region, site };
}
