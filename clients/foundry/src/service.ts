// Reaching the service, and saying how to mend it when that fails.
import {
  CampaignError,
  Leygate,
  readRulesets,
  RefusalError,
  TimeoutError,
  UnexpectedReplyError,
  UnreachableError,
  type Rules,
} from "leygate-client";

import { say } from "./foundry/words.js";
import { Mistake } from "./mistake.js";
import { whySlow, whyUnreachable } from "./network.js";

export function connect(address: string): Leygate {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) throw new Mistake("mend.noAddress");
  return new Leygate(address);
}

/** Empty until the service has answered. */
export let rulesets: Rules[] = [];

export async function learnRulesets(address: string): Promise<void> {
  rulesets = await readRulesets(connect(address), { timeoutMs: 10_000 });
}

export function rulesOf(ruleset: string | undefined): Rules | undefined {
  return rulesets.find(({ name }) => name === ruleset);
}

export async function explain(error: unknown, address: string): Promise<string[]> {
  if (error instanceof Mistake || error instanceof CampaignError) return [error.message];
  if (error instanceof RefusalError) {
    const others = error.errors.filter(({ detail }) => !error.message.includes(detail));
    return [error.message, ...others.map(({ pointer, detail }) => `${pointer}: ${detail}`)];
  }
  if (error instanceof UnexpectedReplyError) return [say("mend.notLeygate", { address, status: String(error.status) })];
  if (error instanceof TimeoutError || error instanceof UnreachableError) {
    const causes = await (error instanceof TimeoutError ? whySlow(address) : whyUnreachable(address));
    return causes.map((cause) => say(cause, { address, origin: location.origin }));
  }
  console.error(error);
  return [String(error)];
}
