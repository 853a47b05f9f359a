// Which ruleset some files are for.
import { isFields, type MapFileInput, type Rules } from "leygate-client";

import { rules } from "../state/desk.js";
import { rulesets } from "../state/rulesets.js";
import { parseJson } from "../state/storage.js";

/** Any ruleset reads these, but one game made them. Each is known by something that only its files have. */
const KINDS = [
  { ruleset: "spikeDrill", kind: "a Stars Without Number sector", mark: /"parentEntity"|^.{0,40}Entity Type/ },
  { ruleset: "jumpSpace", kind: "a Traveller sector", mark: /\b[A-EX][0-9A-Z]{6}-[0-9A-Z]\b|"starport"\s*:/ },
];

/** A map with ley-lines or gates has an `owner`. Other files at most suggest a ruleset. */
export function rulesetFor(files: MapFileInput[]): { owner?: Rules; suggested?: Rules; kind?: string } {
  const texts = files.filter(({ encoding }) => encoding !== "base64").map(({ text }) => text);
  const documents = texts.map(parseJson).filter(isFields);
  const owner = [rules.value, ...rulesets.value].find((each) => {
    return documents.some((document) => document[each?.connections?.name ?? ""]);
  });
  if (owner) return { owner };
  const { ruleset, kind } = KINDS.find(({ mark }) => texts.some((text) => mark.test(text))) ?? {};
  return { suggested: rulesets.value.find(({ name }) => name === ruleset), kind };
}
