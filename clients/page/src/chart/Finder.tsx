// One box that finds a star by its name or its hex, and puts it to whatever use the chart has now.
import { type AnyPlace, fieldAt, placeCalled, placeName } from "leygate-client";
import { useState } from "preact/hooks";

import { starName, starOptions } from "../forms/stars.js";
import { toggleStop } from "../map/drafts.js";
import { openStar, pickHex } from "../map/StarEditor.js";
import { mode, rules, ship, shownMap } from "../state/desk.js";
import { addCall, changePlan, chooseOrigin, placeAt } from "../trip/plan.js";

const MOST_OFFERED = 6;

/** A phone types an apostrophe as a curly one. */
function plain(text: string): string {
  return text.trim().toLowerCase().replaceAll("’", "'");
}

/** The stars or the empty hex that it may mean, or else advice. A whole name counts first, and a part of one last. */
function search(typed: string): AnyPlace[] | string {
  const text = plain(typed);
  const starsWhere = (fits: (name: string) => boolean) => {
    return starOptions.value.filter(([, title]) => fits(plain(title))).map(([system]) => ({ system }));
  };
  const byHex = placeCalled(shownMap.value, typed);
  const found = [
    starsWhere((name) => [text, `${text} (hidden)`].includes(name)),
    typeof byHex === "string" ? [] : [byHex],
    starsWhere((name) => name.startsWith(text)),
    starsWhere((name) => name.includes(text)),
  ].find((places) => places.length);
  return found ?? (typeof byHex === "string" && /\d/.test(text) ? byHex : `No star is called "${typed.trim()}".`);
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

function Buttons({ actions }: { actions: [label: string, action: () => unknown][] }) {
  return (
    <>
      {actions.map(([label, action]) => (
        <button key={label} onClick={action}>
          {label}
        </button>
      ))}
    </>
  );
}

function Found({ text, retype }: { text: string; retype: (text: string) => void }) {
  const found = search(text);
  if (typeof found === "string") return <>{found}</>;
  const [place, second] = found;
  if (!place || second) {
    const names = found.slice(0, MOST_OFFERED).map(({ system }) => starName(system ?? ""));
    return (
      <>
        Which one? <Buttons actions={names.map((name) => [name, () => retype(name)])} />
        {found.length > MOST_OFFERED && "…"}
      </>
    );
  }
  const once = (use: () => unknown) => () => {
    use();
    retype("");
  };
  return (
    <>
      <b>{placeName(shownMap.value, place)}</b>
      <Buttons actions={Object.entries(usesOf(place)).map(([label, use]) => [label, once(use)])} />
    </>
  );
}

export function Finder({ onFound }: { onFound: (place: AnyPlace) => void }) {
  const [text, setText] = useState("");
  const retype = (typed: string) => {
    setText(typed);
    const found = typed.trim() ? search(typed) : [];
    if (typeof found !== "string" && found.length === 1 && found[0]) onFound(found[0]);
  };
  return (
    <div id="finder" class="row" role="search">
      <input
        type="search"
        aria-label="Find a star"
        placeholder="Find a star"
        title="By its name, its hex, or its sector and hex"
        autocomplete="off"
        maxLength={100}
        value={text}
        onKeyUp={({ key }) => key === "Enter" && document.querySelector<HTMLElement>("#finder button")?.focus()}
        onInput={({ currentTarget }) => retype(currentTarget.value)}
      />
      {text.trim() && (
        <div class="row found" role="status">
          <Found text={text} retype={retype} />
        </div>
      )}
    </div>
  );
}
