// The fee and time of one gate: one on the map, or any that the GM types in.
import { signal } from "@preact/signals";
import { crewRequest, fieldAt, type Fields, fieldsBut, type ResultOf, same } from "leygate-client";

import { type Option, Select } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { pathOf, shownConnections, termsOf } from "../map/ConnectionEditor.js";
import { Figures } from "../parts/Figures.js";
import { Problem } from "../parts/Problem.js";
import { prose } from "../parts/prose.js";
import { thousands } from "../parts/wording.js";
import { campaign, rules, setting, ship } from "../state/desk.js";
import { answerTo, send } from "../state/service.js";

const gate = setting<Fields>("gate", { time: 4, unit: "weeks" });
const isOpen = signal(false);
const picked = signal("");

const quote = answerTo(
  () => {
    if (!campaign.value || !isOpen.value || !rules.value?.requests.quoteGateJump) return null;
    const { ruleset, houseRules } = campaign.value;
    return {
      ruleset,
      houseRules,
      ship: ship.value && crewRequest(campaign.value, ship.value.id).ship,
      gate: gate.value,
    };
  },
  (request, signal) => send<ResultOf<"quoteGateJump">>("quoteGateJump", request, signal),
);

export function Quote() {
  const fields = fieldsBut(fieldAt(rules.value?.requests.quoteGateJump, "gate"));
  if (!fields.length) return null;
  const gates = shownConnections(rules.value?.connections?.name);
  const terms = (at: string) => Object.fromEntries(fields.map(({ name }) => [name, gates[Number(at)]?.[name]]));
  const options = gates.map((each, at): Option => [String(at), `${pathOf(each)}, ${termsOf(each)}`]);
  const pick = (at = "") => {
    picked.value = at;
    if (at) gate.value = terms(at);
  };
  const { result, error } = quote.value;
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
      <Form
        fields={fields}
        pointer="/gate"
        value={gate.value}
        onChange={(changes) => (gate.value = { ...gate.value, ...changes })}
      />
      <div role="status">
        <Problem error={error} />
        {result && <p class="outcome">{result.summary}</p>}
        {result?.notices.map(({ text }, at) => (
          <p key={at} class="notice">
            {prose(text)}
          </p>
        ))}
        {result && (
          <Figures rows={result.factors.map(({ label, value }, at) => [label, (at ? "× " : "") + thousands(value)])} />
        )}
      </div>
    </details>
  );
}
