// Locks, pursuits and any other operation that rolls dice between two sides. The last side is the hunted one.
import { crewRequest, type Fields, newOrder, words } from "leygate-client";

import { Select } from "../forms/controls.js";
import { Form } from "../forms/Form.js";
import { type Field, fieldAt, fieldsBut } from "../forms/schema.js";
import { DiceChoice, RollProblem } from "../log/Launch.js";
import { give, isRolling } from "../log/rolling.js";
import { rules, setting, type Ship } from "../state/desk.js";
import { canRush, includeHidden, usablePlace } from "../trip/plan.js";
import { MANAGED } from "../trip/Trip.js";

/** By operation. `ours` is the side that the chosen ship takes. */
const forms = setting<Record<string, { ours?: string; values?: Fields } | undefined>>("encounters", {});

/** A side that has a drive is flown, so ours starts from the ship's navigator. */
function withOurPilot(values: Fields, side: Field | undefined, { navigator }: Ship): Fields {
  if (!side || !fieldAt(side, "driveRating") || values[side.name]) return values;
  return { ...values, [side.name]: Object.fromEntries(side.fields.map(({ name }) => [name, navigator[name]])) };
}

function Encounter({ ship, request }: { ship: Ship; request: Field }) {
  const operation = request.name;
  const sides = request.fields.filter((field) => fieldAt(field, "place"));
  const hunted = sides.at(-1)?.name;
  const { ours = hunted, values: typed = {} } = forms.value[operation] ?? {};
  const values = withOurPilot(
    typed,
    sides.find(({ name }) => name === ours),
    ship,
  );
  const isHunted = ours === hunted;
  const title = words(operation.replace(/^resolve/, ""));
  const keep = (changes: { ours?: string; values?: Fields }) => {
    forms.value = { ...forms.value, [operation]: { ours, values: typed, ...changes } };
  };
  // Our own ship's place gives its entry, and its charge says whether it can rush.
  const unasked = isHunted ? ["entry", ...(canRush.value ? [] : ["rushed"])] : [];
  const fields = fieldsBut(request, ...MANAGED, ...unasked).map((field) => ({
    ...field,
    fields: fieldsBut(field, "place"),
  }));

  const roll = (event: Event) => {
    event.preventDefault();
    void give(title.toLowerCase(), (before, id, { askFor }) => {
      const crew = crewRequest(before, id, { includeHidden: includeHidden.value });
      const body: Fields = Object.fromEntries(fields.map(({ name }) => [name, values[name]]));
      for (const name of ["map", "includeHidden", "houseRules"].filter((each) => fieldAt(request, each)))
        body[name] = crew[name];
      if (isHunted) body.ship = crew.ship;
      if (ours) body[ours] = { ...(values[ours] as Fields | undefined), place: usablePlace(ship.location) };
      // The sides' rolls are this operation's checks.
      const purposes = askFor?.includes("check") ? sides.map(({ name }) => name) : askFor;
      return newOrder(before, id, {
        kind: "encounter",
        title: ours ? `${title}, as the ${ours}` : title,
        operation,
        request: { ...body, ruleset: crew.ruleset, askFor: purposes },
      });
    });
  };
  return (
    <details class="panel" id={operation}>
      <summary>{title}</summary>
      <form onSubmit={roll}>
        <div class="fields">
          <Select
            label="Our ship is"
            options={sides.map(({ name }) => [name, `the ${name}`])}
            value={ours}
            onChange={(side) => keep({ ours: side })}
          />
        </div>
        <Form
          fields={fields}
          pointer={operation}
          value={values}
          onChange={(changes) => keep({ values: { ...typed, ...changes } })}
        />
        <div class="row launch">
          <DiceChoice />
          <button class="primary" data-once disabled={isRolling.value}>
            Roll the {title.toLowerCase()}
          </button>
        </div>
      </form>
      <RollProblem of={title.toLowerCase()} />
    </details>
  );
}

export function Encounters({ ship }: { ship: Ship }) {
  const requests = Object.values(rules.value?.requests ?? {}).filter((request) => request !== undefined);
  return (
    <>
      {requests
        .filter((request) => fieldAt(request, "seed") && request.fields.some((field) => fieldAt(field, "place")))
        .map((request) => (
          <Encounter key={request.name} ship={ship} request={request} />
        ))}
    </>
  );
}
