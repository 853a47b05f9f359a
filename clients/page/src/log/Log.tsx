// The chosen ship's log, the latest entry first.
import {
  type Campaign,
  canStrike,
  count,
  type DatedEntry,
  dateText,
  differences,
  duration,
  fieldAt,
  figure,
  isSecret,
  journeyOf,
  logAsMarkdown,
  logOf,
} from "leygate-client";
import { useState } from "preact/hooks";

import { download } from "../parts/download.js";
import { prose } from "../parts/prose.js";
import { rules, showHidden } from "../state/desk.js";
import { showEntry, strikeOut } from "./rolling.js";

const FIRST_ROWS = 8;

/** What a rolled entry left in the purse and the tank, where it changed them. */
function balances({ before: { ship: before }, after: { ship: after } }: DatedEntry): string {
  const parts: string[] = [];
  const [credits, fuel] = [before.credits, before.fuel ?? after.fuelCapacity];
  if (typeof credits === "number" && credits !== after.credits) {
    parts.push(`Credits: ${figure(credits)} → ${figure(after.credits ?? 0)}`);
  }
  if (typeof after.fuel === "number" && fuel !== after.fuel) parts.push(`Fuel: ${fuel ?? "full"} → ${after.fuel}`);
  return parts.join("; ");
}

function Row({ campaign, line }: { campaign: Campaign; line: DatedEntry }) {
  const { entry, startMinute } = line;
  const date = <span class="quiet">{dateText(startMinute)}</span>;
  if (!showHidden.value && isSecret(campaign.map, entry)) {
    return (
      <li>
        <span>
          {date} <i>Shown only with Show hidden</i>
        </span>
      </li>
    );
  }
  if (entry.kind === "correction") {
    const changes = differences(line, (part, key) => fieldAt(rules.value?.trip, part, key)?.label);
    const text = changes.map((each) => `${each.label}: ${prose(each.text)}`).join("; ");
    return (
      <li>
        <span>
          {date} <b>{entry.note}</b> {text}
        </span>
        {canStrike(campaign, entry) && (
          <button aria-label={`Strike out: ${text || entry.note}`} onClick={() => strikeOut(entry)}>
            ×
          </button>
        )}
      </li>
    );
  }
  const journey = journeyOf(campaign, entry);
  return (
    <li>
      <span>
        {date} <b>{entry.title}.</b> {entry.result.pending ? "Waits for a roll." : prose(entry.result.summary)}
        {entry.kind === "voyage" && journey.finished && journey.voyages > 1 && (
          <i> The whole journey took {duration(journey.minutes)}.</i>
        )}{" "}
        <span class="quiet">{balances(line)}</span>
      </span>
      <button aria-label={`Read: ${entry.title}`} onClick={() => showEntry(entry.id)}>
        Read
      </button>
    </li>
  );
}

export function Log({ campaign, shipId }: { campaign: Campaign; shipId: string }) {
  const [showsAll, setShowsAll] = useState(false);
  const log = logOf(campaign, shipId).reverse();
  const exportLog = () => {
    download(campaign.map.name ?? "", "-log.md", logAsMarkdown(campaign, { includeHidden: showHidden.value }));
  };
  return (
    <details class="panel" id="log" open>
      <summary>
        Ship's log <span class="quiet">{count(log.length, "entry", "entries")}</span>
      </summary>
      <ul class="things">
        {log.slice(0, showsAll ? undefined : FIRST_ROWS).map((dated) => (
          <Row key={dated.entry.id} campaign={campaign} line={dated} />
        ))}
      </ul>
      <div class="row">
        {!showsAll && log.length > FIRST_ROWS && (
          <button onClick={() => setShowsAll(true)}>Show earlier entries</button>
        )}
        <button disabled={!campaign.log.length} onClick={exportLog}>
          Export as Markdown
        </button>
      </div>
    </details>
  );
}
