// Controls made from a schema, so that any ruleset has its forms.
import { choicesOf, type Field, type Fields, hintFor, inWords, isShare, type MapThing, same } from "leygate-client";

import { rules, ship, shownMap, veiled } from "../state/desk.js";
import { Checkbox, type ControlProps, NumberBox, type Option, Select, TextBox, TimeBox } from "./controls.js";
import { isShown, optionsOf, StarList, starOptions } from "./stars.js";
import { TagBox, TagChoice } from "./tags.js";

/** Fields of these names hold ids from the map or the ship. */
function optionsFor(name: string): Option[] | undefined {
  if (name === "system") return ship.value?.ship.systems?.map((system) => [system.id ?? system.name, system.name]);
  if (name === "toward" || name === "between") return starOptions.value;
  if (name !== "line") return undefined;
  return optionsOf((shownMap.value[rules.value?.connections?.name ?? ""] ?? []) as MapThing[]);
}

/** The least that these fields need. */
export function blankOf(fields: Field[]): Fields {
  const blank: Fields = {};
  for (const field of fields.filter(({ isRequired }) => isRequired)) {
    const ids = optionsFor(field.name)?.map(([id]) => id);
    if (field.schema.type === "array") blank[field.name] = ids?.slice(0, 2) ?? [];
    else if (field.schema.type === "string") blank[field.name] = ids?.[0] ?? choicesOf(field)?.[0] ?? "New";
    else blank[field.name] = field.schema.minimum ?? 0;
  }
  return blank;
}

type Props = ControlProps<unknown> & { field: Field };

function Choice({ field, options, ...props }: Props & { options: [unknown, string][] }) {
  const chosen = props.value ?? field.default;
  const hasEmpty = chosen === undefined || (!field.isRequired && field.default === undefined);
  const all: [unknown, string][] = hasEmpty ? [[undefined, props.placeholder ?? "–"], ...options] : options;
  const keyOf = (value: unknown) => (value === undefined ? "" : (value as string | number | boolean).toString());
  return (
    <Select
      {...props}
      options={all.map(([value, text]) => [keyOf(value), text])}
      value={keyOf(chosen)}
      onChange={(key = "") => props.onChange(all.find(([value]) => keyOf(value) === key)?.[0])}
    />
  );
}

function Quantity({ field, ...given }: Props) {
  const { type, minimum, maximum } = field.schema;
  const placeholder = given.placeholder ?? (typeof field.default === "number" ? String(field.default) : "");
  const props = { ...(given as ControlProps<number>), placeholder };
  if (/minutes$/i.test(field.name)) return <TimeBox {...props} isBrief={/^(charge|intercept)/.test(field.name)} />;
  if (!isShare(field)) return <NumberBox {...props} min={minimum} max={maximum} isWhole={type === "integer"} />;
  // A share of one is typed as a percentage.
  return (
    <NumberBox
      {...props}
      label={`${props.label} (%)`}
      min={0}
      max={99.9}
      isWhole={false}
      value={props.value && props.value * 100}
      onChange={(number) => props.onChange(number && number / 100)}
    />
  );
}

function StarPair({ label, value, onChange }: ControlProps<string[]>) {
  return (
    <>
      {value?.map((id, at) => (
        <Select
          key={at}
          label={at ? "and" : label}
          options={starOptions.value}
          value={id}
          onChange={(other = id) => onChange(value.with(at, other))}
        />
      ))}
    </>
  );
}

/** Such as a ship's systems. Rows that name something hidden are left out, and kept. */
function Rows({ field, name, value, onChange }: Props) {
  const rows = (value ?? []) as Fields[];
  const noun = field.label.toLowerCase().replace(/s$/, "");
  const fields = field.fields.filter((inner) => inner.name !== "id");
  const blank = blankOf(fields);
  const isVeiled = (row: Fields) => {
    return veiled.value.areIn(row.line) || (Array.isArray(row.between) && !(row.between as string[]).every(isShown));
  };
  return (
    <fieldset class="wide">
      <legend>{field.label}</legend>
      {rows.map(
        (row, at) =>
          !isVeiled(row) && (
            <div key={at} class="list-row" role="group" aria-label={`${field.label}: ${at + 1}`}>
              <Form
                fields={fields}
                placeholders={{ essential: "If it is the drive" }}
                pointer={`${name ?? ""}/${at}`}
                value={row}
                onChange={(changes) => onChange(rows.with(at, { ...row, ...changes }))}
              />
              <button
                type="button"
                aria-label={`Remove ${noun} ${at + 1}`}
                onClick={() => onChange(rows.toSpliced(at, 1))}
              >
                ×
              </button>
            </div>
          ),
      )}
      <button
        type="button"
        disabled={Object.values(blank).includes("New") && !("name" in blank)}
        onClick={() => onChange([...rows, blank])}
      >
        Add a {noun}
      </button>
    </fieldset>
  );
}

function Group({ field, name, value, onChange }: Props) {
  const inner = (value ?? {}) as Fields;
  const set = (changes: Fields) => {
    const changed = { ...inner, ...changes };
    onChange(same(changed, {}) ? undefined : changed);
  };
  return (
    <fieldset class="wide">
      <legend>{field.label}</legend>
      <Form fields={field.fields} pointer={name} value={inner} onChange={set} />
    </fieldset>
  );
}

function Control(props: Props) {
  const { field, label, value, onChange } = props;
  const choices = choicesOf(field)?.map((choice): [unknown, string] => [choice, inWords(choice)]);
  switch (field.schema.type) {
    case "array":
      if (field.fields.length) return <Rows {...props} />;
      if (field.name === "tags") return <TagBox {...(props as ControlProps<string[]>)} />;
      if (field.name === "avoidTags") return <TagChoice {...(props as ControlProps<string[]>)} />;
      if (field.name === "between") return <StarPair {...(props as ControlProps<string[]>)} />;
      return <StarList label={label} ids={(value ?? []) as string[]} onChange={onChange} />;
    case "object":
      return <Group {...props} />;
    case "boolean":
      if (field.default === undefined) {
        return (
          <Choice
            {...props}
            options={[
              [true, "Yes"],
              [false, "No"],
            ]}
          />
        );
      }
      return <Checkbox {...props} value={(value ?? field.default) as boolean} />;
    case "integer":
    case "number":
      return choices ? <Choice {...props} options={choices} /> : <Quantity {...props} />;
    default: {
      const options = choices ?? optionsFor(field.name);
      if (options) return <Choice {...props} options={options} />;
      return <TextBox {...(props as ControlProps<string>)} maxLength={field.schema.maxLength} />;
    }
  }
}

interface FormProps {
  fields: Field[];
  /** Of the object, in a request. */
  pointer?: string;
  value: Fields;
  /** Gets the fields that changed, each as undefined if it is back at its default. */
  onChange: (changes: Fields) => void;
  /** What an empty field stands for, by its name, where the schema has no default. */
  placeholders?: Record<string, string>;
}

export function Form({ fields, pointer, value, onChange, placeholders }: FormProps) {
  return (
    <div class="fields">
      {fields
        .toSorted((a, b) => placeInForm(a) - placeInForm(b))
        .map((field) => (
          <Control
            key={field.name}
            field={field}
            label={field.label}
            name={pointer === undefined ? undefined : `${pointer}/${field.name}`}
            hint={hintFor(field)}
            placeholder={placeholders?.[field.name]}
            required={field.isRequired}
            value={value[field.name] ?? undefined}
            onChange={(typed) => onChange(changesOf(field, typed, value))}
          />
        ))}
    </div>
  );
}

/** Boxes come first, then flags, then the lists and groups that take a whole row. */
function placeInForm({ name, schema, default: usual }: Field): number {
  if (schema.type === "object" || (schema.type === "array" && !["between", "tags"].includes(name))) return 2;
  return typeof usual === "boolean" ? 1 : 0;
}

function changesOf(field: Field, typed: unknown, before: Fields): Fields {
  const isDefaultFlag = typeof typed === "boolean" && typed === field.default;
  const changes = { [field.name]: isDefaultFlag ? undefined : typed };
  // A gate between districts is never timed in weeks.
  return changes.interDistrict && before.unit === "weeks" ? { ...changes, unit: "months" } : changes;
}
