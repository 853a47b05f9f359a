// One box that finds a star by its name or its hex, and puts it to whatever use the chart has now.
import { type AnyPlace, fieldAt, placeCalled, placeName, systemOf } from "leygate-client";
import { useState } from "preact/hooks";

import { starOptions } from "../forms/stars.js";
import { toggleStop } from "../map/drafts.js";
import { openStar, pickHex } from "../map/StarEditor.js";
import { mode, rules, ship, shownMap } from "../state/desk.js";
import { addCall, changePlan, chooseOrigin, placeAt } from "../trip/plan.js";

const MOST_NAMED = 4;

/** The star or empty hex, or else advice. A whole name comes before a hex, and that before a part of a name. */
function search(typed: string): AnyPlace | string {
  const text = typed.trim().toLowerCase();
  const stars = starOptions.value.map(([system, title]) => ({ system, title, name: title.toLowerCase() }));
  const exact = stars.find(({ name }) => name === text);
  if (exact) return { system: exact.system };
  const byHex = placeCalled(shownMap.value, typed);
  if (typeof byHex !== "string") return byHex;
  const starting = stars.filter(({ name }) => name.startsWith(text));
  const found = starting.length ? starting : stars.filter(({ name }) => name.includes(text));
  if (found.length === 1) return { system: found[0]?.system };
  if (!found.length) return /\d/.test(text) ? byHex : `No star is called "${typed.trim()}".`;
  const names = found.slice(0, MOST_NAMED).map(({ title }) => title);
  return `Which one? ${names.join(", ")}${found.length > MOST_NAMED ? "…" : ""}`;
}

/** By the label of its button. */
function usesOf({ system, hex }: AnyPlace): Record<string, () => unknown> {
  if (mode.value === "stars") {
    if (system) return { "Change it": () => openStar(system) };
    return hex ? { "Put a star there": () => pickHex(hex) } : {};
  }
  if (mode.value === "connections") return system ? { "Add or remove this stop": () => toggleStop(system) } : {};
  if (ship.value?.pending || (!system && !fieldAt(rules.value?.trip, "origin", "hex"))) return {};
  const place = system ? placeAt(system) : { hex };
  return {
    "Start there": () => chooseOrigin(place),
    "Go there": () => changePlan({ destination: place }),
    ...(system && { "Call there": () => addCall(system) }),
  };
}

export function Finder({ onFound }: { onFound: (place: AnyPlace) => void }) {
  const [text, setText] = useState("");
  const type = (typed: string) => {
    setText(typed);
    const place = typed.trim() && search(typed);
    if (typeof place !== "string") onFound(place);
  };
  const found = text.trim() && search(text);
  const isStar = typeof found !== "string" && systemOf(shownMap.value, found.system) !== undefined;
  return (
    <div id="finder" class="row" role="search">
      <input
        type="search"
        list="star-names"
        aria-label="Find a star"
        placeholder="Find a star"
        title="By its name, its hex, or its sector and hex"
        maxLength={100}
        value={text}
        onInput={({ currentTarget }) => type(currentTarget.value)}
      />
      <datalist id="star-names">
        {text && !isStar && starOptions.value.map(([id, title]) => <option key={id} value={title} />)}
      </datalist>
      {found && (
        <div class="row found" role="status">
          {typeof found === "string" ? found : <b>{placeName(shownMap.value, found)}</b>}
          {Object.entries(typeof found === "string" ? {} : usesOf(found)).map(([label, use]) => (
            <button
              key={label}
              onClick={() => {
                use();
                setText("");
              }}
            >
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
