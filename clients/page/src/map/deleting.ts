// Deleting a star or a connection, after saying what goes with it.
import {
  count,
  isOnMap,
  type MapConnection,
  type MapSystem,
  same,
  stateOf,
  stopsOf,
  systemOf,
  titleOf,
} from "leygate-client";

import { ask } from "../parts/Question.js";
import { campaign, rules, shownMap } from "../state/desk.js";
import { changeMap, connectionEditor, starEditor } from "./drafts.js";
import { connectionsOf, indexOf, withoutStar } from "./edits.js";

function ships() {
  const open = campaign.value;
  return open?.ships.map(({ id, name }) => ({ name, ...stateOf(open, id) })) ?? [];
}

/** Where nothing else is touched, Undo is enough. */
async function mayDelete(name: string, losses: string[]): Promise<boolean> {
  const detail = `${losses.join(" ")} The log stays as it is, and Undo brings all back.`;
  return !losses.length || Boolean(await ask(`Delete ${name}?`, detail, { delete: "Delete" }));
}

function lossesWithStar(star: MapSystem): string[] {
  const { connections, noun = "" } = rules.value ?? {};
  const regions = systemOf(shownMap.value, star.id)?.regions ?? [];
  const sites = regions.flatMap((region) => region.sites ?? []);
  const touched = connectionsOf(shownMap.value, connections?.name).filter((each) => stopsOf(each).includes(star.id));
  const ended = touched.filter((each) => stopsOf(each).length === 2);
  const lost = Object.entries({ region: regions, site: sites, [noun]: ended }).filter(([, things]) => things.length);
  const losses: string[] = [];
  if (lost.length) losses.push(`With it go: ${lost.map(([word, things]) => count(things.length, word)).join(", ")}.`);
  if (touched.length > ended.length) losses.push(`${count(touched.length - ended.length, noun)} will run past it.`);
  const whole = campaign.value?.map ?? shownMap.value;
  const joined = connectionsOf(whole, connections?.name).filter((each) => stopsOf(each).includes(star.id));
  if (joined.length > touched.length || !same(systemOf(whole, star.id)?.regions ?? [], regions)) {
    losses.push("Anything hidden at it goes too.");
  }
  for (const { name, location, plan } of ships()) {
    const stops = [
      plan.destination?.system,
      ...(plan.via ?? []),
      ...(plan.calls ?? []).map(({ place }) => place.system),
    ];
    if (location && isOnMap(whole, location) && !isOnMap(withoutStar(whole, star.id), location)) {
      losses.push(`${name} is there, and will have to be placed again.`);
    } else if (stops.includes(star.id)) losses.push(`${name} is bound there.`);
  }
  return losses;
}

export async function deleteStar(star: MapSystem): Promise<void> {
  if (!(await mayDelete(titleOf(star), lossesWithStar(star)))) return;
  starEditor.close();
  changeMap("deletion", (map) => withoutStar(map, star.id));
}

export async function deleteConnection(list: string, connection: MapConnection): Promise<void> {
  const { id } = connection;
  const losses: string[] = [];
  for (const { name, location, ship } of ships()) {
    if (id && location?.between?.line === id) losses.push(`${name} is on it, and will have to be placed again.`);
    if (id && ship.rutters?.some(({ line }) => line === id)) losses.push(`The rutter that ${name} has for it is void.`);
  }
  if (!(await mayDelete(connection.name ?? `this ${rules.value?.noun ?? ""}`, losses))) return;
  connectionEditor.close();
  changeMap("deletion", (map) => {
    const all = connectionsOf(map, list);
    const at = indexOf(all, connection);
    return { ...map, [list]: all.filter((_, other) => other !== at) };
  });
}
