// A campaign as one versioned JSON file.
import { migrated } from "./migration.js";
import { type Campaign, CampaignError, type Fields } from "./model.js";
import { shipsOf } from "./state.js";
import { isFields } from "./values.js";

export const CAMPAIGN_FORMAT = "leygate-campaign";
export const CAMPAIGN_VERSION = 2;

/** A `typeof`, a list of one shape, or an object's fields. A name that ends in `?` may be null or absent. */
type Shape = "string" | "number" | [Shape] | { [field: string]: Shape };

const THING = { id: "string", "name?": "string" } as const;
const PLACE: Shape = { "system?": "string", "region?": "string", "site?": "string", "between?": {} };
const SHIP: Shape = { "credits?": "number", "fuel?": "number", "systems?": [{ name: "string" }] };
const PLAN: Shape = {
  "origin?": PLACE,
  "destination?": PLACE,
  "via?": ["string"],
  "avoid?": ["string"],
  "calls?": [{ place: PLACE }],
};
const STANDING: Shape = { "ship?": SHIP, "navigator?": {}, "location?": PLACE };
const CAMPAIGN: Shape = {
  ruleset: "string",
  map: { "name?": "string", systems: [{ ...THING, "regions?": [{ ...THING, "sites?": [THING] }] }] },
  houseRules: {},
  ships: [
    {
      id: "string",
      name: "string",
      start: { ship: SHIP, navigator: {}, "location?": PLACE, minute: "number" },
      plan: PLAN,
    },
  ],
  "playersShipId?": "string",
  log: [{ id: "string", shipId: "string", kind: "string" }],
  "forms?": {},
  "report?": [{ code: "string", text: "string" }],
};
const MEMORY: Shape = { names: {}, secrets: ["string"] };
const FORM: Shape = { list: "string", "original?": {}, value: {} };
const CORRECTION: Shape = {
  from: STANDING,
  to: STANDING,
  "credits?": "number",
  "fuel?": "number",
  "tank?": "number",
  minutes: "number",
  note: "string",
};
const ROLLED: Shape = {
  title: "string",
  operation: "string",
  request: { ruleset: "string" },
  "plan?": PLAN,
  "sides?": [{ role: "string", name: "string", "shipId?": "string" }],
  secrets: ["string"],
  result: {
    status: "string",
    summary: "string",
    minutes: "number",
    timeline: [{ startMinute: "number", text: "string" }],
    rolls: [{ id: "string", dice: "string", total: "number" }],
    notices: [{ text: "string" }],
    "ship?": SHIP,
    "location?": PLACE,
  },
};

function damaged(pointer: string, fault: string): CampaignError {
  return new CampaignError(`The campaign is damaged: ${pointer} ${fault}.`);
}

function check(value: unknown, shape: Shape, pointer: string): void {
  if (typeof shape === "string") {
    if (typeof value !== shape) throw damaged(pointer, `should be a ${shape}`);
  } else if (Array.isArray(shape)) {
    if (!Array.isArray(value)) throw damaged(pointer, "should be a list");
    value.forEach((item, at) => check(item, shape[0], `${pointer}/${at}`));
  } else {
    if (!isFields(value)) throw damaged(pointer, "should be an object");
    for (const [field, inner] of Object.entries(shape)) {
      const name = field.replace("?", "");
      const isAbsent = value[name] === undefined || value[name] === null;
      if (name === field || !isAbsent) check(value[name], inner, `${pointer}/${name}`);
    }
  }
}

/** Checks what this client relies on. The service checks the ruleset's own fields when they are used. */
export function checkedCampaign(value: unknown, version: number): Campaign {
  check(value, CAMPAIGN, "");
  const { ruleset, map, houseRules, ships, playersShipId, log, forms, report } = value as Campaign;
  for (const [at, entry] of log.entries()) {
    check(entry, entry.kind === "correction" ? CORRECTION : ROLLED, `/log/${at}`);
    if (version > 1) check(entry, MEMORY, `/log/${at}`);
    if (!shipsOf(entry).every((shipId) => ships.some(({ id }) => id === shipId))) {
      throw damaged(`/log/${at}/shipId`, "names no ship");
    }
    if ("sides" in entry && entry.sides && entry.sides.filter(Boolean).length !== 2)
      throw damaged(`/log/${at}/sides`, "should be two");
  }
  for (const [id, form] of Object.entries(forms ?? {})) check(form, FORM, `/forms/${id}`);
  return migrated({ ruleset, map, houseRules, ships, playersShipId, log, forms, report }, version);
}

export function checkedVersion({ version }: Fields): number {
  if (typeof version !== "number") throw damaged("/version", "should be a number");
  if (version > CAMPAIGN_VERSION) {
    throw new CampaignError(`This campaign is of version ${version}, from a later Leygate. Upgrade to open it.`);
  }
  return version;
}

/** The file holds the hidden things and the seeds, so it is for the GM alone. */
export function writeCampaign(campaign: Campaign): string {
  return `${JSON.stringify({ format: CAMPAIGN_FORMAT, version: CAMPAIGN_VERSION, ...campaign }, null, 2)}\n`;
}

export function readCampaign(text: string): Campaign {
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may be of a hidden thing.
    throw new CampaignError("The campaign is not whole JSON. It may have been cut short.");
  }
  if (!isFields(file) || file.format !== CAMPAIGN_FORMAT) throw new CampaignError("This is not a Leygate campaign.");
  return checkedCampaign(file, checkedVersion(file));
}
