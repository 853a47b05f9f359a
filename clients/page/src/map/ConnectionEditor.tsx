// Drawing, changing and deleting ley-lines, gates and the like.
import {
  count,
  type Field,
  fieldAt,
  fieldsBut,
  hexesAlong,
  hopsOf,
  type MapConnection,
  newSeed,
  publicConnection,
  stopsOf,
} from "leygate-client";
import { useState } from "preact/hooks";

import { NumberBox, TextBox } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { isShown, StarAdder, starName } from "../forms/stars.js";
import { Problem } from "../parts/Problem.js";
import { prose } from "../parts/prose.js";
import { rules, showHidden, shownMap, wholeMap } from "../state/desk.js";
import { deleteConnection } from "./deleting.js";
import { changeMap, connectionEditor, drawn, editDrawn, switchMode, toggleStop } from "./drafts.js";
import { connectionsOf, withHops, withStops } from "./edits.js";
import { STARTERS } from "./starter.js";

interface Props {
  list: Field;
  noun: string;
}

/** Those of the whole map that may be shown, in the chart's order. */
export function shownConnections(list: string | undefined): MapConnection[] {
  const all = connectionsOf(wholeMap.value, list);
  return showHidden.value ? all : all.filter((connection) => publicConnection(wholeMap.value, connection));
}

/** Such as "rank 3" or "4 weeks, one way". */
export function termsOf(connection: MapConnection): string {
  const { rank, time, unit, oneWay, ageYears, interDistrict } = connection;
  const terms: string[] = [];
  if (typeof rank === "number") terms.push(`rank ${rank}`);
  if (typeof time === "number" && typeof unit === "string") terms.push(count(time, unit.replace(/s$/, "")));
  if (typeof ageYears === "number") terms.push(`${count(ageYears, "year")} old`);
  if (interDistrict) terms.push("between districts");
  if (oneWay) terms.push("one way");
  return terms.join(", ");
}

export function pathOf(connection: MapConnection): string {
  return stopsOf(connection).filter(isShown).map(starName).join(" – ");
}

function Stop({ id, before, number }: { id: string; before: string | undefined; number: number }) {
  const [map, line, name] = [wholeMap.value, drawn.value, starName(id)];
  const stops = stopsOf(line);
  const hexes = before && line.stops ? hexesAlong(map, line, before, id) : undefined;
  // Where hidden stops lie between the two, the last hop takes up the difference.
  const setHexes = (typed = 1) => {
    const [hops, last] = [hopsOf(map, line), stops.indexOf(id) - 1];
    editDrawn(withHops(map, line, hops.with(last, (hops[last] ?? 0) + typed - (hexes ?? 0))));
  };
  const moveEarlier = (other: string) => {
    editDrawn(withStops(map, line, stops.with(stops.indexOf(id), other).with(stops.indexOf(other), id)));
  };
  return (
    <li>
      <b>
        {number}. {name}
      </b>
      {hexes !== undefined && (
        <NumberBox
          label="hexes"
          fullLabel={`Hexes to ${name}`}
          required
          min={1}
          max={1e6}
          value={hexes}
          onChange={setHexes}
        />
      )}
      <button
        type="button"
        disabled={!before}
        aria-label={`Move ${name} earlier`}
        onClick={() => moveEarlier(before ?? id)}
      >
        ↑
      </button>
      <button type="button" aria-label={`Remove ${name}`} onClick={() => toggleStop(id)}>
        ×
      </button>
    </li>
  );
}

function DraftForm({ list, noun }: Props) {
  const { draft } = connectionEditor;
  const stops = stopsOf(drawn.value).filter(isShown);
  const original = draft?.original;
  const save = (event: Event) => {
    event.preventDefault();
    void connectionEditor.save();
  };
  return (
    <form class="draft" onSubmit={save}>
      <h2>
        {draft?.original ? "Change this" : "New"} {noun}
      </h2>
      <ol class="stops">
        {stops.map((id, at) => (
          <Stop key={id} id={id} before={stops[at - 1]} number={at + 1} />
        ))}
      </ol>
      <StarAdder label="Stop" but={stops} onAdd={toggleStop} />
      <Form
        fields={fieldsBut(list, "id", "stops", "between", "hopHexes")}
        value={drawn.value}
        placeholders={{ name: "optional" }}
        onChange={(changes) => editDrawn({ ...drawn.value, ...changes })}
      />
      <Problem error={connectionEditor.problem.value} />
      <div class="row">
        <button class="primary" disabled={stops.length < 2}>
          Save {noun}
        </button>
        {original && (
          <button type="button" onClick={() => void deleteConnection(list.name, original)}>
            Delete {noun}
          </button>
        )}
        {(draft ?? connectionEditor.problem.value) !== null && (
          <button type="button" onClick={() => connectionEditor.close()}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}

function Starter({ list, noun }: Props) {
  const [seed, setSeed] = useState(() => newSeed().slice(0, 6));
  const make = STARTERS[list.name];
  if (!make || shownMap.value.systems.length < 2) return null;
  const add = () => {
    changeMap("network", (map) => ({ ...map, [list.name]: [...connectionsOf(map, list.name), ...make(map, seed)] }));
  };
  return (
    <div class="notice">
      <p>This map has no {noun}s yet. Draw your own, or start from a network that joins every star.</p>
      <div class="row launch">
        <TextBox label="Seed" required value={seed} onChange={(typed = "") => setSeed(typed)} />
        <button onClick={add}>Make a starter network</button>
      </div>
    </div>
  );
}

/** What a ruleset's map says of all its connections, such as how unlisted courses count. */
function MapRules({ list }: { list: Field }) {
  const fields = fieldsBut(fieldAt(rules.value?.trip, "map"), "name", "hexLayout", "systems", list.name);
  return (
    <>
      {fields.map((field) => (
        <div key={field.name} class="house-rule">
          <Form
            fields={[field]}
            value={wholeMap.value}
            onChange={(changes) => changeMap("sector", (map) => ({ ...map, ...changes }))}
          />
          <span class="quiet">{prose(field.description)}</span>
        </div>
      ))}
    </>
  );
}

export function ConnectionEditor({ list, noun }: Props) {
  const all = shownConnections(list.name);
  const original = connectionEditor.draft?.original;
  const picked = original ? [] : stopsOf(drawn.value);
  const listed = all.filter((connection) => picked.every((id) => stopsOf(connection).includes(id)));
  const open = async (connection: MapConnection) => {
    await connectionEditor.open(connection);
    document.querySelector("#editor form")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <section id="editor" class="panel" aria-label="Map editor">
      {all.length === 0 && <Starter list={list} noun={noun} />}
      <DraftForm key={original?.id ?? original?.between?.join()} list={list} noun={noun} />
      <MapRules list={list} />
      {all.length > 0 && (
        <p class="row next">
          Drawn enough? <button onClick={() => void switchMode("plan")}>Plan a trip</button>
        </p>
      )}
      {listed.length > 0 && <h3>{picked.length ? `Other ${noun}s at these stars` : `The map's ${noun}s`}</h3>}
      <ul class="things">
        {listed.map((connection, at) => {
          const name = connection.name ?? connection.id ?? pathOf(connection);
          const facts = [termsOf(connection), connection.id && pathOf(connection), connection.hidden && "hidden"];
          return (
            <li key={at}>
              <span>
                <b>{name}</b> <span class="quiet">{facts.filter(Boolean).join(" · ")}</span>
              </span>
              <button aria-label={`Change ${name}`} onClick={() => void open(connection)}>
                Change
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
