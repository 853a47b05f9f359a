// The log as a Markdown document.
import { count, dateText, duration } from "../phrases.js";
import { differences } from "./corrections.js";
import { isSecret } from "./history.js";
import { beyondSummary, journeyOf } from "./log.js";
import type { Campaign } from "./model.js";
import { type DatedEntry, logOf } from "./state.js";

/** So that a name is never markup, a link or a new paragraph. */
function plain(text: string): string {
  const escaped = text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>#|~&$]/g, "\\$&");
  return escaped.replace(/^(\d*)([-+=.)])/, "$1\\$2");
}

function blocksOf(campaign: Campaign, dated: DatedEntry): string[] {
  const [entry, date] = [dated.entry, dateText(dated.startMinute)];
  if (entry.kind === "correction") {
    const changes = differences(dated).map(({ label, text }) => `- ${plain(`${label}: ${text}`)}`);
    return [`### ${date}: Correction`, plain(entry.note), changes.join("\n")];
  }
  const { pending, summary } = entry.result;
  const { timeline } = beyondSummary(entry.result);
  const steps = timeline.map((step) => `- **${duration(step.startMinute)}** ${plain(step.text)}`);
  const blocks = [`### ${date}: ${plain(entry.title)}`, pending ? "Under way." : plain(summary), steps.join("\n")];
  const journey = journeyOf(campaign, entry);
  if (entry.kind === "voyage" && journey.voyages > 1) {
    const which = journey.finished ? "The whole journey" : "The journey so far";
    blocks.push(`${which}: ${duration(journey.minutes)} in ${count(journey.voyages, "voyage")}.`);
  }
  return blocks;
}

/** It has no seeds. Entries that tell of hidden things are left out, unless `includeHidden` is set. */
export function logAsMarkdown(campaign: Campaign, { includeHidden = false } = {}): string {
  const blocks = [`# ${plain(campaign.map.name ?? "Campaign")}`];
  for (const ship of campaign.ships) {
    blocks.push(`## ${plain(ship.name)}`);
    let lastHeading = "";
    for (const dated of logOf(campaign, ship.id)) {
      const { entry } = dated;
      if (!includeHidden && isSecret(campaign.map, entry)) continue;
      const [heading = "", ...body] = blocksOf(campaign, dated);
      // Corrections in a row share a heading.
      if (heading !== lastHeading || entry.kind !== "correction") blocks.push(heading);
      blocks.push(...body);
      lastHeading = heading;
    }
  }
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
