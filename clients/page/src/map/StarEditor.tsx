// Adding, changing, moving and deleting stars, with their regions and sites.
import { signal } from "@preact/signals";
import {
  type AnyPlace,
  type Field,
  fieldAt,
  fieldsBut,
  type MapSystem,
  type MapThing,
  same,
  systemOf,
  titleOf,
} from "leygate-client";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Hex } from "../chart/geometry.js";
import { NumberBox, Select } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { optionsOf, starOptions } from "../forms/stars.js";
import { Problem } from "../parts/Problem.js";
import { changeByTyping, rules, showHidden, shownMap, wholeMap } from "../state/desk.js";
import { HexBox } from "../trip/HexBox.js";
import { addStar, starEditor } from "./drafts.js";
import { deleteStar } from "./deleting.js";
import { newId } from "./edits.js";
import { revealed } from "./hiding.js";

/** The next click on an empty hex moves the open star there. */
export const isMoving = signal(false);

export async function pickHex(hex: Hex): Promise<void> {
  const star = starEditor.draft?.value;
  // The chart may not show the open star yet.
  if (same(star?.hex, hex)) return;
  if (!star || !isMoving.value) return addStar(hex);
  isMoving.value = false;
  starEditor.edit({ ...star, hex });
  await starEditor.save();
}

export async function openStar(id: string | undefined): Promise<void> {
  isMoving.value = false;
  if (id === starEditor.draft?.value.id) return;
  const star = systemOf(wholeMap.value, id);
  if (star) await starEditor.open(star);
}

function firstFreeHex(): Hex {
  const taken = [...shownMap.value.systems, starEditor.draft?.value].map((star) => star?.hex);
  for (let number = 0; ; number++) {
    const hex = { col: number % 8, row: Math.floor(number / 8) };
    if (!taken.some((other) => same(other, hex))) return hex;
  }
}

interface ThingProps<Thing> {
  field: Field;
  thing: Thing;
  onChange: (thing: Thing) => void;
}

function ThingFields<Thing extends MapThing>({ field, thing, onChange }: ThingProps<Thing>) {
  const open = revealed(thing);
  // Without a name it would go by its id, which here is made of random digits.
  const fields = fieldsBut(field, "id", "hex", "regions", "sites").map((each) => {
    return each.name === "name" ? { ...each, isRequired: true, description: "" } : each;
  });
  return (
    <>
      <Form
        fields={fields}
        value={{ ...thing, name: titleOf(thing) }}
        onChange={(changes) => onChange({ ...thing, ...changes })}
      />
      {showHidden.value && !same({ ...thing, hidden: null }, open) && (
        <p>
          <button type="button" onClick={() => onChange(open)}>
            Reveal {titleOf(thing)} and all inside it
          </button>
        </p>
      )}
    </>
  );
}

/** A star's regions, or a region's sites. */
function Parts<Thing extends MapThing>({ field, thing, onChange }: ThingProps<Thing>) {
  const list = fieldAt(field, "regions") ?? fieldAt(field, "sites");
  if (!list) return null;
  const parts = (thing[list.name] ?? []) as MapThing[];
  const noun = list.name.replace(/s$/, "");
  const set = (changed: MapThing[]) => onChange({ ...thing, [list.name]: changed.length ? changed : undefined });
  // One that is hidden in this form stays in it until the star is saved.
  const before = starEditor.draft?.original?.regions?.flatMap((region) =>
    region.id === thing.id ? region.sites : region,
  );
  const isShown = (part: MapThing) => {
    const saved = before?.find((other) => other?.id === part.id);
    return showHidden.value || !part.hidden || (Boolean(saved) && !saved?.hidden);
  };
  return (
    <div class="parts">
      {parts.map((part, at) => {
        const props = { field: list, thing: part, onChange: (changed: MapThing) => set(parts.with(at, changed)) };
        return (
          isShown(part) && (
            <details key={part.id} open={!before?.some((other) => other?.id === part.id)}>
              <summary>
                {titleOf(part)} <span class="quiet">{part.hidden ? `hidden ${noun}` : noun}</span>
              </summary>
              <ThingFields {...props} />
              <Parts {...props} />
              <div class="row">
                <button
                  type="button"
                  disabled={at === 0}
                  onClick={() => set(parts.toSpliced(at, 1).toSpliced(at - 1, 0, part))}
                >
                  Move {noun} up
                </button>
                <button type="button" onClick={() => set(parts.toSpliced(at, 1))}>
                  Delete {noun}
                </button>
              </div>
            </details>
          )
        );
      })}
      <p>
        <button type="button" onClick={() => set([...parts, { id: newId(noun), name: `New ${noun}` }])}>
          Add a {noun}
        </button>
      </p>
    </div>
  );
}

function Position({ star }: { star: MapSystem }) {
  const move = (part: keyof Hex) => (number?: number) => {
    starEditor.edit({ ...star, hex: { col: 0, row: 0, ...star.hex, [part]: number ?? 0 } });
  };
  const moveTo = (place?: AnyPlace) => {
    starEditor.edit({ ...star, hex: place?.hex ?? systemOf(shownMap.value, place?.system)?.hex ?? star.hex });
  };
  return (
    <div class="fields">
      {shownMap.value.labelsBySector || shownMap.value.sectors?.length ? (
        <HexBox label="The star's" place={{ hex: star.hex }} onChange={moveTo} />
      ) : (
        <>
          <NumberBox label="Column" value={star.hex?.col} onChange={move("col")} />
          <NumberBox label="Row" value={star.hex?.row} onChange={move("row")} />
        </>
      )}
      <button type="button" aria-pressed={isMoving.value} onClick={() => (isMoving.value = !isMoving.value)}>
        Move on the chart
      </button>
    </div>
  );
}

function StarForm({ field, star, isNew }: { field: Field; star: MapSystem; isNew: boolean }) {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const name = form.current?.querySelector("input");
    // On a phone the form is below the chart.
    name?.scrollIntoView({ block: "nearest" });
    if (!isNew) return;
    name?.select();
    name?.focus();
  }, [isNew]);
  const props = { field, thing: star, onChange: (changed: MapSystem) => starEditor.edit(changed) };
  const save = (event: Event) => {
    event.preventDefault();
    void starEditor.save();
  };
  return (
    <form ref={form} class="draft" onSubmit={save}>
      <h2>{isNew ? "New star" : "Change this star"}</h2>
      <ThingFields {...props} />
      <Position star={star} />
      <Parts {...props} />
      <Problem error={starEditor.problem.value} />
      <div class="row">
        <button class="primary">Save star</button>
        {!isNew && (
          <button type="button" onClick={() => void deleteStar(star)}>
            Delete star
          </button>
        )}
        <button type="button" onClick={() => starEditor.close()}>
          Cancel
        </button>
      </div>
    </form>
  );
}

export function StarEditor() {
  const mapField = fieldAt(rules.value?.trip, "map");
  const field = fieldAt(mapField, "systems");
  const { draft } = starEditor;
  // Where there are connections, their editor has the ruleset's own fields.
  const sectorFields = fieldsBut(mapField, "systems").filter(
    ({ name }) => !rules.value?.connections || ["name", "hexLayout"].includes(name),
  );
  return (
    <section id="editor" class="panel" aria-label="Map editor">
      <h2>The sector</h2>
      <Form
        fields={sectorFields}
        value={wholeMap.value}
        onChange={(changes) =>
          changeByTyping("sector", (before) => ({ ...before, map: { ...before.map, ...changes } }))
        }
      />
      <div class="fields">
        <Select
          label="Star"
          options={[
            ["", "Choose a star"],
            ...starOptions.value,
            ...optionsOf(draft && !draft.original ? [draft.value] : []),
          ]}
          value={draft?.value.id}
          onChange={(id) => void openStar(id)}
        />
        <button onClick={() => void addStar(firstFreeHex())}>Add a star</button>
      </div>
      {draft && field && <StarForm key={draft.value.id} field={field} star={draft.value} isNew={!draft.original} />}
      {!draft && <Problem error={starEditor.problem.value} />}
    </section>
  );
}
