import { type Campaign, fieldAt, type Fields, fieldsBut } from "leygate-client";

import { Form } from "../forms/Form.js";
import { changeByTyping, rules } from "../state/desk.js";
import { prose } from "./prose.js";

function setRule(changes: Fields): void {
  changeByTyping("house rule", (before) => ({ ...before, houseRules: { ...before.houseRules, ...changes } }));
}

export function HouseRules({ campaign }: { campaign: Campaign }) {
  const fields = fieldsBut(fieldAt(rules.value?.trip, "houseRules"));
  if (!fields.length) return null;
  return (
    <details class="panel" id="house-rules">
      <summary>House rules</summary>
      {fields.map((field) => (
        <div key={field.name} class="house-rule">
          <Form fields={[field]} pointer="/houseRules" value={campaign.houseRules} onChange={setRule} />
          <span class="quiet">{prose(field.description)}</span>
        </div>
      ))}
    </details>
  );
}
