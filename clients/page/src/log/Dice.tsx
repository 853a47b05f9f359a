// The form for a roll thrown at the table, and the list of the rolls made.
import {
  type PendingRoll,
  plainDice,
  type Roll,
  type RolledEntry,
  withoutLastThrow,
  withReroll,
  withThrow,
} from "leygate-client";
import { useState } from "preact/hooks";

import { Problem } from "../parts/Problem.js";
import { rollName } from "../parts/wording.js";
import { isRolling } from "./rolling.js";
import { readThrow } from "./throws.js";

/** Rolls the entry again as it is given here. */
export type Revise = (label: string, revised: RolledEntry) => Promise<void>;

interface Props {
  entry: RolledEntry;
  revise: Revise;
}

function DieBox({ label, name }: { label: string; name: string }) {
  return (
    <label>
      <span>{label}</span>
      <input type="text" inputMode="numeric" autocomplete="off" name={name} />
    </label>
  );
}

export function ThrowForm({ entry, revise, pending }: Props & { pending: PendingRoll }) {
  const { count, sides, keep } = pending;
  const [fault, setFault] = useState<unknown>(null);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    try {
      const thrown = readThrow(pending, data.getAll("face") as string[], (data.get("total") ?? "") as string);
      void revise("roll", withThrow(entry, thrown));
    } catch (error) {
      setFault(error);
    }
  };
  return (
    <form onSubmit={submit} onInput={() => setFault(null)}>
      <div class="row throw">
        {Array.from({ length: count }, (_, at) => (
          <DieBox key={at} name="face" label={count > 1 ? `Die ${at + 1}` : `d${sides}`} />
        ))}
        {count > 1 && <DieBox name="total" label={keep < count ? `or best ${keep} added` : "or their total"} />}
        <button class="primary" disabled={isRolling.value}>
          Use this roll
        </button>
      </div>
      <Problem error={fault} />
    </form>
  );
}

function RollRow({ entry, revise, roll, canChange }: Props & { roll: Roll; canChange: boolean }) {
  const { rolls, checks, pending } = entry.result;
  const name = rollName(roll, entry.request.ship);
  const isReplaced = [...rolls, pending].some((other) => other?.id === `${roll.id}.reroll`);
  const isLastThrown = roll === rolls.findLast(({ source }) => source === "table");
  const outcome = checks?.find(({ rollId }) => rollId === roll.id)?.outcome;
  const facts = [
    `${plainDice(roll.dice)} = ${roll.total}`,
    outcome,
    roll.source === "table" && "at the table",
    isReplaced && "re-rolled",
  ];
  return (
    <li class={isReplaced ? "replaced" : undefined}>
      <span>
        <b>{name}</b> <span class="quiet">{facts.filter(Boolean).join(", ")}</span>
      </span>
      {roll.faces?.map((face, at) => (
        <span key={at} class="die">
          {face}
        </span>
      ))}
      {canChange && isLastThrown && (
        <button
          disabled={isRolling.value}
          aria-label={`Take back ${name}`}
          onClick={() => void revise("taking back", withoutLastThrow(entry))}
        >
          Take back
        </button>
      )}
      {canChange && !isReplaced && (
        <button
          disabled={isRolling.value}
          aria-label={`Re-roll ${name}`}
          onClick={() => void revise("re-roll", withReroll(entry, roll.id))}
        >
          Re-roll
        </button>
      )}
    </li>
  );
}

export function Rolls({ entry, revise, canChange }: Props & { canChange: boolean }) {
  const { rolls, pending, seed } = entry.result;
  if (!rolls.length) return null;
  return (
    <>
      <h3>Dice</h3>
      <ul class="rolls" aria-label="Dice">
        {rolls.map((roll) => (
          <RollRow key={roll.id} {...{ entry, revise, roll, canChange }} />
        ))}
      </ul>
      {/* The seed would give away the dice to come. */}
      {!pending && <p class="quiet">Seed {seed}</p>}
    </>
  );
}

export function RollTheRest({ entry, revise }: Props) {
  const roll = () => revise("roll", { ...entry, request: { ...entry.request, askFor: undefined } });
  return (
    <button disabled={isRolling.value} onClick={() => void roll()}>
      Let Leygate roll the rest
    </button>
  );
}
