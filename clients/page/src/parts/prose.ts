// The service marks the names of its fields with backticks. A GM knows them by their labels.
import { computed } from "@preact/signals";
import { type Field, inWords, plainDice } from "leygate-client";

import { rules, veiled } from "../state/desk.js";

/** By every ending of a field's path, such as "ship.cryoTubes" and "cryoTubes". */
const labels = computed(() => {
  const found = new Map<string, string>();
  const visit = (fields: Field[], parent: string) => {
    for (const { name, label } of fields) {
      for (const key of [name, `${parent}.${name}`]) found.set(key, found.get(key) ?? label);
    }
    for (const field of fields) visit(field.fields, field.name);
  };
  for (const request of Object.values(rules.value?.requests ?? {})) visit(request?.fields ?? [], "");
  return found;
});

const FIELD = /`([a-z][\w.]*)(?:: (\w+))?`/g;

/** What the service says to a program, and the same to a GM. */
const PHRASES: Record<string, string> = {
  "set `callOrder` to `given`": "untick “In the best order”",
  "The request does not say": "Leygate cannot tell",
};

/** The paths of the fields that a text names, such as "ship.fuelScoops". */
export function fieldsNamedIn(text: string): string[] {
  return [...text.matchAll(FIELD)].map(([, path = ""]) => path);
}

/** Also blanks out any name that must not be shown now. */
export function prose(text: string): string {
  let plain = plainDice(text);
  for (const [phrase, instead] of Object.entries(PHRASES)) plain = plain.replace(phrase, instead);
  const labelled = plain.replace(FIELD, (_, path: string, value?: string) => {
    const name = path.split(".").at(-1) ?? path;
    const label = labels.value.get(path) ?? labels.value.get(name);
    // Not a field, but one of a field's choices.
    if (!label) return inWords(name).toLowerCase();
    if (value === "true" || !value) return `“${label}”`;
    return value === "false" ? `“${label}” off` : `“${label}: ${inWords(value)}”`;
  });
  return veiled.value.blankedOut(labelled.replaceAll("`", ""));
}
