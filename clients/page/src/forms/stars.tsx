// Choosing among the things on the map.
import { computed } from "@preact/signals";
import { type MapThing, starTitles, systemOf, titleOf } from "leygate-client";
import { useRef, useState } from "preact/hooks";

import { shownMap } from "../state/desk.js";
import { type Option, Options } from "./controls.js";

/** `titles` has, by id, any that are not a thing's own. */
export function optionsOf(things: MapThing[], titles?: Map<string, string>): Option[] {
  return things.map((thing) => {
    const title = titles?.get(thing.id) ?? titleOf(thing);
    return [thing.id, thing.hidden ? `${title} (hidden)` : title];
  });
}

const titles = computed(() => starTitles(shownMap.value));

export const starOptions = computed(() => {
  return optionsOf(shownMap.value.systems, titles.value).sort((a, b) => a[1].localeCompare(b[1]));
});

export function starName(system: string): string {
  return titles.value.get(system) ?? system;
}

export function isShown(system: string): boolean {
  return systemOf(shownMap.value, system) !== undefined;
}

/** A star is added as it is chosen. Only a choice by keys waits for the button, as they change the list at each step. */
export function StarAdder({ label, but, onAdd }: { label: string; but: string[]; onAdd: (id: string) => void }) {
  const [picked, setPicked] = useState("");
  const isByKeys = useRef(false);
  const options = starOptions.value.filter(([id]) => !but.includes(id));
  const add = (chosen: string) => {
    if (options.some(([id]) => id === chosen)) onAdd(chosen);
    setPicked("");
  };
  const choose = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    if (isByKeys.current) setPicked(currentTarget.value);
    else add(currentTarget.value);
  };
  return (
    <span class="adder">
      <select
        aria-label={label}
        value={picked}
        onKeyDown={() => (isByKeys.current = true)}
        onPointerDown={() => (isByKeys.current = false)}
        onChange={choose}
      >
        <Options options={[["", "Add a star"], ...options]} />
      </select>
      {picked && (
        <button type="button" aria-label={`Add: ${label}`} onClick={() => add(picked)}>
          Add
        </button>
      )}
    </span>
  );
}

interface ListProps {
  label: string;
  ids: string[];
  onChange: (ids: string[] | undefined) => void;
}

/** Stars that are out of sight stay in the list. */
export function StarList({ label, ids, onChange }: ListProps) {
  const remove = (at: number) => onChange(ids.length > 1 ? ids.toSpliced(at, 1) : undefined);
  return (
    <div class="row wide">
      <span class="caption">{label}</span>
      <StarAdder label={label} but={ids.slice(-1)} onAdd={(id) => onChange([...ids, id])} />
      {ids.map(
        (id, at) =>
          isShown(id) && (
            <button
              key={at}
              type="button"
              class="chip"
              aria-label={`${label}: remove ${starName(id)}`}
              onClick={() => remove(at)}
            >
              {starName(id)} ×
            </button>
          ),
      )}
    </div>
  );
}
