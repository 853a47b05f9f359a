// What the page knows of each installed ruleset. All of it comes from the service.
import { computed } from "@preact/signals";
import { OUTFITS, readRulesets, type Rules } from "leygate-client";

import { answerTo, client, watched } from "./service.js";

const answer = answerTo(
  () => "once",
  async () => {
    const builtIn = Object.keys(OUTFITS);
    const place = ({ name }: Rules) => (builtIn.includes(name) ? builtIn.indexOf(name) : builtIn.length);
    return (await watched(readRulesets(client))).toSorted((a, b) => place(a) - place(b));
  },
);

/** Empty until the service has answered. */
export const rulesets = computed(() => answer.value.result ?? []);
