// Legs written by hand: a daring leg with a check of its own, an early exit, or anything that no plan would choose.
import { computed } from "@preact/signals";
import {
  type AnyLeg,
  crewRequest,
  fieldAt,
  inWords,
  legsOrder,
  logOf,
  placeName,
  type PortOfCall,
  same,
  tidy,
  voyageOrder,
  withoutNulls,
} from "leygate-client";

import { NumberBox } from "../forms/controls.js";
import { blankOf, Form } from "../forms/Form.js";
import { DiceChoice, RollButton, RollProblem } from "../log/Launch.js";
import { give } from "../log/rolling.js";
import { Problem } from "../parts/Problem.js";
import { campaign, isVeiled, rules, scene, setting, ship, showHidden, shownMap, veiled } from "../state/desk.js";
import { answerTo } from "../state/service.js";
import { PlacePicker } from "./PlacePicker.js";
import { canRush, includeHidden, shownPlan } from "./plan.js";
import { legText } from "./legs.js";
import { RouteFigures } from "./RouteCard.js";
import { isAtLeisure, planRoutes } from "./cards.js";

interface Written {
  legs: AnyLeg[];
  /** They are void once the ship has flown again, and come back if that is undone. */
  afterVoyage: string | null;
  isSecret: boolean;
}

const written = setting<Record<string, Written | null>>("legs", {});
const legField = computed(() => fieldAt(rules.value?.trip, "legs"));

const lastVoyage = computed(() => {
  const log = campaign.value && ship.value ? logOf(campaign.value, ship.value.id) : [];
  return log.findLast(({ entry }) => entry.kind === "voyage")?.entry.id ?? null;
});

export const ownLegs = computed(() => {
  const own = written.value[ship.value?.id ?? ""];
  const isNowHidden = own?.legs.some((leg) => isVeiled(leg.destination) || veiled.value.areIn([leg.line, leg.toward]));
  const isOutOfSight = (own?.isSecret && !showHidden.value) || isNowHidden;
  return own?.afterVoyage === lastVoyage.value && !isOutOfSight ? own.legs : null;
});

export function setOwnLegs(legs: AnyLeg[] | null): void {
  const own = legs && {
    legs: tidy(legs, legField.value),
    afterVoyage: lastVoyage.value,
    isSecret: Boolean(includeHidden.value),
  };
  written.value = { ...written.value, [ship.value?.id ?? ""]: own };
}

/** Each leg starts where the one before it ends. Of a run's calls only those go along that these legs make. */
const chained = computed(() => {
  const { origin, calls: planned } = shownPlan.value;
  const calls: PortOfCall[] = [];
  const legs = ownLegs.value?.map((leg, at) => {
    const call = typeof leg.call === "number" ? planned?.[leg.call] : undefined;
    if (call) calls.push(call);
    return { ...leg, origin: at ? undefined : origin, call: call && calls.length - 1 };
  });
  return withoutNulls({ legs: legs ?? [], calls: calls.length ? calls : undefined });
});

export const ownRoute = answerTo(
  () => {
    if (!campaign.value || !ship.value || !isAtLeisure.value || !chained.value.legs.length) return null;
    const { deadlineMinutes } = shownPlan.value;
    return crewRequest(campaign.value, ship.value.id, {
      ...chained.value,
      deadlineMinutes,
      includeHidden: includeHidden.value,
    });
  },
  async (request, signal) => (await planRoutes(request, signal))[0],
  scene,
);

/** A leg with another line or another end drops what the map knew of the old one. */
function repointed(leg: AnyLeg, changes: Partial<AnyLeg>): AnyLeg {
  const outdated: string[] = [];
  if ("line" in changes) outdated.push("hexes", "toward", "rank", "rutter");
  if ("destination" in changes)
    outdated.push("hexes", "parsecs", "toward", "call", ...(leg.line ? [] : ["rutter", "uncharted"]));
  const needs = rules.value?.legs.find(({ kind }) => kind === leg.kind)?.needs ?? [];
  const dropped = outdated
    .filter((name) => !needs.includes(name))
    .map((name): [string, undefined] => [name, undefined]);
  return { ...leg, ...Object.fromEntries(dropped), ...changes };
}

function LegForm({ legs, leg, at }: { legs: AnyLeg[]; leg: AnyLeg; at: number }) {
  const kind = rules.value?.legs.find((each) => each.kind === leg.kind);
  const canLeave = Boolean(leg.line) && fieldAt(legField.value, "toward") !== undefined;
  const leavesEarly = canLeave && !leg.destination;
  const names = [...(kind?.needs ?? []), ...(kind?.allows ?? [])].filter((name) => {
    // The map supplies these.
    if (leg.line && ["rank", "hexes"].includes(name)) return false;
    if (name === "rushed") return at > 0 || canRush.value || leg.rushed;
    return name !== "toward" || leavesEarly;
  });
  const set = (changes: Partial<AnyLeg>) => setOwnLegs(legs.with(at, repointed(leg, changes)));
  // What follows an early exit would start from the wrong place.
  const leaveEarly = () => {
    setOwnLegs([...legs.slice(0, at), { ...leg, destination: undefined, toward: leg.destination?.system, hexes: 1 }]);
  };
  const risks = ["trim", "rushed", "avoidDropZones", "rollSeparately"].filter((name) => leg[name]);
  return (
    <li>
      <details open={legs.length === 1}>
        <summary>
          {legText(leg)}{" "}
          <span class="quiet">
            {risks.map((name) => fieldAt(legField.value, name)?.label.toLowerCase()).join(" · ")}
          </span>
        </summary>
        <PlacePicker
          label="Ends at"
          empty={leavesEarly ? "Between the stars" : "Where the rules say"}
          pointer={`/legs/${at}/destination`}
          place={leg.destination}
          onChange={(destination) => set({ destination })}
        />
        {leavesEarly && (
          <div class="fields">
            <NumberBox
              label="Leave after (hexes)"
              name={`/legs/${at}/hexes`}
              required
              min={1}
              value={leg.hexes as number | undefined}
              onChange={(hexes) => set({ hexes })}
            />
          </div>
        )}
        <Form
          fields={legField.value?.fields.filter(({ name }) => names.includes(name)) ?? []}
          pointer={`/legs/${at}`}
          value={leg}
          onChange={set}
        />
        <div class="row">
          {canLeave && !leavesEarly && <button onClick={leaveEarly}>Leave the line early</button>}
          <button disabled={at === 0} onClick={() => setOwnLegs(legs.toSpliced(at, 1).toSpliced(at - 1, 0, leg))}>
            Move up
          </button>
          <button onClick={() => setOwnLegs(legs.toSpliced(at, 1))}>Remove this leg</button>
        </div>
      </details>
    </li>
  );
}

function blankLeg(kind: string): AnyLeg {
  const needs = rules.value?.legs.find((each) => each.kind === kind)?.needs ?? [];
  const fields = legField.value?.fields.filter(({ name }) => needs.includes(name)) ?? [];
  return { ...blankOf(fields.map((field) => ({ ...field, isRequired: true }))), kind };
}

function roll(): Promise<void> {
  return give("legs", (before, id, dice) => {
    const { legs, calls } = chained.value;
    const extras = { ...dice, calls, includeHidden: includeHidden.value };
    const { origin, destination } = shownPlan.value;
    if (destination && same(legs.at(-1)?.destination?.system, destination.system)) {
      return voyageOrder(before, id, { ...extras, legs });
    }
    const title = `From ${placeName(shownMap.value, origin)}: ${legs.map(legText).join("; ")}`;
    const order = legsOrder(before, id, { kind: "voyage", title, legs }, extras);
    // It is still a part of the journey to where the ship is bound.
    return { ...order, destination: ship.value?.plan.destination };
  });
}

export function OwnLegs({ legs }: { legs: AnyLeg[] }) {
  const { question, result, error, isWaiting } = ownRoute.value;
  return (
    <section id="legs" class="panel" aria-label="Legs of your own" aria-busy={isWaiting}>
      <h2>Legs of your own</h2>
      <ol>
        {legs.map((leg, at) => (
          <LegForm key={`${at} ${leg.kind}`} legs={legs} leg={leg} at={at} />
        ))}
      </ol>
      <div class="row adders">
        {rules.value?.legKinds.map((kind) => (
          <button
            key={kind}
            class="chip"
            aria-label={`Add a leg: ${inWords(kind)}`}
            onClick={() => setOwnLegs([...legs, blankLeg(kind)])}
          >
            + {inWords(kind)}
          </button>
        ))}
      </div>
      <Problem error={error} />
      {result && question && (
        <div class="card paper route-0">
          <RouteFigures route={result} planned={question} />
        </div>
      )}
      <div class="row launch">
        <button onClick={() => setOwnLegs(null)}>Back to the routes</button>
        <DiceChoice />
        <RollButton disabled={isWaiting || !result} onRoll={roll}>
          Roll these legs
        </RollButton>
      </div>
      <RollProblem of="legs" />
    </section>
  );
}
