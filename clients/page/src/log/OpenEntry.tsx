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
import { Notices } from "../parts/Notices.js";
import { prose } from "../parts/prose.js";
import { showHidden } from "../state/desk.js";
import { flownOrder } from "../trip/cards.js";
import { legText } from "../trip/legs.js";
import { type Revise, Rolls, RollTheRest, ThrowForm } from "./Dice.js";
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

/** One check may cover several legs, so a mishap may fall on a later leg than the one that it was rolled on. */
function LastMishap({ entry }: { entry: RolledEntry }) {
  const { timeline } = entry.result;
  const at = timeline.findLastIndex(({ text }) => /mishap roll|misjump/i.test(text));
  const [mishap, ...later] = timeline.slice(at);
  if (at < 0 || !mishap) return null;
  const nextAttempt = later.findIndex(({ rule }) => rule === "journey");
  const attempt = nextAttempt < 0 ? later : later.slice(0, nextAttempt);
  const told = [mishap, ...attempt.filter(({ rule }) => rule === mishap.rule)];
  const end = nextAttempt < 0 ? undefined : (attempt.at(-1) ?? mishap);
  const texts = told.map(({ text }) => prose(text));
  if (end?.location && !told.includes(end)) texts.push(`The ship came out at ${placeIn(entry, end.location)}.`);
  const leg = end?.leg ?? (told.length > 1 ? told.at(-1)?.leg : undefined);
  return (
    <p class="notice">
      <b>Last mishap{leg !== undefined && `, on leg ${leg + 1}`}.</b> {texts.join(" ")}
    </p>
  );
}

/** Beside a prompt: the leg that the roll is for, the run's calls, and what the last mishap did. */
function SoFar({ entry, rollId }: { entry: RolledEntry; rollId: string }) {
  const { timeline, attempts = 1 } = entry.result;
  const at = Number(/^legs\.(\d+)/.exec(rollId)?.[1] ?? NaN);
  if (Number.isNaN(at)) return null;
  const calls = flownOrder.value.flatMap((index) => entry.request.calls?.[index] ?? []);
  // A later attempt no longer flies the legs that were sent.
  const leg = attempts > 1 ? undefined : entry.request.legs?.[at];
  const from = timeline.at(-1)?.location ?? entry.request.origin;
  return (
    <div class="so-far">
      <p>
        <b>For leg {at + 1}</b>
        {leg ? `: ${prose(legText(leg))}` : from && `, from ${placeIn(entry, from)}`}
      </p>
      {calls.length > 0 && (
        <p>Calls: {calls.map(({ place }, number) => `${number + 1}. ${placeIn(entry, place)}`).join(" · ")}</p>
      )}
      <LastMishap entry={entry} />
    </div>
  );
}

function Sheet({ campaign, entry }: Props) {
  const { pending } = entry.result;
  const again: Revise = (label, revised) => revise(label, entry, revised);
  const isLatest = canStrike(campaign, entry);
  const working = <Rolls entry={entry} revise={again} canChange={canReroll(campaign, entry)} />;
  return (
    <Paper telling={tell(campaign, entry)} working={working}>
      <Notices notices={beyondSummary(entry.result).notices} />
      {isSecret(campaign.map, entry) && (
        <p class="notice">
          This tells of something hidden, so the players' screen leaves it out until you reveal that.
        </p>
      )}
      {pending && <SoFar entry={entry} rollId={pending.id} />}
      {pending && <ThrowForm key={pending.id} entry={entry} revise={again} pending={pending} />}
      <RollProblem of="dice" />
      <div class="row">
        {pending ? (
          <RollTheRest entry={entry} revise={again} />
        ) : (
          <button class="primary" onClick={close}>
            {isLatest ? "Go on from here" : "Close"}
          </button>
        )}
        {isLatest && <button onClick={() => strikeOut(entry)}>Strike from the log</button>}
      </div>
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
