// The service marks the names of its fields with backticks. A GM knows them by their labels.
import { computed } from "@preact/signals";
import { type Field, plainDice, words } from "leygate-client";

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

/** Also blanks out any name that must not be shown now. */
export function prose(text: string): string {
  const labelled = plainDice(text).replace(/`([a-z][\w.]*)(?:: (\w+))?`/g, (_, path: string, value?: string) => {
    const name = path.split(".").at(-1) ?? path;
    const label = labels.value.get(path) ?? labels.value.get(name);
    // Not a field, but one of a field's choices.
    if (!label) return words(name).toLowerCase();
    if (value === "true" || !value) return `“${label}”`;
    return value === "false" ? `“${label}” off` : `“${label}: ${words(value)}”`;
  });
  return veiled.value.blankedOut(labelled.replaceAll("`", ""));
}
