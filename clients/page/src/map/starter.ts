// A first network for a sector that has none. The same stars and seed always give the same one.
import { type AnyMap, hexesBetween, type MapConnection, publicMap, same, systemOf } from "leygate-client";

import { newId, withStops } from "./edits.js";

/** The share of stars that get one more link than is needed to join them all. */
const SHORT_CUTS = 0.35;
const MOST_STOPS = 5;

/** In hexes: more than any map is wide, so that districts are joined by as few gates as will do. */
const ANOTHER_DISTRICT = 1e7;

type Link = [string, string];

/** Numbers from 0 up to 1, by a linear congruential generator. */
function seededRandom(seed: string): () => number {
  let state = 0;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  for (const byte of new TextEncoder().encode(seed)) {
    state += byte;
    next();
  }
  return next;
}

function inOtherDistricts(map: AnyMap, first: string, second: string): boolean {
  return !same(systemOf(map, first)?.district, systemOf(map, second)?.district);
}

/** A tree of short links that joins every star, by Prim's algorithm, and then some short cuts. */
function chooseLinks(map: AnyMap, random: () => number): Link[] {
  const ids = map.systems.map(({ id }) => id);
  // The noise makes each seed choose differently among links of about one length.
  const weigh = (first: string, second: string) => {
    const apart = inOtherDistricts(map, first, second) ? ANOTHER_DISTRICT : 0;
    return (hexesBetween(map, first, second) ?? 2) + apart + 1.5 * random();
  };
  const links: Link[] = [];
  const outside = ids.slice(1).map((id) => ({ id, from: "", weight: Infinity }));
  let latest = ids[0] ?? "";
  while (outside.length) {
    for (const star of outside) {
      const weight = weigh(latest, star.id);
      if (weight < star.weight) Object.assign(star, { from: latest, weight });
    }
    const nearest = outside.reduce((best, star) => (star.weight < best.weight ? star : best));
    outside.splice(outside.indexOf(nearest), 1);
    links.push([nearest.from, nearest.id]);
    latest = nearest.id;
  }
  for (const id of ids.filter(() => random() < SHORT_CUTS)) {
    const joined = new Set(links.filter((link) => link.includes(id)).flat());
    const others = ids.filter((other) => !joined.has(other)).map((other) => ({ other, weight: weigh(id, other) }));
    const [nearest] = others.sort((a, b) => a.weight - b.weight);
    if (nearest && nearest.weight < ANOTHER_DISTRICT) links.push([id, nearest.other]);
  }
  return links;
}

/** Links joined end to end, for as long as each leads further from the first stop. */
function chain(map: AnyMap, links: Link[]): string[][] {
  const unused = [...links];
  const lines: string[][] = [];
  for (let link = unused.shift(); link; link = unused.shift()) {
    const stops = [...link];
    const distance = (id: string) => hexesBetween(map, stops[0], id) ?? stops.length + Number(!stops.includes(id));
    while (stops.length < MOST_STOPS) {
      const end = stops.at(-1) ?? "";
      const beyond = (other: Link) => (other[0] === end ? other[1] : other[0]);
      const onward = unused.find((other) => other.includes(end) && distance(beyond(other)) > distance(end));
      if (!onward) break;
      unused.splice(unused.indexOf(onward), 1);
      stops.push(beyond(onward));
    }
    lines.push(stops);
  }
  return lines;
}

/** Hidden stars are left out, for the GM to join by hand. */
export function starterLines(map: AnyMap, seed: string): MapConnection[] {
  const random = seededRandom(seed);
  return chain(map, chooseLinks(publicMap(map), random)).map((stops, at) => {
    // Two dice, so that middling ranks are the commonest.
    const rank = 1 + Math.floor(random() * 3) + Math.floor(random() * 4);
    return withStops(map, { id: newId("line"), name: `Ley-line ${at + 1}`, rank, stops: [] }, stops);
  });
}

export function starterGates(map: AnyMap, seed: string): MapConnection[] {
  const random = seededRandom(seed);
  return chooseLinks(publicMap(map), random).map((between) => {
    const time = (hexesBetween(map, ...between) ?? 2) + 1 + Math.floor(random() * 3);
    return inOtherDistricts(map, ...between)
      ? { between, time, unit: "months", interDistrict: true }
      : { between, time, unit: "weeks" };
  });
}

/** By the name of the map's list. */
export const STARTERS: Record<string, typeof starterLines | undefined> = {
  leyLines: starterLines,
  gates: starterGates,
};
