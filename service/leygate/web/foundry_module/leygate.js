// Built from clients/foundry by `npm run build` in clients/. Do not edit.

// src/foundry/storage.ts
function registerSettings() {
  game.settings.register("leygate", "atlases", { scope: "client", config: false, type: Object, default: {} });
  game.settings.register("leygate", "campaigns", { scope: "client", config: false, type: Object, default: {} });
}
function storedAtlas() {
  return game.settings.get("leygate", "atlases")[game.world.id];
}
async function storeAtlas(atlas) {
  await game.settings.set("leygate", "atlases", { ...game.settings.get("leygate", "atlases"), [game.world.id]: atlas });
}
function storedCampaign() {
  const fresh = { address: installedFrom(), actor: null, logs: {}, voyage: null };
  return game.settings.get("leygate", "campaigns")[game.world.id] ?? fresh;
}
function installedFrom() {
  const { flags } = game.modules.get("leygate");
  return flags?.leygate?.address ?? "";
}
async function storeCampaign(changes) {
  const campaigns = game.settings.get("leygate", "campaigns");
  await game.settings.set("leygate", "campaigns", {
    ...campaigns,
    [game.world.id]: { ...storedCampaign(), ...changes }
  });
}

// src/foundry/words.ts
function say(phrase, values = {}) {
  return game.i18n.format(`LEYGATE.${phrase}`, values);
}
function number(value, options) {
  return value.toLocaleString(game.i18n.lang, options);
}
function duration(minutes) {
  const parts2 = { day: Math.floor(minutes / 1440), hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 };
  return Object.entries(parts2).filter(([unit, count]) => count || unit === "minute" && !minutes).map(([unit, count]) => number(count, { style: "unit", unit, unitDisplay: "long" })).join(" ");
}
function percent(chance) {
  const shown2 = chance > 0 && chance < 1 ? Math.min(Math.max(chance, 1e-3), 0.999) : chance;
  return number(shown2, { style: "percent", maximumFractionDigits: 1 });
}

// src/mistake.ts
var Mistake = class extends Error {
  constructor(phrase, values) {
    super(say(phrase, values));
  }
};

// src/atlas.ts
async function importAtlas(client, ruleset, chosen, base) {
  if (!chosen.length) throw new Mistake("mend.noFiles");
  const files = await Promise.all(chosen.map(async (file) => ({ name: file.name, text: await file.text() })));
  if (base) files.unshift({ name: "loaded-map.json", text: JSON.stringify(base.map) });
  const { map, summary, report } = await client.importMap({ ruleset, files });
  return { atlas: { ruleset, map, summary, loaded: Date.now() }, report };
}
function systemChoices(atlas, includeHidden) {
  return shown(atlas.map.systems, includeHidden).map((system) => ({ value: system.id, label: title(system) })).sort((first, second) => first.label.localeCompare(second.label));
}
function spotChoices(atlas, system, includeHidden) {
  return shown(find(atlas.map.systems, system)?.regions, includeHidden).flatMap((region) => [
    { value: spotOf({ region: region.id, site: null }), label: title(region) },
    ...shown(region.sites, includeHidden).map((site) => ({
      value: spotOf({ region: region.id, site: site.id }),
      label: `${title(region)}: ${title(site)}`
    }))
  ]);
}
function spotOf({ region, site }) {
  return region ? JSON.stringify([region, site]) : "";
}
function placeAt(system, spot) {
  const [region = null, site = null] = JSON.parse(spot || "[]");
  return { system, region, site };
}
function systemTitle(atlas, id) {
  const system = find(atlas.map.systems, id);
  return system ? title(system) : "";
}
function publicTitle(atlas, place) {
  const system = find(atlas.map.systems, place?.system);
  const region = find(system?.regions, place?.region);
  const names2 = [];
  for (const thing of [system, region, find(region?.sites, place?.site)]) {
    if (!thing || thing.hidden) break;
    names2.unshift(title(thing));
  }
  return names2.join(", ");
}
function shown(things, includeHidden) {
  return things?.filter(({ hidden }) => includeHidden || !hidden) ?? [];
}
function find(things, id) {
  return things?.find((thing) => thing.id === id);
}
function title({ id, name }) {
  return name ?? id;
}

// ../typescript/dist/errors.js
var LeygateError = class extends Error {
};
var RefusalError = class extends LeygateError {
  name = "RefusalError";
  status;
  code;
  /** Each fault, with a JSON Pointer into the request. */
  errors;
  /** Set when the code is `busy`. */
  retryAfterSeconds;
  constructor(problem, retryAfterSeconds) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
    this.errors = problem.errors;
    this.retryAfterSeconds = retryAfterSeconds;
  }
};
var TimeoutError = class extends LeygateError {
  name = "TimeoutError";
  constructor(url, timeoutMs) {
    super(`${url} did not answer within ${timeoutMs} ms.`);
  }
};
var UnreachableError = class extends LeygateError {
  name = "UnreachableError";
  constructor(url, cause) {
    super(`${url} could not be reached.`, { cause });
  }
};
var UnexpectedReplyError = class extends LeygateError {
  status;
  name = "UnexpectedReplyError";
  constructor(url, status) {
    super(`${url} answered with status ${status}, but not as Leygate does.`);
    this.status = status;
  }
};

// ../typescript/dist/client.js
var Leygate = class {
  /** Find routes, with their exact odds, times and costs. Rolls nothing. */
  planRoute = this.#method("planRoute");
  /** Roll a voyage. */
  resolveCrossing = this.#method("resolveCrossing");
  /** Roll an attempt to lock on to a ship. */
  resolveLock = this.#method("resolveLock");
  /** Roll a chase. */
  resolvePursuit = this.#method("resolvePursuit");
  /** Price and time one jump through a gate. */
  quoteGateJump = this.#method("quoteGateJump");
  /** Merge exports, sheets and maps into one map. */
  importMap = this.#method("importMap");
  /** Draw a map as SVG. */
  drawMap = this.#method("drawMap");
  #address;
  #options;
  /** The address is that of the service's root, such as `https://example.org/leygate`. */
  constructor(address, options = {}) {
    this.#address = address.replace(/\/+$/, "");
    this.#options = options;
  }
  /** The installed rulesets, with their rules, rulings and house rules. */
  async listRulesets(options) {
    return await this.#send("v1/rulesets", "rulesets", void 0, options);
  }
  /** The service's OpenAPI document, which has the schemas of every installed ruleset. */
  async openApi(options) {
    return this.#send("openapi.json", "openapi", void 0, options);
  }
  /** Any operation of any installed ruleset, plugins included. The caller says what the result is. */
  async call(operation, request, options) {
    return await this.#send(`v1/${operation}`, "rulesVersion", JSON.stringify(request), options);
  }
  #method(operation) {
    return (request, options) => this.call(operation, request, options);
  }
  /** `mark` is a field that tells Leygate's reply from any other JSON. */
  async #send(path, mark, body, options = {}) {
    const url = `${this.#address}/${path}`;
    const timeoutMs = options.timeoutMs ?? this.#options.timeoutMs ?? 3e4;
    const timeout = AbortSignal.timeout(timeoutMs);
    const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout;
    const headers = new Headers(this.#options.headers);
    if (body)
      headers.set("content-type", "application/json");
    let response, text;
    try {
      response = await fetch(url, { method: body ? "POST" : "GET", headers, body, signal });
      text = await response.text();
    } catch (error) {
      options.signal?.throwIfAborted();
      throw timeout.aborted ? new TimeoutError(url, timeoutMs) : new UnreachableError(url, error);
    }
    const reply = parseObject(text);
    if (response.ok && mark in reply)
      return reply;
    if (isProblem(reply))
      throw new RefusalError(reply, Number(response.headers.get("retry-after")) || void 0);
    throw new UnexpectedReplyError(url, response.status);
  }
};
function parseObject(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
function isProblem(reply) {
  return "code" in reply && "detail" in reply && "errors" in reply;
}

// ../typescript/dist/seeds.js
function newSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// ../typescript/dist/play-out.js
async function playOut(client, operation, request, throwDice2, options) {
  const send = client[operation];
  const given = request;
  const seed = given.seed ?? newSeed();
  const askFor = given.askFor ?? ["check"];
  const rolls = [...given.rolls ?? []];
  for (; ; ) {
    const result = await send({ ...given, seed, askFor, rolls }, options);
    if (!result.pending)
      return result;
    const { id } = result.pending;
    const thrown = await throwDice2(result.pending, result);
    rolls.push(typeof thrown === "number" ? { id, total: thrown } : { id, faces: thrown });
  }
}

// src/network.ts
var LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;
var LOCAL_NETWORK = /^(.+\.local|10(\.\d+){3}|(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[f([cd][\da-f]|e[89ab])[\da-f]:.+)$/;
var HOME_NAME = /^[\w-]+$|\.(lan|home|home\.arpa|internal)$/;
async function whyUnreachable(address) {
  if (await answers(address)) return ["mend.cors"];
  const { protocol, hostname } = new URL(address);
  const space = spaceOf(hostname);
  const permission = await localAccess(space);
  if (location.protocol === "https:" && protocol === "http:") {
    if (space === "other" || space === "local" && !permission) return ["mend.mixedContent"];
    if (navigator.vendor.startsWith("Apple")) return ["mend.safari"];
  }
  const block = localBlock(permission);
  if (!block) return ["mend.unreachable"];
  return space === "other" ? ["mend.unreachable", "mend.ifLocal", block] : [block];
}
async function whySlow(address) {
  const permission = await localAccess(spaceOf(new URL(address).hostname));
  if (localBlock(permission) === "mend.notAllowedYet") return ["mend.timeout", "mend.ifLocal", "mend.notAllowedYet"];
  return ["mend.timeout"];
}
function localBlock(permission) {
  if (!permission || spaceOf(location.hostname) !== "other" || HOME_NAME.test(location.hostname)) return void 0;
  if (!isSecureContext) return "mend.insecurePage";
  if (permission === "denied") return "mend.denied";
  return permission === "prompt" ? "mend.notAllowedYet" : void 0;
}
function spaceOf(hostname) {
  if (LOOPBACK.test(hostname)) return "loopback";
  return LOCAL_NETWORK.test(hostname) ? "local" : "other";
}
async function localAccess(space) {
  for (const name of [space === "loopback" ? "loopback-network" : "local-network", "local-network-access"]) {
    try {
      return (await navigator.permissions.query({ name })).state;
    } catch {
    }
  }
  return void 0;
}
function answers(address) {
  const url = `${address.replace(/\/+$/, "")}/healthz`;
  return fetch(url, { mode: "no-cors", signal: AbortSignal.timeout(5e3) }).then(
    () => true,
    () => false
  );
}

// src/service.ts
function connect(address) {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) throw new Mistake("mend.noAddress");
  return new Leygate(address);
}
async function explain(error, address) {
  if (error instanceof Mistake) return [error.message];
  if (error instanceof RefusalError) {
    const others = error.errors.filter(({ detail }) => !error.message.includes(detail));
    return [error.message, ...others.map(({ pointer, detail }) => `${pointer}: ${detail}`)];
  }
  if (error instanceof UnexpectedReplyError) return [say("mend.notLeygate", { address, status: String(error.status) })];
  if (error instanceof TimeoutError || error instanceof UnreachableError) {
    const causes = await (error instanceof TimeoutError ? whySlow(address) : whyUnreachable(address));
    return causes.map((cause) => say(cause, { address, origin: location.origin }));
  }
  console.error(error);
  return [String(error)];
}

// src/foundry/window.ts
var { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
function parts(...names2) {
  return Object.fromEntries(names2.map((name) => [name, { template: `modules/leygate/templates/${name}.hbs` }]));
}
var LeygateWindow = class extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = { classes: ["leygate"] };
  problem = [];
  #busy = false;
  static async open() {
    if (!game.user.isGM) return;
    const shown2 = foundry.applications.instances.get(this.DEFAULT_OPTIONS.id ?? "");
    await (shown2 ? shown2.render({ force: true }) : new this().render({ force: true }));
  }
  /** Runs the task and renders the parts that it gives, or shows its failure. */
  async attempt(task) {
    if (this.#busy) return;
    const { element } = this;
    this.#setBusy(element, true);
    try {
      this.problem = [];
      let changed;
      try {
        changed = await task();
      } catch (error) {
        this.problem = await explain(error, storedCampaign().address);
        changed = this.partsAfterFailure;
      }
      await this.render({ parts: [...changed, "problem"] });
    } finally {
      this.#setBusy(element, false);
    }
    element.querySelector("[role=alert], .leygate-route")?.scrollIntoView({ block: "nearest" });
  }
  #setBusy(element, busy) {
    this.#busy = busy;
    element.setAttribute("aria-busy", String(busy));
    element.querySelector(".window-content")?.toggleAttribute("inert", busy);
  }
};

// src/foundry/setup-window.ts
var SetupWindow = class extends LeygateWindow {
  static PARTS = parts("address", "map", "problem", "report");
  static DEFAULT_OPTIONS = {
    id: "leygate-setup",
    window: { title: "LEYGATE.setup.title", resizable: true, contentClasses: ["standard-form"] },
    position: { width: 560 },
    actions: {
      test() {
        return this.attempt(() => this.#test());
      },
      load() {
        return this.attempt(() => this.#load());
      }
    }
  };
  // Not the map's part, which would forget the chosen files.
  partsAfterFailure = ["report"];
  #report = [];
  _prepareContext() {
    const { summary, ruleset } = storedAtlas() ?? {};
    const context = { summary, isVoidGate: ruleset === "voidGate", address: storedCampaign().address };
    return Promise.resolve({ ...context, tabs: {}, problem: this.problem, report: this.#report });
  }
  async #test() {
    const { rulesets } = await (await this.#connect()).listRulesets({ timeoutMs: 1e4 });
    this.#report = [say("setup.works", { rulesets: rulesets.map(({ title: title2 }) => title2).join(", ") })];
    return ["report"];
  }
  async #load() {
    const client = await this.#connect();
    const ruleset = this.#input("ruleset")?.value === "voidGate" ? "voidGate" : "aether";
    const base = this.#input("merge")?.checked ? storedAtlas() : void 0;
    const { atlas, report } = await importAtlas(client, ruleset, [...this.#input("files")?.files ?? []], base);
    await storeAtlas(atlas).catch((error) => {
      throw error instanceof DOMException && error.name === "QuotaExceededError" ? new Mistake("mend.mapTooLarge") : error;
    });
    const remarks = report.map(
      ({ file, row, text }) => `${row ? say("setup.row", { file, row: String(row) }) : file}: ${text}`
    );
    this.#report = [atlas.summary, ...remarks];
    await foundry.applications.instances.get("leygate-travel")?.render();
    return ["map", "report"];
  }
  async #connect() {
    this.#report = [];
    const address = this.#input("address")?.value.trim() ?? "";
    await storeCampaign({ address });
    return connect(address);
  }
  #input(name) {
    return this.element.querySelector(`[name=${name}]`);
  }
};

// src/fields.ts
var POOLS = ["2d6", "3d6kh2", "4d6kh2"];
var OBJECTIVES = ["best", "fastest", "cheapest", "safest"];
var GROUPS = ["origin", "destination", "ship", "navigator", "course"];
var FIELDS = {
  origin: { group: "origin", kind: "choice", label: "field.system" },
  originSpot: { group: "origin", kind: "choice", label: "field.spot" },
  originSurface: { group: "origin", kind: "flag", label: "field.surface", only: "aether" },
  originLowGravity: { group: "origin", kind: "flag", label: "field.lowGravity", only: "aether" },
  destination: { group: "destination", kind: "choice", label: "field.system" },
  destinationSpot: { group: "destination", kind: "choice", label: "field.spot" },
  destinationSurface: { group: "destination", kind: "flag", label: "field.surface", only: "aether" },
  destinationLowGravity: { group: "destination", kind: "flag", label: "field.lowGravity", only: "aether" },
  actor: { group: "ship", kind: "choice", label: "field.actor" },
  credits: { group: "ship", kind: "number", label: "field.credits" },
  fuel: { group: "ship", kind: "number", label: "field.fuel", only: "aether" },
  fuelCapacity: { group: "ship", kind: "number", label: "field.fuelCapacity", only: "aether", initial: "10" },
  speedReduction: { group: "ship", kind: "number", label: "field.speedReduction", only: "aether" },
  navCrew: { group: "ship", kind: "number", label: "field.navCrew", only: "aether", initial: "3" },
  chargeMinutes: { group: "ship", kind: "number", label: "field.chargeMinutes", only: "aether" },
  driveRating: { group: "ship", kind: "number", label: "field.driveRating", only: "voidGate", initial: "1" },
  thrusterRating: { group: "ship", kind: "number", label: "field.thrusterRating", only: "voidGate" },
  cryoTubes: { group: "ship", kind: "flag", label: "field.cryoTubes", only: "voidGate" },
  rechargeMinutes: { group: "ship", kind: "number", label: "field.rechargeMinutes", only: "voidGate" },
  systems: { group: "ship", kind: "lines", label: "field.systems" },
  skill: { group: "navigator", kind: "number", label: "field.skill", only: "aether" },
  attribute: { group: "navigator", kind: "number", label: "field.attribute", only: "aether" },
  modifier: { group: "navigator", kind: "number", label: "field.modifier", only: "aether" },
  pool: { group: "navigator", kind: "choice", label: "field.pool", only: "aether" },
  starfarer: { group: "navigator", kind: "flag", label: "field.starfarer", only: "aether" },
  astronavigation: { group: "navigator", kind: "number", label: "field.astronavigation", only: "voidGate" },
  objective: { group: "course", kind: "choice", label: "field.objective" },
  via: { group: "course", kind: "text", label: "field.via" },
  avoid: { group: "course", kind: "text", label: "field.avoid" },
  deadlineDays: { group: "course", kind: "number", label: "field.deadlineDays" },
  trim: { group: "course", kind: "flag", label: "field.trim", only: "aether" },
  rushed: { group: "course", kind: "flag", label: "field.rushed", only: "aether" },
  avoidDropZones: { group: "course", kind: "flag", label: "field.avoidDropZones", only: "aether" },
  includeHidden: { group: "course", kind: "flag", label: "field.includeHidden" }
};

// src/ship-systems.ts
var STATES = ["working", "damaged", "disabled", "destroyed"];
function systemLines(systems) {
  return systems.map(({ name, state }) => state === "working" ? name : `${name}: ${say(`state.${state}`)}`).join("\n");
}
function parseSystems(text) {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).map((line, index) => {
    const [, name = line, word = ""] = /^(.+?)\s*:\s*([^:]+)$/.exec(line) ?? [];
    const state = STATES.find((each) => say(`state.${each}`).toLowerCase() === word.toLowerCase());
    return { id: String(index), name: state ? name : line, state: state ?? "working" };
  });
}

// src/foundry/swnr.ts
var FITTINGS = ["shipFitting", "shipWeapon", "shipDefense"];
var DRIVE = "spikeDrive";
function ships() {
  return shipSheets().map(({ value, label }) => ({ value, label }));
}
function hasUnlinkedToken(id) {
  return shipSheets().some(({ tokenOf }) => tokenOf === id);
}
function shipSheets() {
  if (game.system.id !== "swnr") return [];
  const sheets = [];
  for (const actor of game.actors.contents) {
    if (actor.type !== "ship") continue;
    for (const scene of game.scenes.contents) {
      for (const token of scene.tokens.contents) {
        if (token.actorId !== actor.id || token.actorLink || !token.actor) continue;
        const label = say("travel.token", { ship: token.name, scene: scene.name });
        sheets.push({ value: token.uuid, label, actor: token.actor, tokenOf: actor.id });
      }
    }
    sheets.push({ value: actor.id, label: actor.name, actor });
  }
  return sheets;
}
function readShip(id) {
  const ship = shipActor(id);
  const { fuel, spikeDrive, creditPool, roles } = ship.system;
  const systems = items(ship).filter(({ type }) => FITTINGS.includes(type)).map(({ id: id2, name, system }) => {
    return { id: id2, name, state: system.destroyed ? "destroyed" : system.broken ? "disabled" : "working" };
  });
  systems.push({ id: DRIVE, name: say("travel.drive"), state: spikeDrive.value > 0 ? "working" : "disabled" });
  const pilot = game.actors.get(roles.bridge ?? "");
  const values = {
    fuel: String(Math.max(0, fuel.value)),
    fuelCapacity: String(Math.max(fuel.max, fuel.value)),
    credits: String(Math.max(0, Math.floor(creditPool))),
    systems: systemLines(systems),
    ...pilot && readPilot(pilot)
  };
  return { values, systems };
}
async function spend(id, fuel, credits) {
  const ship = shipActor(id);
  const left = Math.max(0, ship.system.fuel.value - fuel);
  await ship.update({ system: { fuel: { value: left }, creditPool: ship.system.creditPool - credits } });
}
async function markDamage(id, damage) {
  const ship = shipActor(id);
  const states = new Map(damage.map(({ system, state }) => [system, state]));
  const changes = [...states].filter(([item]) => ship.items.has(item)).map(([item, state]) => ({
    _id: item,
    // The system keeps these three exclusive.
    system: { broken: state !== "destroyed", destroyed: state === "destroyed", juryRigged: false }
  }));
  const drive = states.get(DRIVE);
  if (drive) {
    const value = drive === "damaged" ? Math.max(0, ship.system.spikeDrive.value - 1) : 0;
    await ship.update({ system: { spikeDrive: { value } } });
  }
  if (changes.length) await ship.updateEmbeddedDocuments("Item", changes);
}
function readPilot(pilot) {
  const named = (name) => items(pilot).filter((item) => name.test(item.name));
  const skill = named(/^pilot$/i).find(({ type }) => type === "skill")?.system;
  return {
    skill: String(skill?.rank ?? pilot.system.skillBonus ?? -1),
    attribute: String(pilot.system.stats?.int.mod ?? 0),
    // The pool may be `ask`, which leaves it to the GM.
    ...POOLS.some((pool) => pool === skill?.pool) && { pool: skill?.pool },
    ...named(/^starfarer\b/i).length > 0 && { starfarer: "on" }
  };
}
function shipActor(id) {
  const actor = shipSheets().find(({ value }) => value === id)?.actor;
  if (!actor) throw new Mistake("mend.shipGone");
  return actor;
}
function items(actor) {
  return actor.items.contents;
}

// src/form.ts
var DRIVE2 = ["chargeMinutes", "rechargeMinutes"];
var ENTRIES = Object.entries(FIELDS);
function currentForm(atlas) {
  const actor = chosenActor();
  const ship = actor ? readShip(actor) : void 0;
  const given = { ...loggedValues(actor), ...ship?.values, actor };
  const values = Object.fromEntries(
    ENTRIES.map(([name, field]) => [name, given[name] ?? field.initial ?? ""])
  );
  for (const [name] of ENTRIES) {
    const offered = choices(name, atlas, values)?.map(({ value }) => value);
    if (offered && !offered.includes(values[name])) values[name] = offered[0] ?? "";
  }
  return { atlas, values, locked: ship?.values ?? {}, systems: ship?.systems ?? parseSystems(values.systems) };
}
function editForm(name, value) {
  return name === "actor" ? storeCampaign({ actor: value }) : logValues(chosenActor(), { [name]: value });
}
function logValues(actor, changes) {
  const { logs } = storedCampaign();
  const old = logs[actor];
  const driveSince = !old || DRIVE2.some((name) => name in changes) ? game.time.worldTime : old.driveSince;
  return storeCampaign({ logs: { ...logs, [actor]: { values: { ...old?.values, ...changes }, driveSince } } });
}
function formGroups({ atlas, values, locked }) {
  const shown2 = ENTRIES.filter(([name, { only }]) => {
    return (only ?? atlas.ruleset) === atlas.ruleset && (name !== "actor" || ships().length > 0);
  });
  return GROUPS.map((group) => ({
    legend: say(`group.${group}`),
    controls: shown2.filter(([, field]) => field.group === group).map(([name, { kind, label }]) => ({
      name,
      kind,
      label: say(label),
      value: values[name],
      locked: name in locked,
      hint: name === "actor" && hasUnlinkedToken(values.actor) ? say("travel.unlinked") : "",
      isFlag: kind === "flag",
      isLines: kind === "lines",
      options: choices(name, atlas, values)?.map((choice) => ({
        ...choice,
        selected: choice.value === values[name]
      }))
    }))
  }));
}
function chosenActor() {
  const offered = ships().map(({ value }) => value);
  const { actor, logs } = storedCampaign();
  if (actor === "" || actor && offered.includes(actor)) return actor;
  return offered.find((each) => each in logs) ?? offered[0] ?? "";
}
function loggedValues(actor) {
  const log = storedCampaign().logs[actor];
  if (!log) return {};
  const values = { ...log.values };
  const minutesPassed = Math.max(0, Math.floor((game.time.worldTime - log.driveSince) / 60));
  for (const name of DRIVE2) {
    if (values[name]) values[name] = String(Math.max(0, Number(values[name]) - minutesPassed));
  }
  return values;
}
function choices(name, atlas, values) {
  const [blank, includeHidden] = [{ value: "", label: "" }, Boolean(values.includeHidden)];
  switch (name) {
    case "origin":
    case "destination":
      return [blank, ...systemChoices(atlas, includeHidden)];
    case "originSpot":
      return [blank, ...spotChoices(atlas, values.origin, includeHidden)];
    case "destinationSpot":
      return [blank, ...spotChoices(atlas, values.destination, includeHidden)];
    case "actor":
      return [...ships(), { value: "", label: say("travel.typedShip") }];
    case "pool":
      return POOLS.map((pool) => ({ value: pool, label: pool }));
    case "objective":
      return OBJECTIVES.map((objective) => ({ value: objective, label: say(`objective.${objective}`) }));
    default:
      return void 0;
  }
}

// src/apply.ts
var CHORES = {
  stores: ({ actor, fuelBurnt, crossing }) => spend(actor, fuelBurnt, crossing.costCredits),
  damage: ({ actor, crossing }) => markDamage(actor, crossing.damage),
  time: ({ crossing }) => game.time.advance(crossing.minutes * 60),
  log: (voyage) => logValues(voyage.actor, valuesAfter(voyage))
};
async function applyVoyage(seed) {
  for (; ; ) {
    const { voyage } = storedCampaign();
    if (!voyage || voyage.crossing.seed !== seed) return;
    const [chore, ...chores] = voyage.chores;
    await storeCampaign({ voyage: chores.length ? { ...voyage, chores } : null });
    try {
      if (chore) await CHORES[chore](voyage);
    } catch (error) {
      await storeCampaign({ voyage });
      throw error;
    }
  }
}
async function discardVoyage(seed) {
  if (storedCampaign().voyage?.crossing.seed === seed) await storeCampaign({ voyage: null });
}
function valuesAfter({ crossing }) {
  const { location: location2, ship, status } = crossing;
  const values = {
    origin: location2?.system ?? "",
    originSpot: location2 ? spotOf(location2) : "",
    credits: String(ship.credits ?? ""),
    systems: systemLines(ship.systems),
    rushed: "",
    // A ship that fell short will want to try again.
    ...status === "arrived" && {
      destination: "",
      destinationSpot: "",
      destinationSurface: "",
      destinationLowGravity: "",
      via: "",
      deadlineDays: ""
    }
  };
  if (crossing.ruleset === "voidGate") return { ...values, rechargeMinutes: String(crossing.ship.rechargeMinutes) };
  return {
    ...values,
    originSurface: crossing.location?.surface ? "on" : "",
    originLowGravity: crossing.location?.lowGravity ? "on" : "",
    fuel: String(crossing.ship.fuel ?? ""),
    chargeMinutes: String(crossing.ship.chargeMinutes)
  };
}

// src/card.ts
function figure(name, value) {
  return { label: say(`figure.${name}`), value };
}
function voyageFigures({ crossing, fuelBurnt }) {
  const harmed = crossing.ship.systems.filter(({ id }) => crossing.damage.some(({ system }) => system === id));
  return [
    figure("time", duration(crossing.minutes)),
    ...crossing.ruleset === "aether" ? [figure("fuel", number(fuelBurnt))] : [],
    figure("credits", number(crossing.costCredits)),
    ...harmed.map(({ name, state }) => ({ label: name, value: say(`state.${state}`) }))
  ];
}
function cardOf(voyage, atlas, includeHidden) {
  const { status, location: location2, summary, timeline } = voyage.crossing;
  const place = publicTitle(atlas, location2);
  const figures2 = [...place ? [figure("location", place)] : [], ...voyageFigures(voyage)];
  const card = { status: say(`status.${status}`), figures: figures2 };
  return includeHidden ? card : { ...card, summary, log: timeline.map(({ text }) => text) };
}

// src/foundry/chat.ts
var SPEAKER = { alias: "Leygate" };
async function throwDice({ dice, bonus, target }, ruleset) {
  const roll = await new Roll(bonus ? `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : dice).evaluate();
  const flavor = target === null ? say("roll.mishap") : say(`roll.${ruleset}`, { target: String(target) });
  await roll.toMessage({ flavor, speaker: SPEAKER }, chatMode());
  return roll.dice.flatMap((die) => die.results.map(({ result }) => result));
}
async function postCard(card) {
  const html = await foundry.applications.handlebars.renderTemplate("modules/leygate/templates/card.hbs", { ...card });
  const message = { content: html.replaceAll("[", "\u2060["), speaker: SPEAKER };
  const mode = chatMode();
  if ("messageMode" in mode)
    await ChatMessage.create(ChatMessage.applyMode(message, mode.messageMode));
  else await ChatMessage.create(ChatMessage.applyRollMode(message, mode.rollMode));
}
function chatMode() {
  if ("applyMode" in ChatMessage) {
    const chosen2 = game.settings.get("core", "messageMode") ?? "";
    const known = chosen2 in CONFIG.ChatMessage.modes;
    return { messageMode: known ? chosen2 : "gm" };
  }
  const chosen = game.settings.get("core", "rollMode");
  return { rollMode: chosen && chosen in CONFIG.Dice.rollModes ? chosen : "gmroll" };
}

// src/requests.ts
var STARFARER_PASSES_UP_TO = 10;
function baseTrip({ atlas, values, systems }) {
  const includeHidden = Boolean(values.includeHidden);
  const ship = { credits: amount(values.credits), systems };
  if (atlas.ruleset === "voidGate") {
    return {
      ruleset: atlas.ruleset,
      map: atlas.map,
      includeHidden,
      ship: {
        ...ship,
        driveRating: amount(values.driveRating),
        thrusterRating: amount(values.thrusterRating),
        cryoTubes: Boolean(values.cryoTubes),
        rechargeMinutes: amount(values.rechargeMinutes)
      },
      navigator: values.astronavigation ? { skill: Number(values.astronavigation) } : null
    };
  }
  return {
    ruleset: atlas.ruleset,
    map: atlas.map,
    includeHidden,
    ship: {
      ...ship,
      fuel: amount(values.fuel),
      fuelCapacity: amount(values.fuelCapacity),
      speedReduction: Number(values.speedReduction) / 100,
      navCrew: amount(values.navCrew),
      chargeMinutes: amount(values.chargeMinutes)
    },
    navigator: {
      skill: amount(values.skill),
      attribute: amount(values.attribute),
      modifier: amount(values.modifier),
      pool: values.pool,
      autoSuccessUpTo: values.starfarer ? STARFARER_PASSES_UP_TO : null
    }
  };
}
function tripToPlan(form) {
  const { values } = form;
  if (!values.origin || !values.destination) throw new Mistake("mend.noPlaces");
  const trip = {
    ...baseTrip(form),
    origin: placeAt(values.origin, values.originSpot),
    destination: placeAt(values.destination, values.destinationSpot),
    objective: values.objective,
    via: names(values.via),
    avoid: names(values.avoid),
    deadlineMinutes: values.deadlineDays ? Math.round(Number(values.deadlineDays) * 24 * 60) : null,
    maxRoutes: 3
  };
  if (trip.ruleset === "voidGate") return trip;
  const place = (end) => ({
    ...trip[end],
    surface: Boolean(values[`${end}Surface`]),
    lowGravity: Boolean(values[`${end}LowGravity`])
  });
  return {
    ...trip,
    origin: place("origin"),
    destination: place("destination"),
    trim: Boolean(values.trim),
    rushed: Boolean(values.rushed),
    avoidDropZones: Boolean(values.avoidDropZones)
  };
}
function amount(text) {
  return text ? Number(text) : null;
}
function names(text) {
  return text.split(",").flatMap((name) => name.trim() || []);
}

// src/fly.ts
async function fly({ atlas, route, includeHidden, dice }) {
  const form = currentForm(atlas);
  const trip = { ...baseTrip(form), ...dice, includeHidden, legs: route.legs, askFor: ["check", "mishap"] };
  const client = connect(storedCampaign().address);
  const crossing = await playOut(
    client,
    "resolveCrossing",
    trip,
    async (pending, soFar) => {
      const faces = await throwDice(pending, atlas.ruleset);
      dice.seed = soFar.seed;
      dice.rolls.push({ id: pending.id, faces });
      return faces;
    }
  );
  let fuelBurnt = 0;
  if (crossing.ruleset === "aether") {
    const { fuel, fuelCapacity } = crossing.ship;
    fuelBurnt = Number(form.values.fuel || fuelCapacity) - (fuel ?? fuelCapacity);
  }
  const { actor } = form.values;
  const chores = actor ? ["stores", "damage", "time", "log"] : ["time", "log"];
  const voyage = { actor, crossing, fuelBurnt, chores };
  await storeCampaign({ voyage });
  await postCard(cardOf(voyage, atlas, includeHidden));
}

// src/routes.ts
async function findRoutes() {
  const [atlas, client] = [storedAtlas(), connect(storedCampaign().address)];
  if (!atlas) throw new Mistake("mend.noMap");
  const trip = tripToPlan(currentForm(atlas));
  const { routes } = await client.planRoute(trip);
  if (routes.some(({ legs }) => !legs.length)) throw new Mistake("mend.alreadyThere");
  const offers = routes.map(async (route) => {
    const isAether = "fuel" in route;
    const fees = !isAether && trip.ruleset === "voidGate" ? await gateFees(client, atlas, route, trip.ship) : [];
    const view = {
      title: route.systems.map((id) => systemTitle(atlas, id)).join(" \u2192 "),
      summary: route.summary,
      figures: [...figures(route), ...fees],
      notes: [...route.notices, ...isAether && route.trimAdvice ? [route.trimAdvice] : []].map(({ text }) => text).filter((text) => !route.summary.includes(text))
    };
    return { atlas, route, includeHidden: Boolean(trip.includeHidden), dice: { rolls: [] }, view };
  });
  return Promise.all(offers);
}
function figures(route) {
  const { odds, minutes } = route;
  return [
    ...["arrival", "safeArrival", "byDeadline"].flatMap((name) => {
      return odds[name] ? figure(name, percent(odds[name].value)) : [];
    }),
    figure("median", duration(minutes.median)),
    figure("max", duration(minutes.max)),
    ..."fuel" in route ? [figure("fuel", number(route.fuel))] : [],
    figure("credits", number(route.costCredits))
  ];
}
function gateFees(client, atlas, route, ship) {
  const fees = route.legs.map(async ({ kind, origin, destination, time, unit, interDistrict }) => {
    if (kind !== "gate" || !time || !unit) return [];
    const quote = await client.quoteGateJump({ ruleset: "voidGate", ship, gate: { time, unit, interDistrict } });
    const ends = { origin: systemTitle(atlas, origin?.system), destination: systemTitle(atlas, destination?.system) };
    const factors = quote.factors.map(({ label, value }) => `${number(value)} (${label})`).join(" \xD7 ");
    return [
      { label: say("figure.gateFee", ends), value: say("figure.fee", { credits: number(quote.costCredits), factors }) }
    ];
  });
  return Promise.all(fees).then((each) => each.flat());
}

// src/foundry/travel-window.ts
var ALL = ["trip", "routes", "voyage"];
var TravelWindow = class extends LeygateWindow {
  static PARTS = parts("trip", "voyage", "problem", "routes");
  static DEFAULT_OPTIONS = {
    id: "leygate-travel",
    window: { title: "LEYGATE.travel.title", resizable: true },
    position: { width: 780, height: 720 },
    actions: {
      setup: () => SetupWindow.open(),
      plan() {
        return this.#act(async () => {
          this.#offers = [];
          this.#offers = await findRoutes();
        });
      },
      fly(_, button) {
        return this.#act(async () => {
          const offer = this.#offers[Number(button.dataset.route)];
          if (offer && !storedCampaign().voyage) await fly(offer);
        });
      },
      apply(_, button) {
        return this.#act(() => applyVoyage(button.parentElement?.dataset.seed));
      },
      discard(_, button) {
        return this.#act(() => discardVoyage(button.parentElement?.dataset.seed));
      }
    }
  };
  partsAfterFailure = ALL;
  #offers = [];
  _prepareContext() {
    const [atlas, { voyage }] = [storedAtlas(), storedCampaign()];
    this.#offers = this.#offers.filter((offer) => !voyage && offer.atlas.loaded === atlas?.loaded);
    return Promise.resolve({
      tabs: {},
      problem: this.problem,
      groups: atlas && formGroups(currentForm(atlas)),
      routes: this.#offers.map(({ view }) => view),
      voyage: voyage && { ...voyage.crossing, figures: voyageFigures(voyage) }
    });
  }
  _onFirstRender() {
    this.element.addEventListener("change", ({ target }) => void this.#edit(target));
    return Promise.resolve();
  }
  async #edit({ name, type, value, checked }) {
    await editForm(name, type === "checkbox" && !checked ? "" : value);
    this.#offers = [];
    await this.render({ parts: ["checkbox", "select-one"].includes(type) ? ALL : ["routes"] });
  }
  #act(task) {
    return this.attempt(() => task().then(() => ALL));
  }
};

// src/main.ts
var api = {
  open: () => TravelWindow.open(),
  client: () => connect(storedCampaign().address),
  atlas: storedAtlas
};
Hooks.once("init", () => {
  registerSettings();
  for (const [key, type, icon] of [
    ["setup", SetupWindow, "fa-solid fa-plug"],
    ["travel", TravelWindow, "fa-solid fa-route"]
  ]) {
    const words = { name: `LEYGATE.${key}.open`, label: `LEYGATE.${key}.open`, hint: `LEYGATE.${key}.hint` };
    game.settings.registerMenu("leygate", key, { ...words, type, icon, restricted: true });
  }
  game.keybindings.register("leygate", "travel", {
    name: "LEYGATE.travel.title",
    editable: [{ key: "KeyL", modifiers: ["SHIFT"] }],
    restricted: true,
    onDown() {
      void api.open();
      return true;
    }
  });
  game.modules.get("leygate").api = api;
});
Hooks.on("renderActorDirectory", (_directory, element) => {
  if (!game.user.isGM || element.querySelector(".leygate-open")) return;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "leygate-open",
    textContent: say("travel.title"),
    onclick: api.open
  });
  element.querySelector(".header-actions")?.append(button);
});
Hooks.on("getSceneControlButtons", ({ tokens }) => {
  if (!tokens || !game.user.isGM) return;
  tokens.tools.leygate = {
    name: "leygate",
    title: "LEYGATE.travel.title",
    icon: "fa-solid fa-route",
    order: Object.keys(tokens.tools).length,
    button: true,
    onChange: () => void api.open()
  };
});
export {
  api
};
