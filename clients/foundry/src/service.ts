// Reaching the engine or the service, and saying how to mend it when that fails.
import {
  CampaignError,
  Engine,
  EngineError,
  Leygate,
  LeygateError,
  readRulesets,
  RefusalError,
  TimeoutError,
  UnexpectedReplyError,
  UnreachableError,
  type Rules,
} from "leygate-client";

import { moduleFlags } from "./foundry/storage.js";
import { say } from "./foundry/words.js";
import { Mistake } from "./mistake.js";
import { whySlow, whyUnreachable } from "./network.js";

let engine: Engine | undefined;

/** A module from a file host has an engine, which answers while there is no address. Only a GM's browser loads it. */
export function connect(address: string): Leygate {
  const folder = moduleFlags().engine;
  if (!address && folder && game.user.isGM) {
    engine ??= new Engine(new URL(folder, import.meta.url), showLoading);
    return new Leygate(engine);
  }
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) throw new Mistake("mend.noAddress");
  return new Leygate(address);
}

function showLoading(isLoading: boolean): void {
  if (isLoading) ui.notifications.info(say("setup.loading"));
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
  if (error instanceof Mistake || error instanceof CampaignError || error instanceof EngineError)
    return [error.message];
  if (error instanceof RefusalError) {
    const others = error.errors.filter(({ detail }) => !error.message.includes(detail));
    return [error.message, ...others.map(({ pointer, detail }) => `${pointer}: ${detail}`)];
  }
  if (error instanceof LeygateError && !address) return [say("mend.noEngine")];
  if (error instanceof UnexpectedReplyError) return [say("mend.notLeygate", { address, status: String(error.status) })];
  if (error instanceof TimeoutError || error instanceof UnreachableError) {
    const causes = await (error instanceof TimeoutError ? whySlow(address) : whyUnreachable(address));
    return causes.map((cause) => say(cause, { address, origin: location.origin }));
  }
  console.error(error);
  return [String(error)];
}
