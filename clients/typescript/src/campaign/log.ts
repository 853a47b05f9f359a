// Writing rolled entries into the log, and taking entries out.
import { repairsDue } from "./books.js";
import { withMemory } from "./history.js";
import { type AnyShip, type Campaign, CampaignError, Doubt, type Entry, type Order } from "./model.js";
import type { RolledEntry, RolledResult } from "./model.js";
import { identityOf } from "./patches.js";
import { endsJourney, planAfter, replanned } from "./plans.js";
import { changeShip } from "./ships.js";
import { type DatedEntry, entriesOf, logOf, minutesOf, shipOf, shipsOf, stateOf, tankFault } from "./state.js";
import { withSidesNamed } from "./sides.js";

/** Whether no rolled entry of these ships comes after this one. Null stands for the start of the log. */
function nothingRolledSince(campaign: Campaign, shipIds: string[], entryId: string | null): boolean {
  const entries = entriesOf(campaign, ...shipIds);
  const at = entries.findIndex(({ id }) => id === entryId);
  if (entryId !== null && at < 0) return false;
  return entries.slice(at + 1).every(({ kind }) => kind === "correction");
}

/** An entry can be struck out until a rolled one has built on it. */
export function canStrike(campaign: Campaign, entry: Entry): boolean {
  return nothingRolledSince(campaign, shipsOf(entry), entry.id);
}

export function canReroll(campaign: Campaign, entry: RolledEntry): boolean {
  return canStrike(campaign, entry) && Boolean(entry.request.map);
}

function withoutMap(entry: Entry): Entry {
  if (entry.kind === "correction" || !entry.request.map) return entry;
  return { ...entry, request: { ...entry.request, map: undefined } };
}

function replacing(campaign: Campaign, entry: Entry): Campaign {
  return { ...campaign, log: campaign.log.map((other) => (other.id === entry.id ? entry : other)) };
}

/** Whether it is the purchase of a rutter, which the entry before it has come to buy too. */
function buysAgain({ entry, before }: DatedEntry): boolean {
  if (entry.kind !== "correction" || (entry.credits ?? 0) >= 0) return false;
  const keysOfRutters = (ship?: AnyShip) => (ship?.rutters ?? []).map(identityOf);
  const bought = keysOfRutters(entry.to.ship).filter((key) => !keysOfRutters(entry.from.ship).includes(key));
  return bought.length > 0 && bought.every((key) => keysOfRutters(before.ship).includes(key));
}

/** Throws a `Doubt` if there is one, or if the corrections that follow a changed entry no longer fit. */
function unlessInDoubt(changed: Campaign, entry: Entry, doubts: string[] = []): Campaign {
  let campaign = changed;
  for (const shipId of shipsOf(entry)) {
    const log = logOf(campaign, shipId);
    const corrections = log.slice(log.findLastIndex((line) => line.entry.kind !== "correction") + 1);
    for (const line of corrections.filter(buysAgain)) {
      doubts.push("The voyage would buy a rutter that was bought by hand since. That purchase would be struck out.");
      campaign = { ...campaign, log: campaign.log.filter((other) => other !== line.entry) };
    }
    const entries = entriesOf(campaign, shipId);
    for (let at = entries.findLastIndex(({ kind }) => kind !== "correction") + 1; at < entries.length; at++) {
      const line = logOf(campaign, shipId)[at];
      const fault = line && tankFault(line);
      if (!fault || line.entry.kind !== "correction") continue;
      doubts.push(`${fault.text} The later correction would be changed to leave ${fault.fitting}.`);
      campaign = replacing(campaign, { ...line.entry, fuel: (line.entry.fuel ?? 0) + fault.fitting - fault.fuel });
    }
  }
  if (doubts.length) throw new Doubt(doubts.join(" "), campaign);
  return campaign;
}

/** Such as buying fuel for a full tank. In the log it would only lock the entry before it. */
function doesNothing({ kind, request, result }: RolledEntry): boolean {
  if (kind === "voyage" || kind === "encounter" || result.pending || result.minutes || result.costCredits) return false;
  const tank = result.ship?.fuelCapacity;
  const hasSameFuel = (request.ship?.fuel ?? tank) === (result.ship?.fuel ?? tank);
  return hasSameFuel && repairsDue(request.ship) === repairsDue(result.ship);
}

function stale(): CampaignError {
  return new CampaignError("The ship's log has changed since this was rolled, so it was not entered.");
}

function rolledAgain(campaign: Campaign, old: RolledEntry, entry: RolledEntry): Campaign {
  if (!canStrike(campaign, old)) throw stale();
  const [before, now] = [old.result.rulesVersion, entry.result.rulesVersion];
  const doubts: string[] = [];
  if (before !== undefined && before !== now) {
    doubts.push(`This was rolled under version ${before} of the rules. All of it would be settled again under ${now}.`);
  }
  const plan = replanned(shipOf(campaign, old.shipId).plan, old, planAfter(entry));
  return unlessInDoubt(changeShip(replacing(campaign, entry), old.shipId, { plan }), entry, doubts);
}

/** It goes where the order was given, so a correction made while the service worked is not overwritten. */
function entered(campaign: Campaign, entry: RolledEntry, follows: string | null): Campaign {
  const shipIds = shipsOf(entry);
  if (shipIds.some((id) => stateOf(campaign, id).pending)) {
    throw new CampaignError("The ship is still waiting for a roll.");
  }
  if (!nothingRolledSince(campaign, shipIds, follows)) throw stale();
  if (doesNothing(entry)) {
    const why = entry.result.notices.map(({ text }) => text).join(" ") || entry.result.summary;
    throw new CampaignError(`That changes nothing, so it is not in the log. ${why}`);
  }
  const earlier = new Set(entriesOf(campaign, ...shipIds));
  const start = campaign.log.findIndex((other) => other.id === follows);
  const overtaking = campaign.log.findIndex((other, at) => at > start && earlier.has(other));
  const log = campaign.log.map((other) => (earlier.has(other) ? withoutMap(other) : other));
  log.splice(overtaking < 0 ? log.length : overtaking, 0, entry);
  const plan = entry.plan ? planAfter(entry) : shipOf(campaign, entry.shipId).plan;
  return unlessInDoubt(changeShip({ ...campaign, log }, entry.shipId, { plan }), entry);
}

/** Enters an order's result. Given an entry that is in the log, such as one with a further die, it replaces that. */
export function record(campaign: Campaign, order: Order | RolledEntry, answer: RolledResult): Campaign {
  const { id, shipId, kind, title, operation, request, destination, sides } = order;
  const result = sides ? withSidesNamed(answer, sides) : answer;
  const old = campaign.log.find((other) => other.id === id);
  if (old && old.kind !== "correction") {
    return rolledAgain(campaign, old, withMemory({ ...old, request, result }, campaign.map));
  }
  if (!("follows" in order)) throw stale();
  const plan = kind === "voyage" ? shipOf(campaign, shipId).plan : undefined;
  const entry = { id, shipId, kind, title, operation, request, destination, sides, plan, result };
  return entered(campaign, withMemory({ ...entry, names: {}, secrets: [] }, campaign.map), order.follows);
}

/** Takes an entry out of the log. The corrections after it stay, and a voyage gives back the plan that it used up. */
export function strike(campaign: Campaign, entryId: string): Campaign {
  const entry = campaign.log.find(({ id }) => id === entryId);
  if (!entry) return campaign;
  if (!canStrike(campaign, entry)) throw new CampaignError("Later entries build on this one. Take them back first.");
  let struck = { ...campaign, log: campaign.log.filter((other) => other !== entry) };
  if (entry.kind === "voyage") {
    const plan = replanned(shipOf(campaign, entry.shipId).plan, entry, entry.plan ?? {});
    struck = changeShip(struck, entry.shipId, { plan });
  }
  return unlessInDoubt(struck, entry);
}

export interface JourneySoFar {
  /** Each new attempt of a voyage that carried on counts as one. */
  voyages: number;
  /** With the repairs and waits between the voyages. */
  minutes: number;
  costCredits: number;
  finished: boolean;
}

/** The totals, up to this voyage, of the voyages in a row that were bound for its star. */
export function journeyOf(campaign: Campaign, voyage: RolledEntry): JourneySoFar {
  const entries = entriesOf(campaign, voyage.shipId);
  const last = entries.findIndex(({ id }) => id === voyage.id);
  const isBound = Boolean(voyage.destination ?? voyage.plan?.calls?.length);
  let first = last;
  for (let at = last - 1; at >= 0 && isBound; at--) {
    const entry = entries[at];
    if (entry?.kind !== "voyage") continue;
    if (endsJourney(entry) || entry.destination?.system !== voyage.destination?.system) break;
    first = at;
  }
  const journey = { voyages: 0, minutes: 0, costCredits: 0, finished: endsJourney(voyage) };
  for (const entry of entries.slice(first, last + 1)) {
    journey.minutes += minutesOf(entry);
    if (entry.kind === "voyage") journey.voyages += entry.result.attempts ?? 1;
    if (entry.kind !== "correction") journey.costCredits += entry.result.costCredits ?? 0;
  }
  return journey;
}

/** A result's notices and timeline, with each notice said once. The summary may have said it already. */
export function beyondSummary({
  summary,
  notices,
  timeline,
}: RolledResult): Pick<RolledResult, "notices" | "timeline"> {
  const isNotice = (text: string) => notices.some((notice) => notice.text === text);
  const steps = timeline.filter(({ text, minutes }) => minutes > 0 || !isNotice(text) || !summary.includes(text));
  const said = [summary, ...steps.map(({ text }) => text)].join(" ");
  return { timeline: steps, notices: notices.filter(({ text }) => !said.includes(text)) };
}
