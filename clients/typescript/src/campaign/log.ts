// Writing rolled entries into the log, and taking entries out.
import { type Campaign, CampaignError, type Entry, type Order, type RolledEntry, type RolledResult } from "./model.js";
import { secretsOf, toldBy } from "./secrets.js";
import { changeShip } from "./ships.js";
import { entriesOf, minutesOf, reachedDestination, shipOf, stateOf } from "./state.js";
import { same } from "./values.js";

/** Whether no rolled entry of the ship comes after this one. Null stands for the start of its log. */
function nothingRolledSince(campaign: Campaign, shipId: string, entryId: string | null): boolean {
  const entries = entriesOf(campaign, shipId);
  const at = entries.findIndex(({ id }) => id === entryId);
  if (entryId !== null && at < 0) return false;
  return entries.slice(at + 1).every(({ kind }) => kind === "correction");
}

/** An entry can be struck out until a rolled one has built on it. */
export function canStrike(campaign: Campaign, entry: Entry): boolean {
  return nothingRolledSince(campaign, entry.shipId, entry.id);
}

export function canReroll(campaign: Campaign, entry: RolledEntry): boolean {
  return canStrike(campaign, entry) && Boolean(entry.request.map);
}

function withoutMap(entry: Entry): Entry {
  if (entry.kind === "correction" || !entry.request.map) return entry;
  return { ...entry, request: { ...entry.request, map: undefined } };
}

/**
 * Enters an order's result. Given an entry that is in the log, such as one with a further die, it replaces that.
 * A new entry goes where the order was given, so a correction made while the service worked is not overwritten.
 */
export function record(campaign: Campaign, order: Order | RolledEntry, result: RolledResult): Campaign {
  const { id, shipId, kind, title, operation, request, destination } = order;
  const entry: RolledEntry = { id, shipId, kind, title, operation, request, destination, result, secrets: [] };
  if (request.includeHidden) entry.secrets = secretsOf(campaign.map).foundIn(toldBy(entry));
  const stale = new CampaignError("The ship's log has changed since this was rolled, so it was not entered.");

  if (campaign.log.some((other) => other.id === id)) {
    if (!canStrike(campaign, entry)) throw stale;
    return { ...campaign, log: campaign.log.map((other) => (other.id === id ? entry : other)) };
  }
  if (stateOf(campaign, shipId).pending) throw new CampaignError("The ship is still waiting for a roll.");
  if (!("follows" in order) || !nothingRolledSince(campaign, shipId, order.follows)) throw stale;

  const log = campaign.log.map((other) => (other.shipId === shipId ? withoutMap(other) : other));
  const start = log.findIndex((other) => other.id === order.follows);
  const overtaking = log.findIndex((other, at) => at > start && other.shipId === shipId);
  log.splice(overtaking < 0 ? log.length : overtaking, 0, entry);
  return { ...campaign, log };
}

/** Takes an entry out of the log. The corrections after it stay. */
export function strike(campaign: Campaign, entryId: string): Campaign {
  const entry = campaign.log.find(({ id }) => id === entryId);
  if (!entry) return campaign;
  if (!canStrike(campaign, entry)) throw new CampaignError("Later entries build on this one. Take them back first.");
  const struck = { ...campaign, log: campaign.log.filter((other) => other !== entry) };
  if (shipOf(campaign, entry.shipId).planFollows !== entryId) return struck;
  const entries = entriesOf(campaign, entry.shipId);
  return changeShip(struck, entry.shipId, { planFollows: entries[entries.indexOf(entry) - 1]?.id ?? null });
}

export interface JourneySoFar {
  /** Each new attempt of a voyage that carried on counts as one. */
  voyages: number;
  /** With the repairs and waits between the voyages. */
  minutes: number;
  costCredits: number;
  finished: boolean;
}

/** The totals, up to this voyage, of the voyages in a row that were bound for its destination. */
export function journeyOf(campaign: Campaign, voyage: RolledEntry): JourneySoFar {
  const entries = entriesOf(campaign, voyage.shipId);
  const last = entries.findIndex(({ id }) => id === voyage.id);
  let first = last;
  for (let at = last - 1; at >= 0 && voyage.destination; at--) {
    const entry = entries[at];
    if (entry?.kind !== "voyage") continue;
    if (reachedDestination(entry) || !same(entry.destination, voyage.destination)) break;
    first = at;
  }
  const journey = { voyages: 0, minutes: 0, costCredits: 0, finished: reachedDestination(voyage) };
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
