// The star or the connection that is being worked on. It reaches the map when it is saved, and whatever would
// close it saves it first. Until then it is one of the campaign's forms, and all its changes are one step to undo.
import { computed, signal } from "@preact/signals";
import {
  type AnyMap,
  type Campaign,
  fieldAt,
  type Fields,
  fieldsBut,
  hexLabel,
  type MapConnection,
  type MapSystem,
  newSeed,
  type OpenForm,
  OUTFITS,
  publicConnection,
  RefusalError,
  same,
  stopsOf,
  systemOf,
  tidy,
  withMap,
} from "leygate-client";

import { blankOf } from "../forms/Form.js";
import { ask } from "../parts/Question.js";
import { campaign, change, type Mode, mode, rules, rulesetName, showHidden, wholeMap } from "../state/desk.js";
import { client, watched } from "../state/service.js";
import { ownState } from "../state/storage.js";
import { clashes, connectionsOf, indexOf, newId, withDraft, withForm, withStops } from "./edits.js";

export function withEditedMap(before: Campaign, edit: (map: AnyMap) => AnyMap): Campaign {
  return withMap(before, tidy(edit(before.map), fieldAt(rules.value?.trip, "map")));
}

export function changeMap(label: string, edit: (map: AnyMap) => AnyMap): void {
  change(label, (before) => withEditedMap(before, edit));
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

/** What this tab has open. The campaign has a form of this id once it is changed. */
interface Opened<Thing> {
  id: string;
  original: Thing | null;
}

class Editor<Thing extends Fields> {
  readonly problem = signal<unknown>(null);
  #saving: Promise<boolean> | null = null;

  constructor(readonly kind: Kind<Thing>) {}

  get opened(): Opened<Thing> | undefined {
    return ownState.value[`${rulesetName.value}.${this.kind.list()}`] as Opened<Thing> | undefined;
  }

  set opened(opened: Opened<Thing> | undefined) {
    ownState.value = { ...ownState.value, [`${rulesetName.value}.${this.kind.list()}`]: opened };
    this.problem.value = null;
  }

  #things(map: AnyMap): Thing[] {
    return (map[this.kind.list()] ?? []) as Thing[];
  }

  /** An untouched form follows the map, as when a change is undone. */
  get #current(): OpenForm<Thing> | null {
    if (!this.opened) return null;
    const form = campaign.value?.forms?.[this.opened.id];
    if (form) return form as OpenForm<Thing>;
    const things = this.#things(wholeMap.value);
    const thing = things[indexOf(things, this.opened.original)];
    return thing ? { list: this.kind.list(), original: thing, value: thing, isSecret: false } : null;
  }

  mayShow({ isSecret, original }: OpenForm<Thing>): boolean {
    return showHidden.value || !(isSecret || (original && this.kind.isHidden(original)));
  }

  /** As far as it may be shown. */
  get draft(): OpenForm<Thing> | null {
    const draft = this.#current;
    return draft && this.mayShow(draft) ? draft : null;
  }

  get isUnsaved(): boolean {
    return !same(this.#current?.original, this.#current?.value);
  }

  #change(edit: (before: Campaign, id: string) => Campaign): void {
    const id = this.opened?.id;
    if (id && campaign.value) change(this.kind.noun(), (before) => edit(before, id), id);
  }

  edit(value: Thing): void {
    const original = this.draft?.original ?? null;
    const form = { list: this.kind.list(), original, value, isSecret: showHidden.value && this.kind.isHidden(value) };
    this.#change((before, id) => withForm(before, id, same(original, value) ? null : form));
    this.problem.value = null;
  }

  /** Throws away what is not saved. */
  close(): void {
    this.#change((before, id) => withForm(before, id, null));
    this.opened = undefined;
  }

  /** Whether it is saved and closed. If not, `problem` or the form says why. */
  save(): Promise<boolean> {
    this.#saving ??= this.#save().finally(() => (this.#saving = null));
    return this.#saving;
  }

  async #mayOverwrite(): Promise<boolean> {
    const question = `This ${this.kind.noun()} was changed since you opened it`;
    const detail =
      "Saving puts your form in place of those changes. What is hidden stays hidden, and Undo brings them back.";
    return Boolean(await ask(question, detail, { save: "Save my form" }));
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
      if (clashes(this.#things(wholeMap.value), draft) && !(await this.#mayOverwrite())) return false;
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
      this.#change((before, id) => withForm(withEditedMap(before, saved), id, null));
    }
    this.close();
    return true;
  }

  /** Saves what is open, and opens a thing of the map or a new one. */
  async open(value: Thing, { isNew = false } = {}): Promise<void> {
    if (this.isUnsaved && !(await this.save())) return;
    this.opened = { id: newSeed(), original: isNew ? null : value };
    if (isNew) this.edit(value);
  }

  /** Takes over a form that another tab has, or that came with a file. */
  async adopt(id: string): Promise<void> {
    if (this.isUnsaved && !(await this.save())) return;
    const form = campaign.value?.forms?.[id] as OpenForm<Thing> | undefined;
    if (!form) return;
    const opened = { id: newSeed(), original: form.original };
    change(null, (before) => withForm(withForm(before, id, null), opened.id, form));
    this.opened = opened;
  }
}

export const starEditor = new Editor<MapSystem>({
  list: () => "systems",
  noun: () => "star",
  isHidden: (star) => Boolean(star.hidden),
  lacks: () => undefined,
  completed: (star) => star,
});

export function addStar(hex: MapSystem["hex"]): Promise<void> {
  const name = hex ? `Star ${hexLabel(wholeMap.value, hex)}` : "New star";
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

export const connectionEditor = new Editor<MapConnection>({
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

/** The campaign's forms that this tab does not have open, as far as they may be shown. */
export const strayForms = computed(() => {
  return Object.entries(campaign.value?.forms ?? {}).flatMap(([id, form]) => {
    const isStar = form.list === starEditor.kind.list();
    const editor = (isStar ? starEditor : connectionEditor) as Editor<Fields>;
    if (editor.opened?.id === id || !editor.mayShow(form)) return [];
    const open = async () => {
      await switchMode(isStar ? "stars" : "connections");
      await editor.adopt(id);
    };
    return [{ id, noun: editor.kind.noun(), open }];
  });
});
