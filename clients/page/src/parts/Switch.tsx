import { useState } from "preact/hooks";

interface Props<Value> {
  label: string;
  options: [Value, string][];
  value: Value;
  onChoose: (value: Value) => void;
}

/** A row of radio buttons that looks like one control. */
export function Switch<Value extends string>({ label, options, value, onChoose }: Props<Value>) {
  // A choice may be turned down, and the button that was pressed must then be drawn again, unpressed.
  const [presses, setPresses] = useState(0);
  const press = (option: Value) => {
    setPresses(presses + 1);
    onChoose(option);
  };
  return (
    <div class="switch" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={label} checked={option === value} onChange={() => press(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}
