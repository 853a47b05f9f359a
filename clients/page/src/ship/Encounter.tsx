// Locks, pursuits and any other operation that rolls dice between two sides. The last side is the hunted one.
import {
  type AnyShip,
  type Campaign,
  dateText,
  duration,
  encounterOrder,
  type Field,
  fieldAt,
  type Fields,
  fieldsBut,
  MANAGED,
  type Order,
  type Party,
  stateOf,
  words,
} from "leygate-client";

import { type Option, Select, TextBox } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { DiceChoice, RollProblem } from "../log/Launch.js";
import { give, isRolling, type MakeOrder } from "../log/rolling.js";
import { ask } from "../parts/Question.js";
import { rules, setting, type Ship } from "../state/desk.js";
import { includeHidden } from "../trip/plan.js";
import { errandOrder } from "./Port.js";

const STRANGER = "stranger";

interface Typed {
  /** The side that the chosen ship takes against a stranger. */
  ours?: string;
  /** The id of the hunter among two ships of the campaign. It stays so whichever of them is chosen. */
  hunterId?: string;
  /** A ship's id, or `STRANGER`. */
  other?: string;
  stranger?: { name?: string; ship?: AnyShip };
  /** What was typed for each side, by its role and its ship. */
  crews?: Record<string, Fields | undefined>;
  values?: Fields;
}

/** By operation. */
const forms = setting<Record<string, Typed | undefined>>("encounters", {});

/** A side that has a drive is flown, by the ship's navigator. Sensors take another skill of the same head. */
function crewOf(campaign: Campaign, shipId: string | undefined, side: Field): Fields {
  if (!shipId) return {};
  const { navigator } = stateOf(campaign, shipId);
  const names = fieldAt(side, "driveRating") ? side.fields.map(({ name }) => name) : ["attribute"];
  return Object.fromEntries(names.filter((name) => fieldAt(side, name)).map((name) => [name, navigator[name]]));
}

/** Two ships meet at one date, so the one that is behind waits for the other. Null if the GM does not let it. */
async function catchUp(campaign: Campaign, shipIds: string[]): Promise<Order | undefined | null> {
  const ships = campaign.ships.filter(({ id }) => shipIds.includes(id));
  const dated = ships.map(({ id, name }) => ({ id, name, ...stateOf(campaign, id) }));
  const [behind, ahead] = dated.toSorted((a, b) => a.minute - b.minute);
  if (!behind || !ahead || behind.minute === ahead.minute) return undefined;
  // These cannot meet at any date, which the order will say.
  if (behind.location?.system !== ahead.location?.system) return undefined;
  if (dated.some(({ ship, pending }) => Boolean(ship.inAether) || pending)) return undefined;
  const minutes = ahead.minute - behind.minute;
  const detail = `${ahead.name} is there at ${dateText(ahead.minute)}. The wait goes into the log of ${behind.name}.`;
  if (!(await ask(`Let ${behind.name} wait ${duration(minutes)}?`, detail, { wait: "Wait, then roll" }))) return null;
  return errandOrder(campaign, behind.id, { kind: "wait", title: "A wait", legs: [{ kind: "wait", minutes }] });
}

interface Props {
  campaign: Campaign;
  ship: Ship;
}

function Encounter({ campaign, ship, request, sides }: Props & { request: Field; sides: [Field, Field] }) {
  const operation = request.name;
  const title = words(operation.replace(/^resolve/, ""));
  const typed = forms.value[operation] ?? {};
  const { stranger, crews, values } = typed;
  const keep = (changes: Typed) => (forms.value = { ...forms.value, [operation]: { ...typed, ...changes } });
  const others = campaign.ships.filter(({ id }) => id !== ship.id);
  const nearby = others.find(
    ({ id }) => ship.location && stateOf(campaign, id).location?.system === ship.location.system,
  );
  const other = typed.other === STRANGER ? undefined : (others.find(({ id }) => id === typed.other) ?? nearby);
  const pair = campaign.ships.filter(({ id }) => id === ship.id || id === other?.id);
  const hunts = (pair.find(({ id }) => id === typed.hunterId) ?? pair.at(-1))?.id === ship.id;
  const ours = other ? sides[hunts ? 0 : 1].name : (typed.ours ?? sides[1].name);

  const partyOf = (side: Field) => {
    const own = side.name === ours ? ship : other;
    const key = `${side.name} ${own?.id ?? STRANGER}`;
    const crew = { ...crewOf(campaign, own?.id, side), ...crews?.[key] };
    const party: Party = own ? { role: side.name, shipId: own.id, name: own.name } : { role: side.name, ...stranger };
    return { ...party, crew, key, side };
  };
  const [hunter, hunted] = [partyOf(sides[0]), partyOf(sides[1])];
  // A ship's place gives its entry, and only one with a charge left can rush.
  const unasked = hunted.shipId ? ["entry"] : [];
  if (!(hunted.shipId ? stateOf(campaign, hunted.shipId).ship : hunted.ship)?.chargeMinutes) unasked.push("rushed");
  const fields = fieldsBut(request, ...MANAGED, ...unasked, hunter.role, hunted.role);

  const roll = async (event: Event) => {
    event.preventDefault();
    const makeOrder: MakeOrder = (before, id, { askFor }) => {
      const own = Object.fromEntries(fields.map(({ name }) => [name, values?.[name]]));
      // The sides' rolls are this operation's checks.
      const purposes = askFor?.includes("check") ? [hunter.role, hunted.role] : askFor;
      const extras = { ...own, includeHidden: includeHidden.value, askFor: purposes };
      const order = encounterOrder(before, id, { operation, title, parties: [hunter, hunted] }, extras);
      const known = Object.entries(order.request).filter(([name]) => fieldAt(request, name));
      return { ...order, request: { ...Object.fromEntries(known), ruleset: before.ruleset } };
    };
    const wait = other && (await catchUp(campaign, [ship.id, other.id]));
    if (wait !== null) await give(title.toLowerCase(), makeOrder, wait);
  };
  return (
    <details class="panel" id={operation}>
      <summary>{title}</summary>
      <form onSubmit={(event) => void roll(event)}>
        <div class="fields">
          <Select
            label="Our ship is"
            options={sides.map(({ name }) => [name, `the ${name}`])}
            value={ours}
            onChange={(side) => keep({ ours: side, hunterId: side === sides[0].name ? ship.id : other?.id })}
          />
          <Select
            label="The other ship"
            options={[...others.map(({ id, name }): Option => [id, name]), [STRANGER, "A stranger"]]}
            value={other?.id ?? STRANGER}
            onChange={(id) => keep({ other: id })}
          />
          {!other && (
            <TextBox
              label="The stranger's name"
              placeholder="A stranger"
              value={stranger?.name}
              onChange={(name) => keep({ stranger: { ...stranger, name } })}
            />
          )}
        </div>
        {[hunter, hunted].map(({ key, side, crew, name = "A stranger" }) => (
          <fieldset key={key}>
            <legend>
              {side.label}: {name}
            </legend>
            <Form
              fields={fieldsBut(side, "place")}
              pointer={`${operation}/${side.name}`}
              value={crew}
              onChange={(changes) => keep({ crews: { ...crews, [key]: { ...crews?.[key], ...changes } } })}
            />
            {side === hunted.side && !hunted.shipId && (
              <Form
                fields={fieldsBut(fieldAt(request, "ship"), "credits", "rutters", "inAether", "rushedJump")}
                pointer={`${operation}/ship`}
                value={stranger?.ship ?? {}}
                placeholders={{ fuel: "full" }}
                onChange={(changes) => keep({ stranger: { ...stranger, ship: { ...stranger?.ship, ...changes } } })}
              />
            )}
          </fieldset>
        ))}
        <Form
          fields={fields}
          pointer={operation}
          value={values ?? {}}
          onChange={(changes) => keep({ values: { ...values, ...changes } })}
        />
        <div class="row launch">
          <DiceChoice />
          <button class="primary" disabled={isRolling.value}>
            Roll the {title.toLowerCase()}
          </button>
        </div>
      </form>
      <RollProblem of={title.toLowerCase()} />
    </details>
  );
}

export function Encounters(props: Props) {
  return (
    <>
      {Object.values(rules.value?.requests ?? {}).map((request) => {
        const [hunter, hunted] = fieldsBut(request).filter(
          (field) => field.schema.type === "object" && fieldAt(field, "place"),
        );
        if (!request || !hunter || !hunted || !fieldAt(request, "seed")) return null;
        return <Encounter key={request.name} {...props} request={request} sides={[hunter, hunted]} />;
      })}
    </>
  );
}
