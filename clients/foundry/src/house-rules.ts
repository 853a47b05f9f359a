// The campaign's house rules, as the service's catalogue lists them.
import { withoutNulls, words, type Fields, type HouseRule } from "leygate-client";

import { selecting, type Control } from "./form.js";
import { changeCampaign } from "./foundry/storage.js";

export const HOUSE_RULE = "rule-";

export function houseRuleControls(rules: HouseRule[], chosen: Fields): Control[] {
  return rules.map((rule) => {
    const given = (chosen[rule.name] ?? rule.default) as HouseRule["default"];
    const value = given === false ? "" : String(given ?? "");
    const offered = rule.options?.map((option) => ({ value: option, label: words(option) }));
    const hint = rule.description.replaceAll("`", "");
    return {
      name: HOUSE_RULE + rule.name,
      label: words(rule.name),
      kind: kindOf(rule),
      value,
      options: selecting(offered, value),
      hint,
    };
  });
}

/** The default is not stored, so that it follows the service. */
export function setHouseRule(rule: HouseRule, text: string): void {
  let value: unknown = text || null;
  if (kindOf(rule) === "flag") value = Boolean(text);
  if (kindOf(rule) === "number" && text) value = Number(text);
  if (value === rule.default) value = null;
  changeCampaign((campaign) => ({
    ...campaign,
    houseRules: withoutNulls({ ...campaign.houseRules, [rule.name]: value }),
  }));
}

function kindOf(rule: HouseRule): Control["kind"] {
  if (rule.options) return "choice";
  if (typeof rule.default === "boolean") return "flag";
  return typeof rule.default === "string" ? "text" : "number";
}
