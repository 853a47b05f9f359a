// A leg in words.
import { type AnyLeg, count, inWords, placeName, titleOf } from "leygate-client";

import { termsOf } from "../map/ConnectionEditor.js";
import { connectionsOf } from "../map/edits.js";
import { rules, shownMap } from "../state/desk.js";

export function legText(leg: AnyLeg): string {
  const line = connectionsOf(shownMap.value, rules.value?.connections?.name).find(({ id }) => id && id === leg.line);
  const what = line ? titleOf({ id: "", ...line }) : inWords(leg.kind);
  const facts = [
    typeof leg.hexes === "number" && count(leg.hexes, "hex", "hexes"),
    typeof leg.parsecs === "number" && count(leg.parsecs, "parsec"),
    typeof leg.units === "number" && `${leg.units} fuel`,
    leg.unrefined && "unrefined",
    termsOf(leg),
    leg.trim && "trimmed",
  ];
  const terms = facts.filter(Boolean).join(", ");
  let place = "";
  if (leg.destination) {
    const name = placeName(shownMap.value, leg.destination);
    place = name === placeName(shownMap.value, leg.origin) ? ` at ${name}` : ` to ${name}`;
  }
  return terms ? `${what}${place} (${terms})` : what + place;
}
