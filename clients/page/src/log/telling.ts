// An entry as text to read aloud. It has no dice and no seed, so the players' screen shows it too.
import {
  beyondSummary,
  type Campaign,
  count,
  dateText,
  duration,
  journeyOf,
  logOf,
  placeIn,
  type RolledEntry,
} from "leygate-client";

import { prose } from "../parts/prose.js";

export interface Telling {
  status: string;
  /** Its date and title. */
  caption: string;
  heading: string;
  outcome: string;
  /** Empty unless the journey took several voyages. */
  journey: string;
  /** Of a trading run, those that were made. */
  calls: string[];
  steps: { clock: string; text: string }[];
}

const HEADINGS: Record<string, string | undefined> = {
  displaced: "Off course",
  halted: "Halted",
  awaitingRoll: "Your roll",
};

function journeyText(campaign: Campaign, entry: RolledEntry): string {
  const { voyages, finished, minutes, costCredits } = journeyOf(campaign, entry);
  if (entry.kind !== "voyage" || voyages < 2 || entry.result.pending) return "";
  const cost = costCredits ? `, for ${count(costCredits, "credit")}` : "";
  return `${finished ? "The whole journey" : "The journey so far"}: ${duration(minutes)} in ${count(voyages, "voyage")}${cost}.`;
}

export function tell(campaign: Campaign, entry: RolledEntry): Telling {
  const { status, pending, summary } = entry.result;
  const start = logOf(campaign, entry.shipId).find((dated) => dated.entry.id === entry.id)?.startMinute ?? 0;
  const moments: { minute: number; text: string }[] = [];
  for (const { startMinute, text, passes = [] } of beyondSummary(entry.result).timeline) {
    moments.push({ minute: startMinute, text: prose(text) });
    for (const { system, minute } of passes) moments.push({ minute, text: `Passes ${placeIn(entry, { system })}.` });
  }
  const steps = moments.map(({ minute, text }, at) => {
    return { clock: minute === moments[at - 1]?.minute ? "" : dateText(start + minute), text };
  });
  const calls = entry.result.calls?.map(({ index, minute, deadlineMet }) => {
    const verdict = deadlineMet === null ? "" : deadlineMet ? ", in time" : ", late";
    return `${placeIn(entry, entry.request.calls?.[index]?.place)}: ${dateText(start + minute)}${verdict}`;
  });
  const hasArrived = entry.kind === "voyage" && status === "arrived" && !entry.result.location?.between;
  return {
    status,
    caption: `${dateText(start)} · ${entry.title}`,
    heading: HEADINGS[status] ?? (hasArrived ? "Arrived" : "Done"),
    outcome: prose(pending?.text ?? summary),
    journey: journeyText(campaign, entry),
    calls: calls ?? [],
    steps,
  };
}
