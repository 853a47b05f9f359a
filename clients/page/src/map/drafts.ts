// The star or the connection that is being worked on. It reaches the map when it is saved, and whatever would
// close it saves it first.
import { computed, signal } from "@preact/signals";
import {
  type AnyMap,
  type Fields,
  type MapConnection,
  type MapSystem,
  publicConnection,
  RefusalError,
  same,
  stopsOf,
  systemOf,
} from "leygate-client";

import { blankOf } from "../forms/Form.js";
import { fieldAt, fieldsBut, tidy } from "../forms/schema.js";
import { OUTFITS } from "../ship/outfits.js";
import { campaign, change, type Mode, mode, rules, rulesetName, setting, showHidden, wholeMap } from "../state/desk.js";
import { client, watched } from "../state/service.js";
import type { Kept } from "../state/storage.js";
import { connectionsOf, type Draft, hexLabel, indexOf, newId, withDraft, withStops } from "./edits.js";

export function changeMap(label: string, edit: (map: AnyMap) => AnyMap): void {
  change(label, (before) => ({ ...before, map: tidy(edit(before.map), fieldAt(rules.value?.trip, "map")) }));
}

/** The service knows what a ruleset's map may hold, so it is asked before a map is changed. */
export async function checkMap(map: AnyMap): Promise<void> {
  const request = { ruleset: rulesetName.value, map, includeHidden: true };
  try {
    await watched(client.call("drawMap", request));
  } catch (error) {
    // A map that is too large to draw is still a map.
    if (!(error instanceof RefusalError && error.code === "limitExceeded")) throw error;
  }
}

interface Kind<Thing> {
  /** The map's list of them. */
  list: () => string;
  noun: () => string;
  isHidden: (thing: Thing) => boolean;
  /** Why it cannot be saved yet, if so. */
  lacks: (thing: Thing) => string | undefined;
  /** With what a new one gets when it is saved. */
  completed: (thing: Thing) => Thing;
}

class Editor<Thing extends Fields> {
  readonly problem = signal<unknown>(null);
  readonly #kept: Kept<Draft<Thing> | null>;
  #saving: Promise<boolean> | null = null;

  constructor(
    name: string,
    private readonly kind: Kind<Thing>,
  ) {
    this.#kept = setting<Draft<Thing> | null>(name, null);
  }

  #things(map: AnyMap): Thing[] {
    return (map[this.kind.list()] ?? []) as Thing[];
  }

  /** An untouched draft follows the map, as when a change is undone. */
  get #current(): Draft<Thing> | null {
    const draft = this.#kept.value;
    if (!draft || !same(draft.original, draft.value)) return draft;
    const things = this.#things(wholeMap.value);
    const thing = things[indexOf(things, draft.original)];
    return thing ? { original: thing, value: thing, isSecret: false } : null;
  }

  /** As far as it may be shown. */
  get draft(): Draft<Thing> | null {
    const draft = this.#current;
    const isSecret = draft?.isSecret || (draft?.original && this.kind.isHidden(draft.original));
    return isSecret && !showHidden.value ? null : draft;
  }

  get isUnsaved(): boolean {
    return !same(this.#current?.original, this.#current?.value);
  }

  edit(value: Thing): void {
    const isSecret = showHidden.value && this.kind.isHidden(value);
    this.#kept.value = { original: this.draft?.original ?? null, value, isSecret };
    this.problem.value = null;
  }

  close(): void {
    this.#kept.value = null;
    this.problem.value = null;
  }

  /** Whether it is saved and closed. If not, `problem` or the form says why. */
  save(): Promise<boolean> {
    this.#saving ??= this.#save().finally(() => (this.#saving = null));
    return this.#saving;
  }

  async #save(): Promise<boolean> {
    if (document.querySelector<HTMLFormElement>("#editor form.draft")?.reportValidity() === false) return false;
    const draft = this.#current;
    const ruleset = rulesetName.value;
    if (draft && this.isUnsaved) {
      const value = draft.original ? draft.value : this.kind.completed(draft.value);
      const saved = (map: AnyMap) => ({
        ...map,
        [this.kind.list()]: withDraft(this.#things(map), { ...draft, value }),
      });
      try {
        const lack = this.kind.lacks(value);
        if (lack) throw new Error(lack);
        await checkMap(saved(wholeMap.value));
      } catch (error) {
        this.problem.value = error;
        return false;
      }
      if (ruleset !== rulesetName.value || !campaign.value) return false;
      // It was typed into while the service checked it.
      if (!same(draft, this.#current)) return this.#save();
      changeMap(this.kind.noun(), saved);
    }
    this.close();
    return true;
  }

  /** Saves what is open, and opens a thing of the map or a new one. */
  async open(value: Thing, { isNew = false } = {}): Promise<void> {
    if (this.isUnsaved && !(await this.save())) return;
    this.close();
    const isSecret = isNew && showHidden.value && this.kind.isHidden(value);
    this.#kept.value = { original: isNew ? null : value, value, isSecret };
  }
}

export const starEditor = new Editor<MapSystem>("starDraft", {
  list: () => "systems",
  noun: () => "star",
  isHidden: (star) => Boolean(star.hidden),
  lacks: () => undefined,
  completed: (star) => star,
});

export function addStar(hex: MapSystem["hex"]): Promise<void> {
  const name = hex ? `Star ${hexLabel(hex)}` : "New star";
  return starEditor.open({ id: newId("star"), name, hex }, { isNew: true });
}

const list = computed(() => rules.value?.connections);

function named(connection: MapConnection): MapConnection {
  if (!fieldAt(list.value, "id")) return connection;
  const taken = new Set(connectionsOf(wholeMap.value, list.value?.name).map(({ name }) => name));
  const stem = list.value?.label.replace(/s$/, "") ?? "";
  let number = 1;
  while (taken.has(`${stem} ${number}`)) number += 1;
  return { ...connection, id: newId("line"), name: connection.name ?? `${stem} ${number}` };
}

export const connectionEditor = new Editor<MapConnection>("connectionDraft", {
  list: () => list.value?.name ?? "",
  noun: () => rules.value?.noun ?? "",
  isHidden: (connection) => !publicConnection(wholeMap.value, connection),
  lacks: (connection) => {
    if (stopsOf(connection).length < 2) return `The ${rules.value?.noun ?? ""} needs two stars. Add one, or cancel it.`;
    if (!stopsOf(connection).every((id) => systemOf(wholeMap.value, id))) return "One of its stars has left the map.";
    return undefined;
  },
  completed: named,
});

/** The draft, or else the connection that a first click would begin. */
export const drawn = computed((): MapConnection => {
  const ends = fieldAt(list.value, "stops") ? "stops" : "between";
  const blank = { ...blankOf(fieldsBut(list.value, "id")), ...OUTFITS[rulesetName.value]?.connection, [ends]: [] };
  return connectionEditor.draft?.value ?? blank;
});

/** A draft that is out of sight is saved before another takes its place. */
export function editDrawn(value: MapConnection): void {
  if (connectionEditor.draft) connectionEditor.edit(value);
  else void connectionEditor.open(value, { isNew: true });
}

export function toggleStop(id: string): void {
  const connection = drawn.value;
  const stops = stopsOf(connection).filter((stop) => stop !== id);
  if (stops.length === stopsOf(connection).length) stops.splice(connection.between ? 1 : stops.length, 1, id);
  editDrawn(withStops(wholeMap.value, connection, stops));
}

/** Saves the work of the present mode. A connection with one star is not worth a question, and waits. */
export async function putAway(): Promise<boolean> {
  if (mode.value === "stars") return starEditor.save();
  const isBegun = connectionEditor.draft?.original ?? stopsOf(drawn.value).length > 1;
  return mode.value === "connections" && isBegun ? connectionEditor.save() : true;
}

export async function switchMode(next: Mode): Promise<void> {
  if (await putAway()) mode.value = next;
}
