// Rolling one crossing, and pricing one gate, with no map and no campaign.
import { beyondSummary, type Field, fieldAt, fieldsBut, inWords } from "leygate-client";
import { useEffect, useRef } from "preact/hooks";

import { Select } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { Rolls, RollTheRest, ThrowForm } from "../log/Dice.js";
import { DiceChoice, RollButton } from "../log/Launch.js";
import { Paper } from "../log/Paper.js";
import { tell } from "../log/telling.js";
import { Notices } from "../parts/Notices.js";
import { Problem } from "../parts/Problem.js";
import { GatePrice } from "../ship/Quote.js";
import { campaign, rules, rulesetName } from "../state/desk.js";
import { RouteFigures } from "../trip/RouteCard.js";
import * as crossing from "./state.js";

const { typed, withoutMap } = crossing;

/** By the name of each, what the ruleset can do with no map. */
export function jobsWithoutMap(): Record<string, () => void> {
  return {
    "Roll one crossing": () => (withoutMap.value = "crossing"),
    ...(rules.value?.requests.quoteGateJump && { "Price one gate": () => (withoutMap.value = "gate") }),
  };
}

/** The rest are folded away. */
const SELDOM = ["entry", "difficultyModifier", "thrusterRating"];
const USUAL_OF_NAVIGATOR = ["skill", "attribute"];

interface PartProps {
  part: "leg" | "navigator" | "ship";
  fields: Field[];
}

function Part({ part, fields }: PartProps) {
  return (
    <Form
      fields={fields}
      pointer={part === "leg" ? "/legs/0" : `/${part}`}
      value={crossing[part].value}
      onChange={(changes) => (typed.value = { ...typed.value, [part]: { ...typed.value[part], ...changes } })}
    />
  );
}

function drives(): Field[] {
  return fieldsBut(fieldAt(rules.value?.trip, "ship")).filter(
    ({ name }) => name.endsWith("Rating") || name === "cryoTubes",
  );
}

function Terms() {
  const kinds = crossing.kinds.value;
  const skills = fieldsBut(fieldAt(rules.value?.trip, "navigator")).map((field) => ({ ...field, isRequired: false }));
  const isUsual = (field: Field) =>
    skills.includes(field) ? USUAL_OF_NAVIGATOR.includes(field.name) : !SELDOM.includes(field.name);
  const parts = (isShown: (field: Field) => boolean) => (
    <>
      <Part part="leg" fields={crossing.legFields.value.filter(isShown)} />
      <Part part="navigator" fields={skills.filter(isShown)} />
      <Part part="ship" fields={drives().filter(isShown)} />
    </>
  );
  return (
    <>
      <div class="terms">
        {kinds.length > 1 && (
          <Select
            label="Kind of crossing"
            options={kinds.map(({ kind }) => [kind, inWords(kind)])}
            value={crossing.kind.value?.kind}
            onChange={(kind) => (typed.value = { ...typed.value, kind })}
          />
        )}
        {parts(isUsual)}
      </div>
      <details>
        <summary>More</summary>
        <div class="terms">{parts((field) => !isUsual(field))}</div>
      </details>
    </>
  );
}

function Rolled() {
  const section = useRef<HTMLElement>(null);
  const rolled = crossing.rolled.value;
  const entry = rolled?.ruleset === rulesetName.value ? rolled.log[0] : undefined;
  useEffect(() => {
    section.current?.querySelector("input")?.focus({ preventScroll: true });
    section.current?.querySelector(".outcome")?.scrollIntoView({ block: "center" });
  }, [entry]);
  if (!rolled || !entry || entry.kind === "correction") return null;
  const { pending } = entry.result;
  const props = { entry, revise: crossing.rollAgain };
  return (
    <section id="voyage" ref={section} aria-label="The crossing">
      <Paper telling={{ ...tell(rolled, entry), caption: "" }} working={<Rolls {...props} canChange />}>
        <Notices notices={beyondSummary(entry.result).notices} />
        {pending && <ThrowForm key={pending.id} {...props} pending={pending} />}
        {pending && <RollTheRest {...props} />}
      </Paper>
    </section>
  );
}

function OneCrossing() {
  const { question, result, error, isWaiting } = crossing.odds.value;
  return (
    <>
      <div class="panel">
        <Terms />
        <div class="row launch">
          <DiceChoice />
          <RollButton onRoll={crossing.rollAfresh}>Roll the crossing</RollButton>
        </div>
        <Problem error={error ?? crossing.problem.value} />
      </div>
      <div id="odds" aria-busy={isWaiting}>
        {result && question && (
          <div class="card paper route-0">
            <RouteFigures route={result} planned={question} />
          </div>
        )}
      </div>
      <Rolled />
    </>
  );
}

export function NoMap() {
  const isGate = withoutMap.value === "gate" && rules.value?.requests.quoteGateJump;
  useEffect(() => {
    // Another ruleset has no gates.
    if (!isGate) withoutMap.value = "crossing";
  }, [isGate]);
  return (
    <section id="no-map">
      <div class="row">
        <h2>{isGate ? "Price one gate" : "Roll one crossing"}</h2>
        <button onClick={() => (withoutMap.value = null)}>{campaign.value ? "Back to the campaign" : "Back"}</button>
      </div>
      {isGate ? (
        <div class="panel" id="quote">
          <GatePrice ship={crossing.ship.value}>
            <Part part="ship" fields={drives().filter(({ name }) => !SELDOM.includes(name))} />
          </GatePrice>
        </div>
      ) : (
        <OneCrossing />
      )}
    </section>
  );
}
