// The fee and time of one gate: one on the map, or any that the GM types in.
import { computed, signal } from "@preact/signals";
import { type AnyShip, crewRequest, fieldAt, type Fields, fieldsBut, type ResultOf, same } from "leygate-client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { type Option, Select } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { pathOf, shownConnections, termsOf } from "../map/ConnectionEditor.js";
import { Figures } from "../parts/Figures.js";
import { Notices } from "../parts/Notices.js";
import { Problem } from "../parts/Problem.js";
import { thousands } from "../parts/wording.js";
import { campaign, rules, rulesetName, setting, ship } from "../state/desk.js";
import { answerTo, send } from "../state/service.js";

const gate = setting<Fields>("gate", { time: 4, unit: "weeks" });
const isOpen = signal(false);
const picked = signal("");

/** The ship that is quoted for, while a price is on show. */
const asking = signal<AnyShip | null>(null);

const quote = answerTo(
  () => {
    if (!asking.value || !rules.value?.requests.quoteGateJump) return null;
    return { ruleset: rulesetName.value, houseRules: campaign.value?.houseRules, ship: asking.value, gate: gate.value };
  },
  (request, signal) => send<ResultOf<"quoteGateJump">>("quoteGateJump", request, signal),
);

function gateFields() {
  return fieldsBut(fieldAt(rules.value?.requests.quoteGateJump, "gate"));
}

/** With no ship there is no price. The children stand between the form and the price. */
export function GatePrice({ ship: payer, children }: { ship: AnyShip | null; children?: ComponentChildren }) {
  useLayoutEffect(() => {
    asking.value = payer;
    return () => (asking.value = null);
  }, [payer]);
  const { result, error } = quote.value;
  return (
    <>
      <Form
        fields={gateFields()}
        pointer="/gate"
        value={gate.value}
        onChange={(changes) => (gate.value = { ...gate.value, ...changes })}
      />
      {children}
      <div role="status">
        <Problem error={error} />
        {result && <p class="outcome">{result.summary}</p>}
        {result && <Notices notices={result.notices} />}
        {result && (
          <Figures rows={result.factors.map(({ label, value }, at) => [label, (at ? "× " : "") + thousands(value)])} />
        )}
      </div>
    </>
  );
}

const ownShip = computed(() => (campaign.value && ship.value && crewRequest(campaign.value, ship.value.id).ship) ?? {});

export function Quote() {
  const fields = gateFields();
  if (!fields.length) return null;
  const gates = shownConnections(rules.value?.connections?.name);
  const terms = (at: string) => Object.fromEntries(fields.map(({ name }) => [name, gates[Number(at)]?.[name]]));
  const options = gates.map((each, at): Option => [String(at), `${pathOf(each)}, ${termsOf(each)}`]);
  const pick = (at = "") => {
    picked.value = at;
    if (at) gate.value = terms(at);
  };
  return (
    <details
      class="panel"
      id="quote"
      open={isOpen.value}
      onToggle={(event) => (isOpen.value = event.currentTarget.open)}
    >
      <summary>Quote a gate</summary>
      <Select
        label="Gate"
        options={[["", "Any gate"], ...options]}
        value={same(terms(picked.value), gate.value) ? picked.value : ""}
        onChange={pick}
      />
      <GatePrice ship={isOpen.value ? ownShip.value : null} />
    </details>
  );
}
