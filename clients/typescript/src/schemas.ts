// The service's JSON Schemas, boiled down to what a form needs.
import type { Fields } from "./campaign/model.js";
import { isFields, same } from "./campaign/values.js";
import { words } from "./phrases.js";

const POOL = /\b(\d+d\d+)kh(\d+)\b/g;

/** The names that do not turn into plain words by themselves. */
const NAMES: Record<string, string | undefined> = {
  leyLine: "Ley-line",
  leyLines: "Ley-lines",
  minutes: "Time",
  oddQ: "Odd columns lower",
  evenQ: "Even columns lower",
  oddR: "Odd rows further right",
  evenR: "Even rows further right",
};

/** "3d6kh2" as "3d6 (best 2)". */
export function plainDice(text: string): string {
  return text.replace(POOL, "$1 (best $2)");
}

/** The name of a field or of a choice, for people. */
export function inWords(name: string | number): string {
  const text = String(name);
  return NAMES[text] ?? (/^[a-z]/.test(text) ? words(text) : plainDice(text));
}

export interface JsonSchema {
  $ref?: string;
  anyOf?: JsonSchema[];
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  const?: string;
  minimum?: number;
  maximum?: number;
  exclusiveMaximum?: number;
  maxLength?: number;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

export interface Field {
  name: string;
  label: string;
  description: string;
  isRequired: boolean;
  /** With its reference followed, and without its null. */
  schema: JsonSchema;
  default: unknown;
  /** Of an object, or of each object in a list. */
  fields: Field[];
}

/** The unit that ends a name is shown by its control, or in brackets. */
function labelFor(name: string, title?: string): string {
  const [, stem = name, unit] = /^(.+)(Minutes|Credits|Years|Hexes)$/.exec(name) ?? [];
  const label = title ?? inWords(stem);
  if (!unit || unit === "Minutes" || label.toLowerCase().includes(unit.toLowerCase())) return label;
  return `${label} (${unit.toLowerCase()})`;
}

export function readField(name: string, given: JsonSchema, schemas: Record<string, JsonSchema>): Field {
  const resolve = (schema: JsonSchema): JsonSchema => {
    const plain = schema.anyOf?.find(({ type }) => type !== "null") ?? schema;
    return plain.$ref ? (schemas[plain.$ref.split("/").at(-1) ?? ""] ?? {}) : plain;
  };
  const schema = resolve(given);
  const { properties = {}, required = [] } = schema.items ? resolve(schema.items) : schema;
  const fields = Object.entries(properties).map(([key, inner]) => {
    return { ...readField(key, inner, schemas), isRequired: required.includes(key) };
  });
  const label = labelFor(name, given.title ?? given.anyOf?.find(({ title }) => title)?.title);
  return {
    name,
    label,
    description: given.description ?? "",
    isRequired: false,
    schema,
    // The service writes out a star's empty list of tags.
    default: name === "tags" ? [] : given.default,
    fields,
  };
}

export function fieldAt(root: Field | undefined, ...path: string[]): Field | undefined {
  return path.reduce((field, name) => field?.fields.find((inner) => inner.name === name), root);
}

export function fieldsBut(parent: Field | undefined, ...names: string[]): Field[] {
  return parent?.fields.filter(({ name }) => !names.includes(name)) ?? [];
}

export function choicesOf({ schema }: Field): (string | number)[] | undefined {
  return schema.const === undefined ? schema.enum : [schema.const];
}

/** A share of one, which people type as a percentage. */
export function isShare({ schema }: Field): boolean {
  return schema.exclusiveMaximum === 1;
}

/** A description that names other fields or a raw share is written for programmers. */
export function hintFor(field: Field): string | undefined {
  const { description } = field;
  return description && !description.includes("`") && !isShare(field) ? description : undefined;
}

/** A copy without the nulls and defaults that the service fills in, so that a map stays short and legible. */
export function tidy<Value>(value: Value, field: Field | undefined): Value {
  if (Array.isArray(value)) return value.map((item: unknown) => tidy(item, field)) as Value;
  if (!isFields(value)) return value;
  const tidied: Fields = {};
  for (const [name, item] of Object.entries(value)) {
    const inner = fieldAt(field, name);
    const short = tidy(item, inner);
    if (!same(short, null) && !same(short, inner?.default) && !same(short, {})) tidied[name] = short;
  }
  return tidied as Value;
}

/** A copy with only the fields that the schema has. */
export function knownPart<Value>(value: Value, field: Field | undefined): Value {
  if (Array.isArray(value)) return value.map((item: unknown) => knownPart(item, field)) as Value;
  if (!isFields(value)) return value;
  const known = fieldsBut(field).filter(({ name }) => name in value);
  return Object.fromEntries(known.map((inner) => [inner.name, knownPart(value[inner.name], inner)])) as Value;
}
