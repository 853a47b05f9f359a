// Controls made from the service's schemas, so that any ruleset has its form.
import { choicesOf, DAY, hintFor, inWords, isShare, same, type Field, type Fields } from "leygate-client";

import { say } from "./foundry/words.js";

export interface Choice {
  value: string;
  label: string;
}

/** As the template takes it. */
export interface Control {
  name: string;
  label: string;
  kind: "choice" | "flag" | "lines" | "number" | "text";
  /** A flag that is off is blank. */
  value: string;
  /** Keeps what the GM gave. */
  set?: (text: string) => void | Promise<void>;
  /** It is only shown. */
  locked?: boolean;
  options?: (Choice & { selected: boolean })[];
  placeholder?: string;
  tooltip?: string;
  hint?: string;
}

/** How a field's value is shown, and read back. */
type Face = Pick<Control, "kind" | "value" | "options" | "placeholder"> & {
  label?: string;
  read: (text: string) => unknown;
};

/** People give these in days, and any other time in minutes. */
const LONG_TIMES = ["deadlineMinutes", "stayMinutes"];

export function selecting(offered: Choice[], value: string): Pick<Control, "kind" | "value" | "options"> {
  return { kind: "choice", value, options: offered.map((each) => ({ ...each, selected: each.value === value })) };
}

/**
 * A control named `<part>.<field>` for each field that one can hold. `change` gets the field that was edited, as
 * null if it is back at its default, so that it follows the service.
 */
export function controlsOf(
  part: string,
  fields: Field[],
  values: Fields,
  change: (changes: Fields) => void | Promise<void>,
): Control[] {
  const controls: Control[] = [];
  for (const field of fields) {
    const face = faceOf(field, values[field.name] ?? undefined);
    if (!face) continue;
    const { read, ...shown } = face;
    const set = (text: string) => {
      const value = read(text);
      // A number stays, or the box would empty itself.
      return change({ [field.name]: face.kind !== "number" && same(value, field.default) ? null : value });
    };
    const name = `${part}.${field.name}`;
    controls.push({ name, label: field.label, tooltip: hintFor(field), ...shown, set });
  }
  return controls;
}

function faceOf(field: Field, value: unknown): Face | undefined {
  const { type, items } = field.schema;
  const choices = choicesOf(field);
  if (choices) return choiceFace(field, choices, value);
  if (type === "integer" || type === "number") return numberFace(field, value);
  if (type === "boolean") return { kind: "flag", value: (value ?? field.default) ? "on" : "", read: Boolean };
  if (type === "string") return { kind: "text", value: (value ?? "") as string, read: (text) => text.trim() || null };
  if (items?.type !== "string") return undefined;
  return {
    kind: "text",
    value: ((value ?? []) as string[]).join(", "),
    placeholder: say("field.commas"),
    read: (text) => (/[^\s,]/.test(text) ? text.split(",").flatMap((name) => name.trim() || []) : null),
  };
}

function choiceFace(field: Field, choices: (string | number)[], value: unknown): Face {
  const offered = choices.map((choice) => ({ value: String(choice), label: inWords(choice) }));
  if (field.default === undefined) offered.unshift({ value: "", label: "" });
  const chosen = (value ?? field.default ?? "") as string | number;
  const read = (text: string) => choices.find((choice) => String(choice) === text) ?? null;
  return { ...selecting(offered, String(chosen)), read };
}

function numberFace(field: Field, value: unknown): Face {
  let { label } = field;
  let toShown = (kept: number) => kept;
  let toKept = toShown;
  if (isShare(field)) {
    label = say("field.inPercent", { label });
    toShown = (share) => share * 100;
    toKept = (percent) => percent / 100;
  } else if (LONG_TIMES.includes(field.name)) {
    label = say("field.inDays", { label });
    toShown = (minutes) => minutes / DAY;
    toKept = (days) => Math.round(days * DAY);
  } else if (field.name.endsWith("Minutes")) {
    label = say("field.inMinutes", { label });
  }
  const textOf = (kept: unknown) => (typeof kept === "number" ? String(Number(toShown(kept).toFixed(2))) : "");
  const read = (text: string) => (text ? toKept(Number(text)) : null);
  return { kind: "number", label, value: textOf(value), placeholder: textOf(field.default), read };
}
