// The entry that was just rolled, that waits for a die, or that the GM has opened from the log.
import {
  beyondSummary,
  type Campaign,
  canReroll,
  canStrike,
  isSecret,
  placeIn,
  type RolledEntry,
} from "leygate-client";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { drawing } from "../chart/drawing.js";
import { prose } from "../parts/prose.js";
import { showHidden } from "../state/desk.js";
import { legText } from "../trip/RouteCard.js";
import { Rolls, ThrowForm } from "./Dice.js";
import { RollProblem } from "./Launch.js";
import { Paper } from "./Paper.js";
import { isRolling, openEntryId, revise, strikeOut, summons } from "./rolling.js";
import { tell } from "./telling.js";

interface Props {
  campaign: Campaign;
  entry: RolledEntry;
}

function close(): void {
  openEntryId.value = null;
  document.querySelector<HTMLElement>('[name="/destination/system"]')?.focus({ preventScroll: true });
}

/** Beside a prompt: the leg that the roll is for, and what the last mishap did. */
function SoFar({ entry, rollId }: { entry: RolledEntry; rollId: string }) {
  const { timeline, attempts = 1 } = entry.result;
  const at = Number(/^legs\.(\d+)/.exec(rollId)?.[1] ?? NaN);
  if (Number.isNaN(at)) return null;
  const mishap = timeline.findLast(({ text }) => /mishap|misjump/i.test(text));
  const since = mishap ? timeline.slice(timeline.indexOf(mishap)).filter(({ leg }) => leg === mishap.leg) : [];
  // A later attempt no longer flies the legs that were sent.
  const leg = attempts > 1 ? undefined : entry.request.legs?.[at];
  const from = timeline.at(-1)?.location ?? entry.request.origin;
  return (
    <div class="so-far">
      <p>
        <b>For leg {at + 1}</b>
        {leg ? `: ${prose(legText(leg))}` : from && `, from ${placeIn(entry, from)}`}
      </p>
      {mishap && (
        <p class="notice">
          <b>Last mishap, on leg {mishap.leg + 1}.</b> {since.map(({ text }) => prose(text)).join(" ")}
        </p>
      )}
    </div>
  );
}

function Sheet({ campaign, entry }: Props) {
  const { pending, seed, rolls } = entry.result;
  const rollTheRest = () => revise("roll", entry, { ...entry, request: { ...entry.request, askFor: undefined } });
  const isLatest = canStrike(campaign, entry);
  return (
    <Paper telling={tell(campaign, entry)}>
      {beyondSummary(entry.result).notices.map(({ text }, at) => (
        <p key={at} class="notice">
          {prose(text)}
        </p>
      ))}
      {isSecret(campaign.map, entry) && (
        <p class="notice">
          This tells of something hidden, so the players' screen leaves it out until you reveal that.
        </p>
      )}
      {pending && <SoFar entry={entry} rollId={pending.id} />}
      {pending && <ThrowForm key={pending.id} entry={entry} pending={pending} />}
      <RollProblem of="dice" />
      <div class="row">
        {pending ? (
          <button disabled={isRolling.value} onClick={() => void rollTheRest()}>
            Let Leygate roll the rest
          </button>
        ) : (
          <button class="primary" onClick={close}>
            {isLatest ? "Go on from here" : "Close"}
          </button>
        )}
        {isLatest && <button onClick={() => strikeOut(entry)}>Strike from the log</button>}
      </div>
      {rolls.length > 0 && <Rolls entry={entry} canChange={canReroll(campaign, entry)} />}
      {/* The seed would give away the dice to come. */}
      {!pending && rolls.length > 0 && <p class="quiet">Seed {seed}</p>}
    </Paper>
  );
}

export function OpenEntry({ campaign, entry }: Props) {
  const section = useRef<HTMLElement>(null);
  const [summoned, awaited] = [summons.value, entry.result.pending?.id];
  // On a phone the chart stands above, and pushes the entry down when it is drawn.
  const chartHeight = drawing.value.result?.box.height;
  useLayoutEffect(() => {
    if (!summoned && !awaited) return;
    section.current?.querySelector<HTMLElement>(awaited ? "input" : "h2")?.focus({ preventScroll: true });
  }, [summoned, awaited]);
  useEffect(() => {
    if (summoned || awaited) section.current?.querySelector(".outcome")?.scrollIntoView({ block: "center" });
  }, [summoned, awaited, chartHeight]);
  const isVeiled = !showHidden.value && isSecret(campaign.map, entry);
  return (
    <section id="voyage" ref={section} aria-label="Open entry" aria-busy={isRolling.value}>
      {isVeiled ? (
        <p class="notice">
          {awaited ? "A roll is awaited that tells" : "This entry tells"} of something hidden.
          <button onClick={() => (showHidden.value = true)}>Show hidden</button>
          {!awaited && <button onClick={close}>Close</button>}
        </p>
      ) : (
        <Sheet campaign={campaign} entry={entry} />
      )}
    </section>
  );
}
