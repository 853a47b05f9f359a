// Plain controls. An empty one stands for undefined, which leaves the field to the service's default.
import { DAY } from "leygate-client";
import { useState } from "preact/hooks";

export interface ControlProps<Value> {
  label: string;
  /** For a screen reader, where the label alone does not say enough. */
  fullLabel?: string;
  /** Its JSON Pointer in a request, by which a refusal finds it. */
  name?: string;
  hint?: string;
  placeholder?: string;
  required?: boolean;
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

export type Option = [value: string, text: string];

function attributesOf<Value>({ label, fullLabel, name, hint, required }: ControlProps<Value>) {
  return { name, required, title: hint, "aria-label": fullLabel ?? label, "data-label": label };
}

/**
 * What is typed stays as typed until the box is left. A value that does not fit says why, and brings back the one
 * from before the typing, or the first digits of a refused number would be in force.
 */
function useTyping(shown: string, accept: (text: string) => void) {
  const [typing, setTyping] = useState<{ text: string; before: string; fault: string } | null>(null);
  const box = {
    value: typing?.text ?? shown,
    onInput: ({ currentTarget: { value, validationMessage } }: { currentTarget: HTMLInputElement }) => {
      const before = typing?.before ?? shown;
      setTyping({ text: value, before, fault: validationMessage });
      if (!validationMessage) accept(value);
      else if (shown !== before) accept(before);
    },
    onBlur: () => {
      if (!typing?.fault) setTyping(null);
    },
  };
  const still = shown && ` It is still ${shown}.`;
  return { box, fault: typing?.fault && <small class="bad">{typing.fault + still}</small> };
}

export function TextBox(props: ControlProps<string> & { maxLength?: number }) {
  const { label, placeholder, required, maxLength = 100, value, onChange } = props;
  const { box, fault } = useTyping(value ?? "", (text) => onChange(text.trim() || undefined));
  const pattern = required ? ".*\\S.*" : undefined;
  return (
    <label>
      <span>{label}</span>
      <input type="text" {...attributesOf(props)} {...{ placeholder, maxLength, pattern }} {...box} />
      {fault}
    </label>
  );
}

interface NumberProps extends ControlProps<number> {
  min?: number;
  max?: number;
  isWhole?: boolean;
}

export function NumberBox(props: NumberProps) {
  const { label, placeholder, min, max, isWhole = true, value, onChange } = props;
  const shown = value === undefined ? "" : String(Number(value.toFixed(4)));
  const { box, fault } = useTyping(shown, (text) => onChange(text ? Number(text) : undefined));
  return (
    <label>
      <span>{label}</span>
      <input
        type="number"
        step={isWhole ? 1 : "any"}
        {...attributesOf(props)}
        {...{ placeholder, min, max }}
        {...box}
      />
      {fault}
    </label>
  );
}

const UNITS: Option[] = [
  [String(DAY), "days"],
  ["60", "hours"],
  ["1", "minutes"],
];

/** Minutes, shown in a unit of the GM's choice. An empty box offers days, unless the time `isBrief`. */
export function TimeBox(props: ControlProps<number> & { isBrief?: boolean }) {
  const { value, onChange } = props;
  const [chosenUnit, setUnit] = useState<number>();
  const fitting = !value && props.isBrief ? 1 : [DAY, 60].find((minutes) => (value ?? 0) % minutes === 0);
  const unit = chosenUnit ?? fitting ?? 1;
  // A deadline that has passed is no time to show.
  const amount = value === undefined || value < 0 ? undefined : value / unit;
  const placeholder = value !== undefined && value < 0 ? "missed" : props.placeholder;
  const setAmount = (number: number | undefined) => {
    setUnit(unit);
    onChange(number === undefined ? undefined : Math.round(number * unit));
  };
  return (
    <div class="time-box">
      <NumberBox
        key={unit}
        {...props}
        placeholder={placeholder}
        min={0}
        max={1e6}
        isWhole={false}
        value={amount}
        onChange={setAmount}
      />
      <select
        aria-label={`${props.fullLabel ?? props.label}: unit`}
        value={unit}
        onChange={({ currentTarget }) => setUnit(Number(currentTarget.value))}
      >
        <Options options={UNITS} />
      </select>
    </div>
  );
}

export function Options({ options }: { options: Option[] }) {
  return (
    <>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </>
  );
}

export function Select(props: ControlProps<string> & { options: Option[] }) {
  const { label, options, value = "", onChange } = props;
  return (
    <label>
      <span>{label}</span>
      <select
        {...attributesOf(props)}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value || undefined)}
      >
        <Options options={options} />
      </select>
    </label>
  );
}

export function Checkbox(props: ControlProps<boolean>) {
  const { label, value = false, onChange } = props;
  return (
    <label class="check">
      <input
        type="checkbox"
        {...attributesOf(props)}
        required={false}
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
