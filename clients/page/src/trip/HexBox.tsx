import { type AnyPlace, hexName, placeCalled, systemOf } from "leygate-client";
import { useState } from "preact/hooks";

import { shownMap } from "../state/desk.js";
import { placeAt } from "./plan.js";

interface Props {
  /** Of the place. */
  label: string;
  place: AnyPlace | null | undefined;
  onChange: (place: AnyPlace | undefined) => void;
}

/** A star or an empty hex by its label. It is read only when it is finished, since each change may be logged. */
export function HexBox({ label, place, onChange }: Props) {
  const map = shownMap.value;
  const hex = systemOf(map, place?.system)?.hex ?? place?.hex;
  const shown = hex ? hexName(map, hex) : "";
  const [typing, setTyping] = useState<{ text: string; over: string; fault?: string }>();
  // What was typed gives way to a place that is chosen in another way.
  const typed = typing?.over === shown ? typing : undefined;
  const finish = (text: string) => {
    const found = text.trim() ? placeCalled(map, text) : undefined;
    if (typeof found === "string") {
      setTyping({ text, over: shown, fault: found });
    } else {
      setTyping(undefined);
      onChange(found?.system ? placeAt(found.system) : found);
    }
  };
  return (
    <label class="hex">
      <span>Hex</span>
      <input
        type="text"
        aria-label={`${label} hex`}
        maxLength={100}
        value={typed?.text ?? shown}
        onInput={({ currentTarget }) => setTyping({ text: currentTarget.value, over: shown })}
        onChange={({ currentTarget }) => finish(currentTarget.value)}
      />
      {typed?.fault && <small class="bad">{typed.fault}</small>}
    </label>
  );
}
