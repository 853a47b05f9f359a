// The controls that every roll has.
import type { ComponentChildren } from "preact";

import { type Option, Select } from "../forms/controls.js";
import { Problem } from "../parts/Problem.js";
import { isRolling, rollProblem, tableDice } from "./rolling.js";

const WHO_THROWS: Option[] = [
  ["", "Leygate rolls them all"],
  ["check mishap", "We roll checks and mishaps"],
  ["all", "We roll them all"],
];

export function DiceChoice() {
  return (
    <Select
      label="Dice"
      options={WHO_THROWS}
      value={tableDice.value}
      onChange={(who = "") => (tableDice.value = who)}
    />
  );
}

interface Props {
  disabled?: boolean;
  isMain?: boolean;
  onRoll: () => Promise<void>;
  children: ComponentChildren;
}

export function RollButton({ disabled, isMain = true, onRoll, children }: Props) {
  return (
    <button
      class={isMain ? "primary" : undefined}
      disabled={disabled === true || isRolling.value}
      onClick={() => void onRoll()}
    >
      {children}
    </button>
  );
}

export function RollProblem({ of }: { of: string }) {
  return <Problem error={rollProblem.value?.of === of && rollProblem.value.error} />;
}
