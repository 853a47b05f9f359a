// Built from clients/foundry by `npm run build` in clients/. Do not edit.

// src/foundry/words.ts
function say(phrase, values = {}) {
  return game.i18n.format(`LEYGATE.${phrase}`, values);
}
function number(value, options) {
  return value.toLocaleString(game.i18n.lang, options);
}
function duration(exactMinutes) {
  const minutes = Math.round(exactMinutes);
  const parts2 = { day: Math.floor(minutes / 1440), hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 };
  return Object.entries(parts2).filter(([unit, count2]) => count2 || unit === "minute" && !minutes).map(([unit, count2]) => number(count2, { style: "unit", unit, unitDisplay: "long" })).join(" ");
}
function percent(chance) {
  const shown = chance > 0 && chance < 1 ? Math.min(Math.max(chance, 1e-3), 0.999) : chance;
  return number(shown, { style: "percent", maximumFractionDigits: 1 });
}

// src/foundry/chat.ts
var SPEAKER = { alias: "Leygate" };
var CHECKS = {
  aether: "roll.pilot",
  spikeDrill: "roll.pilot",
  voidGate: "roll.astronavigation"
};
function formulaOf({ dice, bonus }) {
  return bonus ? `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : dice;
}
function checkName(ruleset) {
  return say(CHECKS[ruleset] ?? "roll.check");
}
async function throwFormula(formula, flavor, speaker) {
  const roll = await new Roll(formula).evaluate();
  await roll.toMessage({ flavor, speaker: speaker ?? ChatMessage.getSpeaker() }, chatMode());
  return roll.dice.flatMap((die) => die.results.map(({ result }) => result));
}
function throwDice(pending, ruleset) {
  return throwFormula(formulaOf(pending), flavorOf(pending, ruleset), SPEAKER);
}
function flavorOf({ purpose, target }, ruleset) {
  if (purpose === "mishap" || purpose === "jump") return say(`roll.${purpose}`);
  if (target === null) return say("roll.other");
  return say("roll.against", { check: checkName(ruleset), target: String(target) });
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

// src/foundry/players.ts
var PATIENCE_MS = 6e4;
var DIALOG = "leygate-throw";
var latest;
function registerQueries() {
  game.settings.register("leygate", "playersThrow", {
    name: "LEYGATE.players.setting",
    hint: "LEYGATE.players.settingHint",
    scope: "world",
    config: true,
    type: Boolean,
    default: true
  });
  CONFIG.queries["leygate.throw"] = (question) => {
    if (latest?.id !== question.id) latest = { id: question.id, faces: answer(question) };
    return latest.faces;
  };
  CONFIG.queries["leygate.withdraw"] = ({ id }) => latest?.id === id ? closeDialog() : Promise.resolve(null);
}
function playerOf(actorId) {
  const actor = game.actors.get(actorId ?? "");
  if (!actor || !game.settings.get("leygate", "playersThrow")) return void 0;
  const owners = game.users.contents.filter(
    (user) => user.active && !user.isGM && actor.testUserPermission(user, "OWNER")
  );
  return owners.find(({ character }) => character?.id === actorId) ?? owners[0];
}
async function askToThrow(player, id, pending, ruleset) {
  const question = { id, ruleset, formula: formulaOf(pending) };
  const faces = await player.query("leygate.throw", question, { timeout: PATIENCE_MS }).catch(() => void 0);
  const isFace = (face) => Number.isInteger(face) && Number(face) >= 1 && Number(face) <= pending.sides;
  return Array.isArray(faces) && faces.length === pending.count && faces.every(isFace) ? faces : void 0;
}
function withdraw(player, id) {
  player.query("leygate.withdraw", { id }, { timeout: PATIENCE_MS }).catch(() => void 0);
}
async function answer({ ruleset, formula }) {
  await closeDialog();
  const check2 = checkName(ruleset);
  const wish = await foundry.applications.api.DialogV2.wait({
    id: DIALOG,
    window: { title: "Leygate" },
    content: `<p>${foundry.utils.escapeHTML(say("players.ask", { check: check2, formula }))}</p>`,
    buttons: [
      { action: "throw", label: "LEYGATE.players.throw", default: true },
      { action: "decline", label: "LEYGATE.players.decline" }
    ]
  });
  return wish === "throw" ? throwFormula(formula, check2) : null;
}
async function closeDialog() {
  await foundry.applications.instances.get(DIALOG)?.close();
  return null;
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
var EngineError = class extends LeygateError {
  name = "EngineError";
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
  /** List the systems that a ship can get to. */
  findReach = this.#method("findReach");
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
  #engine;
  #options;
  /** Takes the address of a service's root, such as `https://example.org/leygate`, or an engine in this browser. */
  constructor(source, options = {}) {
    this.#engine = typeof source === "string" ? void 0 : source;
    this.#address = typeof source === "string" ? source.replace(/\/+$/, "") : source.address;
    this.#options = options;
  }
  /** The installed rulesets, with their rules, rulings and house rules. */
  async listRulesets(options) {
    const path = this.#engine ? "rulesets.json" : "v1/rulesets";
    return await this.#send(path, "rulesets", void 0, options);
  }
  /** The service's OpenAPI document, which has the schemas of every installed ruleset. */
  async openApi(options) {
    return this.#send("openapi.json", "openapi", void 0, options);
  }
  /** Any operation of any installed ruleset, plugins included. The caller says what the result is. */
  async call(operation, request, options = {}) {
    const body = JSON.stringify(request);
    if (!this.#engine)
      return await this.#send(`v1/${operation}`, "rulesVersion", body, options);
    const reply = parseObject(await this.#engine.answer(operation, body, this.#timeoutMs(options), options.signal));
    if (isProblem(reply))
      throw new RefusalError(reply);
    return reply;
  }
  #timeoutMs(options) {
    return options.timeoutMs ?? this.#options.timeoutMs ?? 3e4;
  }
  #method(operation) {
    return (request, options) => this.call(operation, request, options);
  }
  /** `mark` is a field that tells Leygate's reply from any other JSON. */
  async #send(path, mark, body, options = {}) {
    const url = `${this.#address}/${path}`;
    const timeoutMs = this.#timeoutMs(options);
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

// ../typescript/dist/engine.js
var Engine = class {
  /** Of the folder of its files. */
  address;
  #onLoading;
  #worker;
  #isReady = false;
  #waiting = [];
  #running;
  #timer;
  /** Loading takes some seconds, which `onLoading` should tell the user of. */
  constructor(folder, onLoading = () => void 0) {
    this.address = new URL(folder, location.href).href.replace(/\/+$/, "");
    this.#onLoading = onLoading;
  }
  /** Begins to load it, ahead of the first call. */
  start() {
    if (this.#worker)
      return;
    this.#worker = new Worker(`${this.address}/worker.js`, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => this.#fail(message);
    this.#onLoading(true);
  }
  /** The body of the reply. The time counts from when the job begins, so not while it loads or waits its turn. */
  answer(operation, body, timeoutMs, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { operation, body, timeoutMs, resolve, reject };
      signal?.addEventListener("abort", () => {
        this.#waiting = this.#waiting.filter((other) => other !== job);
        job.reject(signal.reason);
      });
      this.#waiting.push(job);
      this.start();
      this.#runNext();
    });
  }
  #hear(message) {
    if (this.#isReady) {
      this.#endJob()?.resolve(message);
    } else {
      this.#isReady = true;
      this.#onLoading(false);
    }
    this.#runNext();
  }
  #runNext() {
    if (!this.#isReady || this.#running)
      return;
    this.#running = this.#waiting.shift();
    if (!this.#running)
      return;
    const { operation, body, timeoutMs } = this.#running;
    this.#timer = setTimeout(() => this.#restart(`That took over ${timeoutMs / 1e3} seconds`), timeoutMs);
    this.#worker?.postMessage({ operation, body });
  }
  #endJob() {
    const job = this.#running;
    clearTimeout(this.#timer);
    this.#running = void 0;
    return job;
  }
  #fail(cause) {
    if (this.#isReady) {
      this.#restart("That was too much for this browser's memory");
      return;
    }
    this.#stop();
    this.#onLoading(false);
    const advice = "Check that its files are all there, use a current browser, and try again.";
    const error = new EngineError(`The engine did not load from ${this.address}. ${advice}`, { cause });
    for (const job of this.#waiting.splice(0))
      job.reject(error);
  }
  /** Only the running job is lost, as the engine keeps nothing from one to the next. */
  #restart(why) {
    const advice = "Try a shorter trip or a smaller map.";
    this.#endJob()?.reject(new EngineError(`${why}, so it was stopped, and nothing has changed. ${advice}`));
    this.#stop();
    this.start();
  }
  #stop() {
    this.#worker?.terminate();
    this.#worker = void 0;
    this.#isReady = false;
  }
};

// ../typescript/dist/seeds.js
function newSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// ../typescript/dist/campaign/values.js
function isFields(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function keysOf(...objects) {
  return [...new Set(objects.flatMap((object) => Object.keys(object)))];
}
function same(first, second) {
  if ((first ?? null) === (second ?? null))
    return true;
  if (Array.isArray(first) && Array.isArray(second)) {
    return first.length === second.length && first.every((item, at) => same(item, second[at]));
  }
  return isFields(first) && isFields(second) && keysOf(first, second).every((key) => same(first[key], second[key]));
}
function withoutNulls(value) {
  if (Array.isArray(value))
    return value.map(withoutNulls);
  if (!isFields(value))
    return value;
  const present = Object.entries(value).filter(([, item]) => item !== null && item !== void 0);
  return Object.fromEntries(present.map(([key, item]) => [key, withoutNulls(item)]));
}

// ../typescript/dist/phrases.js
var DAY = 24 * 60;
function figure(number2) {
  return number2.toLocaleString("en").replace("-", "\u2212");
}
function count(number2, noun, plural = `${noun}s`) {
  return `${figure(number2)} ${number2 === 1 ? noun : plural}`;
}
function words(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[A-Z]|\d+/g, (part) => ` ${part.toLowerCase()}`);
}
function duration2(minutes) {
  const whole = Math.round(minutes);
  const units = { d: Math.floor(whole / DAY), h: Math.floor(whole % DAY / 60), min: whole % 60 };
  const parts2 = [];
  for (const [unit, number2] of Object.entries(units)) {
    if (number2)
      parts2.push(`${number2} ${unit}`);
  }
  return parts2.join(" ") || "0 min";
}
function dateText(minute) {
  const clock = [Math.floor(minute % DAY / 60), minute % 60].map((part) => String(part).padStart(2, "0"));
  return `Day ${Math.floor(minute / DAY) + 1}, ${clock.join(":")}`;
}

// ../typescript/dist/schemas.js
var POOL = /\b(\d+d\d+)kh(\d+)\b/g;
var NAMES = {
  leyLine: "Ley-line",
  leyLines: "Ley-lines",
  minutes: "Time",
  oddQ: "Odd columns lower",
  evenQ: "Even columns lower",
  oddR: "Odd rows further right",
  evenR: "Even rows further right"
};
function plainDice(text) {
  return text.replace(POOL, "$1 (best $2)");
}
function inWords(name) {
  const text = String(name);
  return NAMES[text] ?? (/^[a-z]/.test(text) ? words(text) : plainDice(text));
}
function labelFor(name, title) {
  const [, stem = name, unit] = /^(.+)(Minutes|Credits|Years|Hexes)$/.exec(name) ?? [];
  const label = title ?? inWords(stem);
  if (!unit || unit === "Minutes" || label.toLowerCase().includes(unit.toLowerCase()))
    return label;
  return `${label} (${unit.toLowerCase()})`;
}
function readField(name, given, schemas) {
  const resolve = (schema2) => {
    const plain = schema2.anyOf?.find(({ type }) => type !== "null") ?? schema2;
    return plain.$ref ? schemas[plain.$ref.split("/").at(-1) ?? ""] ?? {} : plain;
  };
  const schema = resolve(given);
  const { properties = {}, required = [] } = schema.items ? resolve(schema.items) : schema;
  const fields = Object.entries(properties).map(([key, inner]) => {
    return { ...readField(key, inner, schemas), isRequired: required.includes(key) };
  });
  const label = labelFor(name, given.title ?? given.anyOf?.find(({ title }) => title)?.title);
  return {
    name,
    label,
    description: given.description ?? "",
    isRequired: false,
    schema,
    // The service writes out a star's empty list of tags.
    default: name === "tags" ? [] : given.default,
    fields
  };
}
function fieldAt(root, ...path) {
  return path.reduce((field, name) => field?.fields.find((inner) => inner.name === name), root);
}
function fieldsBut(parent, ...names) {
  return parent?.fields.filter(({ name }) => !names.includes(name)) ?? [];
}
function choicesOf({ schema }) {
  return schema.const === void 0 ? schema.enum : [schema.const];
}
function isShare({ schema }) {
  return schema.exclusiveMaximum === 1;
}
function hintFor(field) {
  const { description } = field;
  return description && !description.includes("`") && !isShare(field) ? description : void 0;
}

// ../typescript/dist/rulesets.js
var MANAGED = [
  ...["ruleset", "houseRules", "map", "includeHidden", "discovered", "ship", "navigator"],
  ...["seed", "rolls", "askFor", "rerolls"],
  ...["legs", "origin", "destination", "calls", "objective", "compare", "maxRoutes", "routeIndex", "carryOn"]
];
function readRules(info, { paths, components }) {
  const bodyOf = (operation) => paths[`/v1/${operation}`]?.post.requestBody.content["application/json"];
  const requests = {};
  for (const operation of info.operations) {
    const schema = bodyOf(operation)?.schema;
    const $ref = schema?.discriminator?.mapping[info.name] ?? schema?.$ref;
    requests[operation] = readField(operation, { $ref }, components.schemas);
  }
  const trip = requests.planRoute;
  const connections = fieldAt(trip, "map")?.fields.find((list) => fieldAt(list, "stops") ?? fieldAt(list, "between"));
  const noun = connections?.label.toLowerCase().replace(/s$/, "") ?? "connection";
  const exampleMap = bodyOf("planRoute")?.examples[info.name]?.value.map;
  return { ...info, requests, trip, connections, noun, exampleMap };
}
async function readRulesets(client, options) {
  const [{ rulesets: rulesets2 }, openApi] = await Promise.all([client.listRulesets(options), client.openApi(options)]);
  return rulesets2.map((info) => readRules(info, openApi));
}

// ../typescript/dist/campaign/labels.js
var COLUMNS = 32;
var ROWS = 40;
var LABEL = /^(?:(.+?)[ ,:]+)??(?:(\d\d)(\d\d)|(-?\d{1,6}), ?(-?\d{1,6}))$/;
function fold(text) {
  return text.normalize("NFKC").replace(/[‘’]/g, "'").toLowerCase().replace(/\s+/g, " ").trim();
}
function sectorOf({ col, row }) {
  return { x: Math.floor((col - 1) / COLUMNS), y: Math.floor((row - 1) / ROWS) };
}
function byPosition({ x, y }) {
  return `Sector (${x},${y})`;
}
var sectorsOfMaps = /* @__PURE__ */ new WeakMap();
function sectorsOf(map) {
  const known = sectorsOfMaps.get(map);
  if (known)
    return known;
  const listed = (map.sectors ?? []).filter(({ x, y }) => Boolean(map.labelsBySector) || x === 0 && y === 0);
  const positions = new Map(listed.map(({ x, y }) => [byPosition({ x, y }), { x, y }]));
  for (const { hex, hidden } of map.labelsBySector ? map.systems : []) {
    if (hex && !hidden)
      positions.set(byPosition(sectorOf(hex)), sectorOf(hex));
  }
  if (!positions.size)
    positions.set(byPosition({ x: 0, y: 0 }), { x: 0, y: 0 });
  const sectors = [...positions].map(([position, { x, y }]) => {
    const entry = listed.findLast((each) => each.x === x && each.y === y);
    const name = entry?.name ?? (positions.size === 1 ? map.name : void 0) ?? position;
    return { x, y, name, names: [position, name, entry?.abbreviation ?? name].map(fold) };
  });
  for (const sector of sectors) {
    if (sectors.filter(({ names }) => names.includes(fold(sector.name))).length > 1)
      sector.name = byPosition(sector);
  }
  sectors.sort((first, second) => first.x - second.x || first.y - second.y);
  sectorsOfMaps.set(map, sectors);
  return sectors;
}
function hexLabel(map, hex) {
  const { x, y } = map.labelsBySector ? sectorOf(hex) : { x: 0, y: 0 };
  const numbers = [hex.col - x * COLUMNS, hex.row - y * ROWS];
  if (numbers.some((number2) => number2 < 0 || number2 > 99))
    return numbers.join(",");
  return numbers.map((number2) => String(number2).padStart(2, "0")).join("");
}
function hexName(map, hex) {
  if (!map.labelsBySector)
    return hexLabel(map, hex);
  const sectors = sectorsOf(map);
  const gap = ({ x, y }) => Math.abs(hex.col - (x + 0.5) * COLUMNS - 0.5) + Math.abs(hex.row - (y + 0.5) * ROWS - 0.5);
  const nearest = sectors.reduce((best, each) => gap(each) < gap(best) ? each : best);
  const isOnMap2 = byPosition(nearest) === byPosition(sectorOf(hex));
  const label = isOnMap2 ? hexLabel(map, hex) : `${hex.col - nearest.x * COLUMNS},${hex.row - nearest.y * ROWS}`;
  return sectors.length > 1 ? `${nearest.name} ${label}` : label;
}
function hexesCalled(map, text) {
  const found = LABEL.exec(fold(text));
  if (!found)
    return [];
  const [, name, figures2] = found;
  const [col, row] = [Number(found[2] ?? found[4]), Number(found[3] ?? found[5])];
  const { x, y } = sectorOf({ col, row });
  if (figures2 && (x || y) && (map.labelsBySector || name && map.sectors?.length))
    return [];
  const sectors = sectorsOf(map).filter(({ names }) => !name || names.includes(name));
  return sectors.map((sector) => ({ col: col + sector.x * COLUMNS, row: row + sector.y * ROWS }));
}

// ../typescript/dist/campaign/maps.js
var indexes = /* @__PURE__ */ new WeakMap();
function systemOf(map, id) {
  let index = indexes.get(map.systems);
  if (!index) {
    index = new Map(map.systems.map((system) => [system.id, system]));
    indexes.set(map.systems, index);
  }
  return index.get(id ?? "");
}
function titleOf(thing) {
  return thing.name ?? thing.id;
}
function starName(map, system) {
  const title = titleOf(system);
  return system.hex && title === hexLabel(map, system.hex) ? hexName(map, system.hex) : title;
}
function starTitles(map) {
  const counts = /* @__PURE__ */ new Map();
  for (const system of map.systems) {
    const name = starName(map, system).toLowerCase();
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const titles = /* @__PURE__ */ new Map();
  for (const system of map.systems) {
    const name = starName(map, system);
    const isShared = counts.get(name.toLowerCase()) !== 1;
    titles.set(system.id, isShared ? `${name} (${system.hex ? hexName(map, system.hex) : system.id})` : name);
  }
  return titles;
}
function placeCalled(map, label) {
  const hexes = hexesCalled(map, label);
  const stars = hexes.flatMap((hex) => map.systems.find((system) => same(system.hex, hex)) ?? []);
  if (stars.length === 1)
    return { system: stars[0]?.id };
  if (hexes.length === 1)
    return { hex: hexes[0] };
  if (hexes.length)
    return `Say which sector is meant: ${hexes.map((hex) => hexName(map, hex)).join(" or ")}.`;
  const example = hexName(map, map.systems.find(({ hex }) => hex)?.hex ?? { col: 3, row: 4 });
  return `"${label}" is no hex of this map. Write one such as ${example}.`;
}
function placeInWords(place, nameOf) {
  const { system, region, site, between } = place ?? {};
  if (between)
    return `between ${nameOf(between.origin)} and ${nameOf(between.toward)}`;
  if (!system)
    return place?.hex ? "an empty hex" : "an unknown place";
  const names = [nameOf(system)];
  if (region)
    names.unshift(nameOf(system, region));
  if (site)
    names.unshift(nameOf(system, region ?? "", site));
  return names.join(", ") + (place?.inPort && !region ? " port" : "");
}
function placeName(map, place) {
  if (place?.hex && !place.system)
    return `empty hex ${hexName(map, place.hex)}`;
  return placeInWords(place, (systemId, regionId, siteId) => {
    const system = systemOf(map, systemId);
    const region = system?.regions?.find(({ id }) => id === regionId);
    if (siteId)
      return region?.sites?.find(({ id }) => id === siteId)?.name ?? siteId;
    return regionId ? region?.name ?? regionId : system ? starName(map, system) : systemId;
  });
}
function stopsOf(connection) {
  return connection.stops ?? connection.between ?? [];
}
function connectionLists(map) {
  const joinsStars = (item) => isFields(item) && Array.isArray(item.stops ?? item.between);
  const lists = [];
  for (const [name, value] of Object.entries(map)) {
    if (Array.isArray(value) && value.some(joinsStars))
      lists.push([name, value]);
  }
  return lists;
}
function axial({ col, row }, layout) {
  const [across, along] = layout.endsWith("Q") ? [col, row] : [row, col];
  const shift = layout.startsWith("odd") ? Math.floor(across / 2) : Math.ceil(across / 2);
  return [across, along - shift];
}
function hexesBetween(map, first, second) {
  const from = systemOf(map, first)?.hex;
  const to = systemOf(map, second)?.hex;
  if (!from || !to)
    return void 0;
  const [q0, r0] = axial(from, map.hexLayout ?? "oddQ");
  const [q1, r1] = axial(to, map.hexLayout ?? "oddQ");
  return Math.max(Math.abs(q0 - q1), Math.abs(r0 - r1), Math.abs(q0 + r0 - q1 - r1));
}
function hopsOf(map, line) {
  const stops = stopsOf(line);
  return line.hopHexes ?? stops.slice(1).map((stop, at) => hexesBetween(map, stops[at], stop) ?? 1);
}

// ../typescript/dist/campaign/patches.js
function identityOf(item) {
  const ends = Array.isArray(item.between) ? item.between.toSorted() : void 0;
  return JSON.stringify(item.id ?? item.name ?? item.line ?? ends ?? item.place ?? item);
}
function isFieldsList(value) {
  return Array.isArray(value) && value.every(isFields);
}
function patchList(now, from, to) {
  const find = (list, item) => list.find((other) => identityOf(other) === identityOf(item));
  const patched = [];
  for (const item of now) {
    const [before, after] = [find(from, item), find(to, item)];
    if (after)
      patched.push(patchFields(item, before ?? {}, after));
    else if (!before)
      patched.push(item);
  }
  const added = to.filter((item) => !find(from, item) && !find(now, item));
  return [...patched, ...added];
}
function patchFields(now, from, to) {
  const patched = { ...now };
  for (const key of keysOf(from, to)) {
    if (same(from[key], to[key]))
      continue;
    const [current, before, after] = [now[key], from[key] ?? [], to[key] ?? []];
    if (isFieldsList(current) && isFieldsList(before) && isFieldsList(after) && !same(current, before)) {
      patched[key] = patchList(current, before, after);
    } else {
      patched[key] = to[key];
    }
  }
  return withoutNulls(patched);
}

// ../typescript/dist/campaign/secrets.js
function unhidden(things) {
  return things.filter((thing) => !thing.hidden);
}
function publicConnection(map, connection) {
  const all = stopsOf(connection);
  const stops = all.filter((id) => !systemOf(map, id)?.hidden);
  if (connection.hidden || stops.length < 2)
    return null;
  if (stops.length === all.length)
    return connection;
  const hops = hopsOf(map, connection);
  const hopHexes = stops.slice(1).map((stop, at) => {
    const passed = hops.slice(all.indexOf(stops[at] ?? ""), all.indexOf(stop));
    return passed.reduce((total, hexes) => total + hexes, 0);
  });
  return { ...connection, stops, hopHexes };
}
var publicMaps = /* @__PURE__ */ new WeakMap();
function publicMap(map) {
  const known = publicMaps.get(map);
  if (known)
    return known;
  const systems2 = unhidden(map.systems).map((system) => ({
    ...system,
    regions: system.regions && unhidden(system.regions).map((region) => ({ ...region, sites: region.sites && unhidden(region.sites) })),
    reachableFrom: system.reachableFrom?.filter((id) => !systemOf(map, id)?.hidden)
  }));
  const shown = { ...map, systems: systems2 };
  for (const [name, connections] of connectionLists(map)) {
    shown[name] = connections.flatMap((connection) => publicConnection(map, connection) ?? []);
  }
  publicMaps.set(map, shown);
  return shown;
}
function childrenOf(value) {
  return typeof value === "object" && value !== null ? Object.values(value) : [];
}
function textsIn(value) {
  return typeof value === "string" ? [value] : childrenOf(value).flatMap(textsIn);
}
function thingsIn(value) {
  const own = isFields(value) && typeof value.id === "string" ? [value] : [];
  return [...own, ...childrenOf(value).flatMap(thingsIn)];
}
function patternOf(names) {
  const longestFirst = names.filter((name) => name.trim()).sort((a, b) => b.length - a.length);
  const choice = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|") || "(?!)";
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${choice})(?![\\p{L}\\p{N}])`, "gu");
}
var Secrets = class {
  /** The ids and names that are looked for. */
  words;
  /** Those of the open things. They give nothing away, and nor does "Last Ember" tell of a hidden "Ember". */
  openWords;
  #pattern;
  constructor(things, openThings = []) {
    const wordsOf = (thing) => [thing.id, titleOf(thing)];
    this.openWords = new Set(openThings.flatMap(wordsOf));
    this.words = new Set(things.flatMap(wordsOf).filter((word) => !this.openWords.has(word)));
    const names = things.map(titleOf).filter((name) => this.words.has(name));
    const secretName = patternOf(names);
    this.#pattern = patternOf([...names, ...openThings.map(titleOf).filter((name) => name.search(secretName) >= 0)]);
  }
  foundIn(value) {
    const candidates = textsIn(value).flatMap((text) => [text, ...text.match(this.#pattern) ?? []]);
    return [...new Set(candidates.filter((word) => this.words.has(word)))];
  }
  areIn(value) {
    return this.foundIn(value).length > 0;
  }
  /** Whether a value tells of one that a later map lacks, neither hidden nor revealed: it was renamed or deleted. */
  outlastIn(value, later) {
    return this.foundIn(value).some((word) => !later.words.has(word) && !later.openWords.has(word));
  }
  blankedOut(text) {
    return text.replace(this.#pattern, (name) => this.words.has(name) ? "\u2026" : name);
  }
};
var secretsOfMaps = /* @__PURE__ */ new WeakMap();
function secretsOf(map) {
  const secrets = secretsOfMaps.get(map) ?? new Secrets(thingsIn(map), thingsIn(publicMap(map)));
  secretsOfMaps.set(map, secrets);
  return secrets;
}

// ../typescript/dist/campaign/history.js
var placeKey = (...ids) => `place ${ids.filter(Boolean).join("/")}`;
var hexKey = ({ col, row }) => `hex ${col},${row}`;
var lineKey = (id) => `line ${id}`;
var linkKey = (ends) => `link ${ends.toSorted().join("/")}`;
var thingsOfMaps = /* @__PURE__ */ new WeakMap();
function thingsOf(map) {
  const known = thingsOfMaps.get(map);
  if (known)
    return known;
  const things = /* @__PURE__ */ new Map();
  for (const system of map.systems) {
    things.set(placeKey(system.id), { name: titleOf(system), hidden: Boolean(system.hidden) });
    for (const region of system.regions ?? []) {
      const hidden = Boolean(system.hidden) || Boolean(region.hidden);
      things.set(placeKey(system.id, region.id), { name: titleOf(region), hidden });
      for (const site of region.sites ?? []) {
        const thing = { name: titleOf(site), hidden: hidden || Boolean(site.hidden) };
        things.set(placeKey(system.id, region.id, site.id), thing);
      }
    }
  }
  for (const connection of connectionLists(map).flatMap(([, list]) => list)) {
    const key = connection.id ? lineKey(connection.id) : linkKey(stopsOf(connection));
    const hidden = !publicConnection(map, connection) || Boolean(things.get(key)?.hidden);
    things.set(key, { name: connection.name ?? connection.id ?? "", hidden });
  }
  thingsOfMaps.set(map, things);
  return things;
}
function keysIn(value) {
  if (!isFields(value))
    return Array.isArray(value) ? value.flatMap(keysIn) : [];
  const { system, region, site, line, origin, toward, between } = value;
  const ends = Array.isArray(between) ? between : [];
  const keys = [origin, toward, ...ends].filter((id) => typeof id === "string").map((id) => placeKey(id));
  if (typeof system === "string")
    keys.push(placeKey(system), placeKey(system, region), placeKey(system, region, site));
  if (typeof line === "string")
    keys.push(lineKey(line));
  if (ends.length)
    keys.push(linkKey(ends));
  return [...keys, ...Object.values(value).flatMap(keysIn)];
}
function trackOf({ request, result }) {
  const systems2 = [request.origin?.system, request.legs?.[0]?.origin?.system];
  for (const { passes = [], location: location2 } of result.timeline) {
    systems2.push(...passes.map(({ system }) => system), location2?.system);
  }
  const known = systems2.filter((system) => typeof system === "string");
  return known.filter((system, at) => system !== known[at - 1]);
}
function toldBy(entry) {
  if (entry.kind === "correction") {
    const [from, to] = [entry.from, entry.to].map(({ ship }) => isFieldsList(ship?.rutters) ? ship.rutters : []);
    const only = (these = [], those = []) => these.filter((a) => !those.some((b) => same(a, b)));
    return { keys: keysIn([entry.to.location, only(from, to), only(to, from)]), text: entry.note };
  }
  const { summary, timeline, notices, pending, location: location2, rolls } = entry.result;
  const keys = keysIn([{ ...entry.request, map: null, ship: null }, entry.destination, location2, timeline]);
  const track = entry.request.includeHidden ? trackOf(entry) : [];
  keys.push(...track.slice(1).map((system, at) => linkKey([system, track[at] ?? ""])));
  const texts = [...timeline, ...notices].map(({ text }) => text);
  const options = [pending, ...rolls].map((roll) => roll?.options);
  return { keys, text: textsIn([entry.title, summary, pending?.text, texts, options]).join("\n") };
}
function toldOf(entry, map) {
  const { keys, text: written } = toldBy(entry);
  const spelt = (words2) => entry.kind === "correction" ? words2.toLowerCase() : words2;
  const text = spelt(written);
  const things = [...thingsOf(map)];
  const told = new Set(keys);
  const candidates = things.filter(([, { name }]) => name && text.includes(spelt(name)));
  for (const name of new Set(text.match(patternOf(candidates.map(([, thing]) => spelt(thing.name)))))) {
    const namesakes = candidates.filter(([, thing]) => spelt(thing.name) === name);
    if (namesakes.some(([key]) => told.has(key)))
      continue;
    if (namesakes.length > 1 && namesakes.some(([, { hidden }]) => !hidden))
      continue;
    for (const [key] of namesakes)
      told.add(key);
  }
  return things.filter(([key]) => told.has(key));
}
function secretsOn(map, { names, secrets }) {
  const keys = /* @__PURE__ */ new Set([...Object.keys(names), ...secrets]);
  return [...keys].filter((key) => thingsOf(map).get(key)?.hidden ?? secrets.includes(key));
}
function withMemory(entry, map) {
  const ownMap = entry.kind === "correction" ? null : entry.request.map;
  const told = [...toldOf(entry, map), ...ownMap ? toldOf(entry, ownMap) : []];
  const names = Object.fromEntries(told.map(([key, { name }]) => [key, name]));
  const places = entry.kind === "correction" ? [entry.to.location] : [entry.request.origin, entry.request.legs?.[0]?.origin];
  for (const place of places) {
    if (place?.hex)
      names[hexKey(place.hex)] = placeName(map, place);
  }
  const secrets = told.filter(([key, { hidden }]) => hidden || entry.secrets.includes(key)).map(([key]) => key);
  return { ...entry, names, secrets: secretsOn(map, { names, secrets }) };
}
var notesOnMaps = /* @__PURE__ */ new WeakMap();
function memoryOn(map, entry) {
  if (entry.kind !== "correction" || !entry.note)
    return entry;
  const notes2 = notesOnMaps.get(map) ?? /* @__PURE__ */ new WeakMap();
  notesOnMaps.set(map, notes2);
  let memory = notes2.get(entry);
  if (!memory) {
    const names = Object.fromEntries(toldOf(entry, map).map(([key, { name }]) => [key, name]));
    memory = { names: { ...names, ...entry.names }, secrets: entry.secrets };
    notes2.set(entry, memory);
  }
  return memory;
}
function withMap(campaign, map) {
  const log = campaign.log.map((entry) => {
    const old = memoryOn(campaign.map, entry);
    const secrets = secretsOn(map, { names: old.names, secrets: secretsOn(campaign.map, old) });
    const isKnown = same(secrets, entry.secrets) && same(old.names, entry.names);
    return isKnown ? entry : { ...entry, names: old.names, secrets };
  });
  const report = campaign.report?.map((remark) => {
    return secretsOf(campaign.map).outlastIn(remark.text, secretsOf(map)) ? { ...remark, hidden: true } : remark;
  });
  return { ...campaign, map, log, ...report && { report } };
}
function placeIn({ names }, place) {
  const label = place?.hex && names[hexKey(place.hex)];
  if (label)
    return label;
  return placeInWords(place, (system, region, site) => {
    const star = names[placeKey(system)];
    return names[placeKey(system, region, site)] ?? (star && (site ?? region)) ?? "a place that has left the map";
  });
}
function lineIn({ names }, id) {
  return names[lineKey(id)] ?? "a line that has left the map";
}

// ../typescript/dist/campaign/model.js
var CampaignError = class extends Error {
  name = "CampaignError";
};
var Doubt = class extends CampaignError {
  anyway;
  name = "Doubt";
  constructor(message, anyway) {
    super(message);
    this.anyway = anyway;
  }
};

// ../typescript/dist/campaign/books.js
var YEAR = 365 * DAY;
function isBroken({ state }) {
  return (state ?? "working") !== "working";
}
function repairsDue(ship) {
  return (ship?.systems?.filter(isBroken).length ?? 0) + (ship?.wrecked ? 1 : 0) + (ship?.driveHits ? 1 : 0);
}
function afterCorrection(now, { from, to, credits, fuel, tank }) {
  const ship = patchFields(now.ship, from.ship ?? {}, to.ship ?? {});
  if (typeof credits === "number")
    ship.credits = (ship.credits ?? 0) + credits;
  if (typeof fuel === "number")
    ship.fuel = (ship.fuel ?? now.ship.fuelCapacity ?? tank ?? 0) + fuel;
  return {
    ship,
    navigator: patchFields(now.navigator, from.navigator ?? {}, to.navigator ?? {}),
    location: to.location === void 0 ? now.location : to.location
  };
}
function aged(rutters, minutes) {
  return rutters.map((rutter) => {
    return { ...rutter, ageYears: Number((Number(rutter.ageYears ?? 0) + minutes / YEAR).toFixed(8)) };
  });
}
function afterHunting(ship, minutes) {
  const later = { ...ship };
  if (ship.rutters)
    later.rutters = aged(ship.rutters, minutes);
  if (typeof ship.chargeMinutes === "number")
    later.chargeMinutes = Math.max(0, ship.chargeMinutes - minutes);
  return later;
}
function returnedShip(before, { request, result }) {
  if (!request.ship || !result.ship)
    return before;
  const ship = withoutNulls(result.ship);
  if (before.credits && before.credits < 0)
    ship.credits = (ship.credits ?? 0) + before.credits;
  const sent = new Set([...request.ship.rutters ?? [], ...ship.rutters ?? []].map(identityOf));
  const unsent = before.rutters?.filter((rutter) => !sent.has(identityOf(rutter)));
  if (unsent?.length)
    ship.rutters = [...ship.rutters ?? [], ...aged(unsent, result.minutes)];
  return ship;
}
function afterEntry(now, entry, shipId) {
  if (entry.kind === "correction")
    return afterCorrection(now, entry);
  const { kind, sides, result } = entry;
  if (result.pending)
    return now;
  if (sides?.[0].shipId === shipId)
    return { ...now, ship: afterHunting(now.ship, result.minutes) };
  const location2 = withoutNulls(result.location ?? (kind === "voyage" ? null : now.location));
  return { ship: returnedShip(now.ship, entry), navigator: now.navigator, location: location2 };
}

// ../typescript/dist/campaign/plans.js
function withDeadlinesMoved(plan, by) {
  const moved = ({ deadlineMinutes }) => {
    return { deadlineMinutes: typeof deadlineMinutes === "number" ? deadlineMinutes + by : null };
  };
  const calls = plan.calls?.length ? plan.calls.map((call) => ({ ...call, ...moved(call) })) : null;
  return withoutNulls({ ...plan, ...moved(plan), calls });
}
function planAt(kept, minute) {
  return withDeadlinesMoved(kept, -minute);
}
function datedPlan(plan, minute) {
  return withDeadlinesMoved(plan, minute);
}
function plannedAs(index, sent, planned) {
  const place = sent[index]?.place;
  const isAtItsStar = (call) => call.place.system === place?.system;
  const isAtItsPlace = (call) => same(call.place, place);
  for (const isLike of [isAtItsStar, isAtItsPlace]) {
    const alike = planned.filter(isLike);
    if (alike.length === sent.filter(isLike).length)
      return alike[sent.slice(0, index).filter(isLike).length];
  }
  return planned.find(isAtItsStar);
}
function stopsLeft({ plan = {}, request, result }) {
  const planned = (plan.calls ?? []).map((call) => ({ ...call }));
  const made = (result.calls ?? []).map(({ index }) => plannedAs(index, request.calls ?? [], planned));
  const calls = planned.filter((call) => !made.includes(call));
  if (result.next && request.via)
    return { calls, via: result.next.via ?? null };
  let via = plan.via ?? [];
  for (const { location: location2 } of result.timeline) {
    if (via.length && location2?.system === via[0])
      via = via.slice(1);
  }
  return { calls, via };
}
function endsJourney(entry) {
  const { result, destination, plan } = entry;
  const { via, calls } = stopsLeft(entry);
  if (calls?.length)
    return false;
  if (result.status === "arrived")
    return !destination || destination.system === result.location?.system;
  if (result.status !== "displaced" || via?.length)
    return false;
  if (!destination)
    return Boolean(plan?.calls?.length);
  return Object.entries(destination).every(([part, value]) => !value || same(value, result.location?.[part]));
}
function planAfter(entry) {
  const { plan = {}, request, result, destination } = entry;
  if (result.pending)
    return plan;
  const rest = { ...plan, origin: null, rushed: null };
  const isOfThePlan = same(destination, plan.destination) && Boolean(destination ?? plan.calls);
  if (isOfThePlan && endsJourney(entry)) {
    Object.assign(rest, {
      destination: null,
      via: null,
      avoid: null,
      calls: null,
      callOrder: null,
      deadlineMinutes: null
    });
  } else if (isOfThePlan) {
    const { via, calls } = stopsLeft(entry);
    Object.assign(rest, { via: via?.length ? via : null, calls: calls?.length ? calls : null });
    for (const name of ["avoid", "avoidTags"]) {
      if (request[name]?.length && result.next && !result.next[name]?.length)
        rest[name] = null;
    }
  }
  return withoutNulls(rest);
}
function replanned(now, voyage, instead) {
  const left = planAfter(voyage);
  const isNewTrip = !(left.destination ?? left.calls) && Boolean(now.destination ?? now.calls);
  return isNewTrip ? now : patchFields(instead, left, now);
}

// ../typescript/dist/campaign/state.js
function shipOf(campaign, shipId) {
  const ship = campaign.ships.find(({ id }) => id === shipId);
  if (!ship)
    throw new CampaignError("That ship is no longer in the campaign.");
  return ship;
}
function shipsOf({ shipId, sides }) {
  return sides?.flatMap((side) => side.shipId ?? []) ?? [shipId];
}
function entriesOf(campaign, ...shipIds) {
  return campaign.log.filter((entry) => shipsOf(entry).some((id) => shipIds.includes(id)));
}
function minutesOf(entry) {
  if (entry.kind === "correction")
    return entry.minutes;
  return entry.result.pending ? 0 : entry.result.minutes;
}
function logOf(campaign, shipId) {
  const { minute, ...start } = shipOf(campaign, shipId).start;
  const log = [];
  for (const entry of entriesOf(campaign, shipId)) {
    const { endMinute: startMinute = minute, after: before = start } = log.at(-1) ?? {};
    const endMinute = Math.max(0, startMinute + minutesOf(entry));
    log.push({ entry, startMinute, endMinute, before, after: afterEntry(before, entry, shipId) });
  }
  return log;
}
function stateOf(campaign, shipId) {
  const { start, plan } = shipOf(campaign, shipId);
  const log = logOf(campaign, shipId);
  const { after = start, endMinute: minute = start.minute } = log.at(-1) ?? {};
  const rolled = log.map(({ entry }) => entry).findLast((entry) => entry.kind !== "correction");
  return { ...after, minute, plan: planAt(plan, minute), pending: rolled?.result.pending ? rolled : null };
}
function dateOf(campaign) {
  return Math.max(0, ...campaign.ships.map(({ id }) => stateOf(campaign, id).minute));
}
function tankFault({ entry, after }) {
  if (entry.kind !== "correction")
    return void 0;
  const { fuel, fuelCapacity } = after.ship;
  const isAboutFuel = [entry.fuel, entry.tank, entry.to.ship?.fuel, entry.to.ship?.fuelCapacity].some(Number.isFinite);
  if (!isAboutFuel || typeof fuel !== "number")
    return void 0;
  const tank = fuelCapacity ?? entry.tank ?? Infinity;
  if (fuel < 0)
    return { text: `The tank would be ${-fuel} short of empty.`, fuel, fitting: 0 };
  return fuel > tank ? { text: `A tank of ${tank} cannot hold ${fuel} fuel.`, fuel, fitting: tank } : void 0;
}

// ../typescript/dist/campaign/corrections.js
function correct(campaign, shipId, amendment) {
  const now = stateOf(campaign, shipId);
  const { location: location2, minutes = 0, note = "" } = amendment;
  const tank = now.ship.fuelCapacity ?? amendment.usualTank;
  const held = { credits: now.ship.credits };
  if (tank !== void 0)
    held.fuel = now.ship.fuel ?? tank;
  const amounts = amendment.credits ? { credits: amendment.credits } : {};
  const from = {};
  const to = {};
  for (const part of ["ship", "navigator"]) {
    for (const [key, value] of Object.entries(amendment[part] ?? {})) {
      if (same(now[part][key], value))
        continue;
      if (part === "ship" && typeof held[key] === "number" && typeof value === "number") {
        amounts[key] = (amounts[key] ?? 0) + value - held[key];
      } else {
        from[part] = { ...from[part], [key]: now[part][key] ?? null };
        to[part] = { ...to[part], [key]: value ?? null };
      }
    }
  }
  if (location2 !== void 0 && !same(location2, now.location)) {
    from.location = now.location;
    to.location = location2;
  }
  if (!keysOf(to, amounts).length && !minutes && !note)
    return campaign;
  const entry = {
    id: newSeed(),
    shipId,
    kind: "correction",
    from,
    to,
    minutes,
    note,
    names: {},
    secrets: []
  };
  const isAboutFuel = "fuel" in amounts || "fuelCapacity" in (to.ship ?? {});
  Object.assign(entry, amounts, isAboutFuel && { tank: amendment.usualTank ?? tank });
  const corrected = { ...campaign, log: [...campaign.log, withMemory(entry, campaign.map)] };
  const line = logOf(corrected, shipId).at(-1);
  const fault = line && tankFault(line);
  if (fault)
    throw new CampaignError(fault.text);
  return corrected;
}
function valueText(key, value) {
  if (typeof value === "number")
    return /minutes$/i.test(key) ? duration2(value) : figure(value);
  if (typeof value === "boolean")
    return value ? "yes" : "no";
  return typeof value === "string" ? value : "not set";
}
function itemName(entry, item) {
  if (Array.isArray(item.between)) {
    return item.between.map((system) => placeIn(entry, { system })).join(" \u2013 ");
  }
  return typeof item.line === "string" ? lineIn(entry, item.line) : valueText("name", item.name);
}
function listText(entry, from, to) {
  const parts2 = [];
  for (const item of to) {
    const before = from.find((other) => identityOf(other) === identityOf(item));
    if (!before)
      parts2.push(`${itemName(entry, item)} added`);
    else if (item.state !== before.state)
      parts2.push(`${itemName(entry, item)} ${valueText("state", item.state ?? "working")}`);
    else if (!same(item, before))
      parts2.push(`${itemName(entry, item)} changed`);
  }
  for (const item of from) {
    if (!to.some((other) => identityOf(other) === identityOf(item)))
      parts2.push(`${itemName(entry, item)} removed`);
  }
  return parts2.join(", ");
}
function differences({ entry, before: earlier, after: later }, labelOf) {
  if (entry.kind !== "correction")
    return [];
  const { to, minutes, credits, fuel } = entry;
  const found = [];
  if (to.location !== void 0)
    found.push({ label: "Place", text: placeIn(entry, to.location) });
  for (const part of ["ship", "navigator"]) {
    for (const key of keysOf(part === "ship" ? withoutNulls({ credits, fuel }) : {}, to[part] ?? {})) {
      const label = labelOf?.(part, key) ?? words(key.replace(/Minutes$/, ""));
      const [before, after] = [earlier[part][key], later[part][key]];
      const [listBefore, listAfter] = [before ?? [], after ?? []];
      if (isFieldsList(listBefore) && isFieldsList(listAfter)) {
        found.push({ label, text: listText(entry, listBefore, listAfter) });
      } else if (before === void 0) {
        found.push({ label, text: valueText(key, after) });
      } else {
        found.push({ label, text: `${valueText(key, before)} \u2192 ${valueText(key, after)}` });
      }
    }
  }
  if (minutes)
    found.push({ label: "Date", text: `${duration2(Math.abs(minutes))} ${minutes > 0 ? "on" : "back"}` });
  return found;
}

// ../typescript/dist/campaign/migration.js
var ROLES = {
  resolveLock: ["observer", "target"],
  resolvePursuit: ["pursuer", "quarry"]
};
var remembered = /* @__PURE__ */ new WeakMap();
function rememberedOnce(old, map) {
  const known = remembered.get(old);
  if (known)
    return known;
  const entry = withMemory({ ...old, names: {}, secrets: [] }, map);
  if (old.kind !== "correction" && !old.request.map) {
    const { words: words2, openWords } = secretsOf(map);
    entry.secrets.push(...old.secrets.filter((word) => !words2.has(word) && !openWords.has(word)));
  }
  remembered.set(old, entry);
  return entry;
}
function sidesOf({ operation, request, shipId }, name) {
  const [hunter, hunted] = ROLES[operation] ?? [];
  if (!hunter || !hunted)
    return void 0;
  const side = (role, isOurs) => isOurs ? { role, name, shipId } : { role, name: "A stranger" };
  return [side(hunter, !request.ship), side(hunted, Boolean(request.ship))];
}
function asAmounts(old, now) {
  const [from, to] = [{ ...old.from.ship }, { ...old.to.ship }];
  const entry = { ...old, from: { ...old.from, ship: from }, to: { ...old.to, ship: to } };
  const cut = {};
  if (typeof now.credits === "number" && typeof from.credits === "number" && typeof to.credits === "number") {
    entry.credits = to.credits - from.credits;
    if (now.credits + entry.credits < 0)
      cut.credits = -(now.credits + entry.credits);
    delete from.credits;
    delete to.credits;
  }
  const [held, before] = [now.fuel ?? now.fuelCapacity, from.fuel ?? now.fuelCapacity];
  let fuel = "fuel" in to ? to.fuel : now.fuel;
  if (typeof held === "number" && typeof before === "number" && typeof to.fuel === "number") {
    Object.assign(entry, { fuel: to.fuel - before, tank: now.fuelCapacity ?? void 0 });
    fuel = held + to.fuel - before;
    delete from.fuel;
    delete to.fuel;
  }
  const tank = ("fuelCapacity" in to ? to.fuelCapacity : now.fuelCapacity) ?? Infinity;
  if (fuel && (fuel < 0 || fuel > tank))
    entry.fuel = (entry.fuel ?? 0) + Math.min(Math.max(fuel, 0), tank) - fuel;
  if (!cut.credits)
    return [entry];
  const note = "A debt that release 0.2.0 wrote off.";
  return [entry, { ...old, id: `${old.id}-cut`, from: {}, to: {}, minutes: 0, note, names: {}, secrets: [], ...cut }];
}
function migratedShip({ planFollows, ...ship }, { log, map }, into) {
  let standing = ship.start;
  let { minute } = ship.start;
  let plan = planFollows ? void 0 : datedPlan(ship.plan, minute);
  for (const old of log.filter(({ shipId }) => shipId === ship.id)) {
    let entry = rememberedOnce(old, map);
    if (entry.kind === "encounter")
      entry = { ...entry, sides: sidesOf(entry, ship.name) };
    if (entry.kind === "voyage") {
      const { via, deadlineMinutes } = entry.request;
      const asFlown = datedPlan({ destination: entry.destination, via, deadlineMinutes }, minute);
      entry = { ...entry, plan: plan ?? asFlown };
      if (plan)
        plan = planAfter(entry);
    }
    const entries = entry.kind === "correction" ? asAmounts(entry, standing.ship) : [entry];
    into.set(old, entries);
    for (const each of entries)
      standing = afterEntry(standing, each, ship.id);
    minute = Math.max(0, minute + minutesOf(entry));
    if (old.id === planFollows)
      plan = datedPlan(ship.plan, minute);
  }
  return { ...ship, plan: withoutNulls(plan ?? datedPlan(ship.plan, minute)) };
}
function migrated(campaign, version) {
  if (version > 1)
    return campaign;
  const entries = /* @__PURE__ */ new Map();
  const ships = campaign.ships.map((ship) => migratedShip(ship, campaign, entries));
  const playersShipId = ships.length === 1 ? ships[0]?.id : void 0;
  return { ...campaign, ships, playersShipId, log: campaign.log.flatMap((entry) => entries.get(entry) ?? []) };
}

// ../typescript/dist/campaign/file.js
var CAMPAIGN_FORMAT = "leygate-campaign";
var CAMPAIGN_VERSION = 2;
var THING = { id: "string", "name?": "string" };
var PLACE = { "system?": "string", "region?": "string", "site?": "string", "between?": {} };
var SHIP = { "credits?": "number", "fuel?": "number", "systems?": [{ name: "string" }] };
var PLAN = {
  "origin?": PLACE,
  "destination?": PLACE,
  "via?": ["string"],
  "avoid?": ["string"],
  "calls?": [{ place: PLACE }]
};
var STANDING = { "ship?": SHIP, "navigator?": {}, "location?": PLACE };
var CAMPAIGN = {
  ruleset: "string",
  map: { "name?": "string", systems: [{ ...THING, "regions?": [{ ...THING, "sites?": [THING] }] }] },
  houseRules: {},
  ships: [
    {
      id: "string",
      name: "string",
      start: { ship: SHIP, navigator: {}, "location?": PLACE, minute: "number" },
      plan: PLAN
    }
  ],
  "playersShipId?": "string",
  log: [{ id: "string", shipId: "string", kind: "string" }],
  "forms?": {},
  "report?": [{ code: "string", text: "string" }]
};
var MEMORY = { names: {}, secrets: ["string"] };
var FORM = { list: "string", "original?": {}, value: {} };
var CORRECTION = {
  from: STANDING,
  to: STANDING,
  "credits?": "number",
  "fuel?": "number",
  "tank?": "number",
  minutes: "number",
  note: "string"
};
var ROLLED = {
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
    "location?": PLACE
  }
};
function damaged(pointer, fault) {
  return new CampaignError(`The campaign is damaged: ${pointer} ${fault}.`);
}
function check(value, shape, pointer) {
  if (typeof shape === "string") {
    if (typeof value !== shape)
      throw damaged(pointer, `should be a ${shape}`);
  } else if (Array.isArray(shape)) {
    if (!Array.isArray(value))
      throw damaged(pointer, "should be a list");
    value.forEach((item, at) => check(item, shape[0], `${pointer}/${at}`));
  } else {
    if (!isFields(value))
      throw damaged(pointer, "should be an object");
    for (const [field, inner] of Object.entries(shape)) {
      const name = field.replace("?", "");
      const isAbsent = value[name] === void 0 || value[name] === null;
      if (name === field || !isAbsent)
        check(value[name], inner, `${pointer}/${name}`);
    }
  }
}
function checkedCampaign(value, version) {
  check(value, CAMPAIGN, "");
  const { ruleset, map, houseRules, ships, playersShipId, log, forms, report } = value;
  for (const [at, entry] of log.entries()) {
    check(entry, entry.kind === "correction" ? CORRECTION : ROLLED, `/log/${at}`);
    if (version > 1)
      check(entry, MEMORY, `/log/${at}`);
    if (!shipsOf(entry).every((shipId) => ships.some(({ id }) => id === shipId))) {
      throw damaged(`/log/${at}/shipId`, "names no ship");
    }
    if ("sides" in entry && entry.sides && entry.sides.filter(Boolean).length !== 2)
      throw damaged(`/log/${at}/sides`, "should be two");
  }
  for (const [id, form] of Object.entries(forms ?? {}))
    check(form, FORM, `/forms/${id}`);
  return migrated({ ruleset, map, houseRules, ships, playersShipId, log, forms, report }, version);
}
function checkedVersion({ version }) {
  if (typeof version !== "number")
    throw damaged("/version", "should be a number");
  if (version > CAMPAIGN_VERSION) {
    throw new CampaignError(`This campaign is of version ${version}, from a later Leygate. Upgrade to open it.`);
  }
  return version;
}
function writeCampaign(campaign) {
  return `${JSON.stringify({ format: CAMPAIGN_FORMAT, version: CAMPAIGN_VERSION, ...campaign }, null, 2)}
`;
}
function readCampaign(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new CampaignError("The campaign is not whole JSON. It may have been cut short.");
  }
  if (!isFields(file) || file.format !== CAMPAIGN_FORMAT)
    throw new CampaignError("This is not a Leygate campaign.");
  return checkedCampaign(file, checkedVersion(file));
}

// ../typescript/dist/campaign/ships.js
function newCampaign(ruleset, map) {
  return { ruleset, map, houseRules: {}, ships: [], log: [] };
}
function addShip(campaign, given) {
  const { id = newSeed(), name, ship = {}, navigator: navigator2 = {}, location: location2 = null } = given;
  const start = { ship: withoutNulls(ship), navigator: withoutNulls(navigator2), location: location2, minute: dateOf(campaign) };
  const playersShipId = campaign.ships.length ? campaign.playersShipId : id;
  return { ...campaign, playersShipId, ships: [...campaign.ships, { id, name, start, plan: {} }] };
}
function changeShip(campaign, shipId, changes) {
  const changed = { ...shipOf(campaign, shipId), ...changes };
  return { ...campaign, ships: campaign.ships.map((ship) => ship.id === shipId ? changed : ship) };
}
function setPlan(campaign, shipId, plan) {
  return changeShip(campaign, shipId, { plan: datedPlan(plan, stateOf(campaign, shipId).minute) });
}

// ../typescript/dist/campaign/sides.js
function withSidesNamed(result, [hunter, hunted]) {
  const names = /* @__PURE__ */ new Map([
    [hunter.role, hunter.name],
    [hunted.role, hunted.name],
    ["hunted ship", hunted.name]
  ]);
  const pattern = new RegExp(`\\b[Tt]he (${[...names.keys()].join("|")})\\b`, "g");
  const named = (text) => text.replace(pattern, (words2, role) => names.get(role) ?? words2);
  const withText = (told) => ({ ...told, text: named(told.text) });
  return {
    ...result,
    summary: named(result.summary),
    timeline: result.timeline.map(withText),
    notices: result.notices.map(withText),
    pending: result.pending && withText(result.pending)
  };
}

// ../typescript/dist/campaign/log.js
function nothingRolledSince(campaign, shipIds, entryId) {
  const entries = entriesOf(campaign, ...shipIds);
  const at = entries.findIndex(({ id }) => id === entryId);
  if (entryId !== null && at < 0)
    return false;
  return entries.slice(at + 1).every(({ kind }) => kind === "correction");
}
function canStrike(campaign, entry) {
  return nothingRolledSince(campaign, shipsOf(entry), entry.id);
}
function withoutMap(entry) {
  if (entry.kind === "correction" || !entry.request.map)
    return entry;
  return { ...entry, request: { ...entry.request, map: void 0 } };
}
function replacing(campaign, entry) {
  return { ...campaign, log: campaign.log.map((other) => other.id === entry.id ? entry : other) };
}
function buysAgain({ entry, before }) {
  if (entry.kind !== "correction" || (entry.credits ?? 0) >= 0)
    return false;
  const keysOfRutters = (ship) => (ship?.rutters ?? []).map(identityOf);
  const bought = keysOfRutters(entry.to.ship).filter((key) => !keysOfRutters(entry.from.ship).includes(key));
  return bought.length > 0 && bought.every((key) => keysOfRutters(before.ship).includes(key));
}
function unlessInDoubt(changed, entry, doubts = []) {
  let campaign = changed;
  for (const shipId of shipsOf(entry)) {
    const log = logOf(campaign, shipId);
    const corrections = log.slice(log.findLastIndex((line) => line.entry.kind !== "correction") + 1);
    for (const line of corrections.filter(buysAgain)) {
      doubts.push("The voyage would buy a rutter that was bought by hand since. That purchase would be struck out.");
      campaign = { ...campaign, log: campaign.log.filter((other) => other !== line.entry) };
    }
    const entries = entriesOf(campaign, shipId);
    for (let at = entries.findLastIndex(({ kind }) => kind !== "correction") + 1; at < entries.length; at++) {
      const line = logOf(campaign, shipId)[at];
      const fault = line && tankFault(line);
      if (!fault || line.entry.kind !== "correction")
        continue;
      doubts.push(`${fault.text} The later correction would be changed to leave ${fault.fitting}.`);
      campaign = replacing(campaign, { ...line.entry, fuel: (line.entry.fuel ?? 0) + fault.fitting - fault.fuel });
    }
  }
  if (doubts.length)
    throw new Doubt(doubts.join(" "), campaign);
  return campaign;
}
function doesNothing({ kind, request, result }) {
  if (kind === "voyage" || kind === "encounter" || result.pending || result.minutes || result.costCredits)
    return false;
  const tank = result.ship?.fuelCapacity;
  const hasSameFuel = (request.ship?.fuel ?? tank) === (result.ship?.fuel ?? tank);
  return hasSameFuel && repairsDue(request.ship) === repairsDue(result.ship);
}
function stale() {
  return new CampaignError("The ship's log has changed since this was rolled, so it was not entered.");
}
function rolledAgain(campaign, old, entry) {
  if (!canStrike(campaign, old))
    throw stale();
  const [before, now] = [old.result.rulesVersion, entry.result.rulesVersion];
  const doubts = [];
  if (before !== void 0 && before !== now) {
    doubts.push(`This was rolled under version ${before} of the rules. All of it would be settled again under ${now}.`);
  }
  const plan = replanned(shipOf(campaign, old.shipId).plan, old, planAfter(entry));
  return unlessInDoubt(changeShip(replacing(campaign, entry), old.shipId, { plan }), entry, doubts);
}
function entered(campaign, entry, follows) {
  const shipIds = shipsOf(entry);
  if (shipIds.some((id) => stateOf(campaign, id).pending)) {
    throw new CampaignError("The ship is still waiting for a roll.");
  }
  if (!nothingRolledSince(campaign, shipIds, follows))
    throw stale();
  if (doesNothing(entry)) {
    const why = entry.result.notices.map(({ text }) => text).join(" ") || entry.result.summary;
    throw new CampaignError(`That changes nothing, so it is not in the log. ${why}`);
  }
  const earlier = new Set(entriesOf(campaign, ...shipIds));
  const start = campaign.log.findIndex((other) => other.id === follows);
  const overtaking = campaign.log.findIndex((other, at) => at > start && earlier.has(other));
  const log = campaign.log.map((other) => earlier.has(other) ? withoutMap(other) : other);
  log.splice(overtaking < 0 ? log.length : overtaking, 0, entry);
  const plan = entry.plan ? planAfter(entry) : shipOf(campaign, entry.shipId).plan;
  return unlessInDoubt(changeShip({ ...campaign, log }, entry.shipId, { plan }), entry);
}
function record(campaign, order, answer2) {
  const { id, shipId, kind, title, operation, request, destination, sides } = order;
  const result = sides ? withSidesNamed(answer2, sides) : answer2;
  const old = campaign.log.find((other) => other.id === id);
  if (old && old.kind !== "correction") {
    return rolledAgain(campaign, old, withMemory({ ...old, request, result }, campaign.map));
  }
  if (!("follows" in order))
    throw stale();
  const plan = kind === "voyage" ? shipOf(campaign, shipId).plan : void 0;
  const entry = { id, shipId, kind, title, operation, request, destination, sides, plan, result };
  return entered(campaign, withMemory({ ...entry, names: {}, secrets: [] }, campaign.map), order.follows);
}
function strike(campaign, entryId) {
  const entry = campaign.log.find(({ id }) => id === entryId);
  if (!entry)
    return campaign;
  if (!canStrike(campaign, entry))
    throw new CampaignError("Later entries build on this one. Take them back first.");
  let struck = { ...campaign, log: campaign.log.filter((other) => other !== entry) };
  if (entry.kind === "voyage") {
    const plan = replanned(shipOf(campaign, entry.shipId).plan, entry, entry.plan ?? {});
    struck = changeShip(struck, entry.shipId, { plan });
  }
  return unlessInDoubt(struck, entry);
}
function journeyOf(campaign, voyage) {
  const entries = entriesOf(campaign, voyage.shipId);
  const last = entries.findIndex(({ id }) => id === voyage.id);
  const isBound2 = Boolean(voyage.destination ?? voyage.plan?.calls?.length);
  let first = last;
  for (let at = last - 1; at >= 0 && isBound2; at--) {
    const entry = entries[at];
    if (entry?.kind !== "voyage")
      continue;
    if (endsJourney(entry) || entry.destination?.system !== voyage.destination?.system)
      break;
    first = at;
  }
  const journey = { voyages: 0, minutes: 0, costCredits: 0, finished: endsJourney(voyage) };
  for (const entry of entries.slice(first, last + 1)) {
    journey.minutes += minutesOf(entry);
    if (entry.kind === "voyage")
      journey.voyages += entry.result.attempts ?? 1;
    if (entry.kind !== "correction")
      journey.costCredits += entry.result.costCredits ?? 0;
  }
  return journey;
}
function beyondSummary({ summary, notices, timeline }) {
  const isNotice = (text) => notices.some((notice) => notice.text === text);
  const steps = timeline.filter(({ text, minutes }) => minutes > 0 || !isNotice(text) || !summary.includes(text));
  const said = [summary, ...steps.map(({ text }) => text)].join(" ");
  return { timeline: steps, notices: notices.filter(({ text }) => !said.includes(text)) };
}

// ../typescript/dist/campaign/orders.js
function wordsFor(things) {
  return new Set(things.flatMap(({ id, name }) => [id?.toLowerCase(), name?.toLowerCase()]));
}
function shipToSend(ship, map) {
  const lines = wordsFor(connectionLists(map).flatMap(([, list]) => list));
  const stars = wordsFor(map.systems);
  const isOnTheMap = ({ line, between }) => {
    if (typeof line === "string")
      return lines.has(line.toLowerCase());
    return !Array.isArray(between) || between.every((end) => stars.has(String(end).toLowerCase()));
  };
  return { ...ship, credits: ship.credits && Math.max(0, ship.credits), rutters: ship.rutters?.filter(isOnTheMap) };
}
function crewRequest(campaign, shipId, extras = {}) {
  const { ship, navigator: navigator2 } = stateOf(campaign, shipId);
  const map = extras.includeHidden ? campaign.map : publicMap(campaign.map);
  return {
    ruleset: campaign.ruleset,
    map,
    houseRules: campaign.houseRules,
    ship: shipToSend(ship, map),
    navigator: Object.keys(navigator2).length ? navigator2 : void 0,
    ...extras
  };
}
function tripRequest(campaign, shipId, extras = {}) {
  const { location: location2, plan } = stateOf(campaign, shipId);
  return crewRequest(campaign, shipId, { origin: location2, ...plan, ...extras });
}
function newOrder(campaign, shipId, given) {
  const request = { ...given.request, seed: given.request.seed ?? newSeed() };
  const follows = entriesOf(campaign, ...shipsOf({ shipId, sides: given.sides })).at(-1)?.id ?? null;
  return { ...given, id: newSeed(), shipId, request, follows };
}
function voyageTitle({ map }, { origin, destination, calls }) {
  const parts2 = [`From ${placeName(map, origin)}`];
  if (destination || !calls?.length)
    parts2.push(` to ${placeName(map, destination)}`);
  if (calls?.length)
    parts2.push(`, with ${count(calls.length, "call")}`);
  return parts2.join("");
}
function voyageOrder(campaign, shipId, extras = {}) {
  const trip = tripRequest(campaign, shipId, extras);
  return newOrder(campaign, shipId, {
    kind: "voyage",
    title: voyageTitle(campaign, trip),
    operation: "resolveCrossing",
    request: extras.legs ? crewRequest(campaign, shipId, { deadlineMinutes: trip.deadlineMinutes, ...extras }) : trip,
    destination: stateOf(campaign, shipId).plan.destination
  });
}
function carryOut(client, order, options) {
  return client.call(order.operation, order.request, options);
}

// ../typescript/dist/campaign/table-dice.js
function withThrow(entry, thrown) {
  const id = entry.result.pending?.id;
  if (!id)
    throw new CampaignError("No roll is called for.");
  const roll = typeof thrown === "number" ? { id, total: thrown } : { id, faces: thrown };
  return { ...entry, request: { ...entry.request, rolls: [...entry.request.rolls ?? [], roll] } };
}
function keepingRolls(entry, count2) {
  const kept = new Set(entry.result.rolls.slice(0, count2).map(({ id }) => id));
  const rolls = entry.request.rolls?.filter(({ id }) => kept.has(id));
  const rerolls = entry.request.rerolls?.filter((id) => kept.has(id));
  return { ...entry, request: { ...entry.request, rolls, rerolls } };
}
function withReroll(entry, rollId) {
  const { request } = keepingRolls(entry, entry.result.rolls.findIndex(({ id }) => id === rollId) + 1);
  return { ...entry, request: { ...request, rerolls: [...request.rerolls ?? [], rollId] } };
}

// ../typescript/dist/campaign/keeping.js
var NEVER_DOWNLOADED = { downloadedAt: null, changes: 0, changedAt: null };
var EVENING = { changes: 40, milliseconds: 2 * 60 * 60 * 1e3 };
function isDownloadDue({ changes, changedAt }, now = Date.now()) {
  return changes >= EVENING.changes || changedAt !== null && now - changedAt >= EVENING.milliseconds;
}
async function askForLastingStorage() {
  const { storage } = globalThis.navigator;
  return await storage?.persist().catch(() => false) ?? false;
}

// ../typescript/dist/campaign/outfits.js
function systems(...names) {
  return names.map((name) => ({ name }));
}
var OUTFITS = {
  aether: {
    ship: { systems: systems("Sails", "Sensors", "Life support") },
    navigator: { skill: 1 },
    example: "lantern-reach.json",
    connection: { rank: 3 },
    crossing: { kind: "leyLine", rank: 3, hexes: 2, rutter: { source: "atlas" } }
  },
  voidGate: {
    ship: { driveRating: 1, systems: systems("Void drive", "Thrusters", "Life support") },
    navigator: { skill: 60 },
    example: "ledger-districts.json",
    connection: { time: 4, unit: "weeks" },
    crossing: { kind: "gate", time: 4, unit: "weeks" }
  },
  spikeDrill: {
    ship: {},
    navigator: { skill: 1 },
    crossing: { kind: "drill", hexes: 1 },
    example: "kiln-verge.json",
    exampleShip: { driveRating: 2, fuelCapacity: 2, fuelScoops: true }
  },
  jumpSpace: {
    ship: { jumpRating: 2, fuelCapacity: 40 },
    navigator: { skill: 1 },
    crossing: { kind: "jump", parsecs: 2 },
    example: "tallow-main.json"
  }
};

// ../typescript/dist/campaign/routes.js
var FEWEST_CARDS = 3;
function isBound({ destination, calls }) {
  return Boolean(destination ?? calls?.length);
}
function compareRequest(campaign, shipId, extras = {}) {
  const comparing = { objective: null, compare: true, carryOn: true, maxRoutes: FEWEST_CARDS };
  return withoutNulls(tripRequest(campaign, shipId, { ...extras, ...comparing }));
}
function dearerMean({ costCredits, journey }) {
  const mean = Math.round(journey?.meanCostCredits ?? 0);
  return mean > 1.1 * costCredits ? mean : void 0;
}
function routeOrder(campaign, shipId, route, extras = {}) {
  const order = voyageOrder(campaign, shipId, { objective: null, carryOn: null, ...extras });
  return { ...order, request: { ...order.request, legs: route.legs } };
}

// ../typescript/dist/map-files.js
async function mapFileOf(file) {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, pick the files inside it.`);
  });
  try {
    return { name: file.name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    const characters = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte));
    return { name: file.name, text: btoa(characters.join("")), encoding: "base64" };
  }
}

// ../typescript/dist/campaign/packing.js
function mapChildren(node, change) {
  if (Array.isArray(node))
    return node.map(change);
  return Object.fromEntries(Object.entries(node).map(([key, child]) => [key, change(child)]));
}
function pack(root) {
  const rowOfText = /* @__PURE__ */ new Map();
  const rowOfNode = /* @__PURE__ */ new Map();
  function refer(value) {
    if (typeof value !== "object" || value === null)
      return value;
    let row = rowOfNode.get(value);
    if (row === void 0) {
      const text = JSON.stringify(mapChildren(value, refer));
      row = rowOfText.get(text) ?? rowOfText.size;
      rowOfText.set(text, row);
      rowOfNode.set(value, row);
    }
    return [row];
  }
  refer(root);
  return `[${[...rowOfText.keys()].join(",")}]`;
}
function unpack(text) {
  const nodes = [];
  for (const row of JSON.parse(text)) {
    nodes.push(mapChildren(row, (child) => Array.isArray(child) ? nodes[child[0]] : child));
  }
  return nodes.at(-1);
}

// ../typescript/dist/campaign/store.js
var UNDO_STEPS = 50;
function doneAnyway(edit, agreed) {
  try {
    return edit();
  } catch (error) {
    if (error instanceof Doubt && error.message === agreed)
      return error.anyway;
    throw error;
  }
}
var CampaignStore = class {
  /** False while the storage is full or switched off. The campaign then lives in this object alone. */
  isSaved = true;
  /** What was stored, if it could not be read. It is copied to `<key>.unreadable` before it is written over. */
  unreadable = null;
  #storage;
  #key;
  #history = { present: null, past: [], future: [], keeping: NEVER_DOWNLOADED };
  #lastSeen = null;
  constructor(storage, key) {
    this.#storage = storage;
    this.#key = key;
    this.refresh();
  }
  get campaign() {
    return this.#history.present;
  }
  get keeping() {
    return this.#history.keeping;
  }
  get undoLabel() {
    return this.#history.past.at(-1)?.label;
  }
  get redoLabel() {
    return this.#history.future.at(-1)?.label;
  }
  /** Takes in what another window has stored. */
  refresh() {
    const text = this.#storage.getItem(this.#key);
    if (text === this.#lastSeen || !this.isSaved)
      return;
    this.#lastSeen = text;
    if (!text)
      return;
    try {
      const stored = unpack(text);
      const version = checkedVersion(stored);
      const present = stored.present && checkedCampaign(stored.present, version);
      const read = (step) => ({ ...step, campaign: step.campaign && migrated(step.campaign, version) });
      const keeping = version > 1 ? stored.keeping : NEVER_DOWNLOADED;
      const { past, future, openStep } = stored;
      this.#history = { present, past: past.map(read), future: future.map(read), openStep, keeping };
    } catch {
      this.unreadable = text;
    }
  }
  /** Starts a campaign, or puts another in its place. With a label, undo brings the old one back. */
  open(label, campaign) {
    this.refresh();
    const history = this.#history;
    if (label !== null)
      this.#beginStep({ label, campaign: history.present, keeping: history.keeping });
    Object.assign(history, { present: campaign, openStep: void 0, keeping: NEVER_DOWNLOADED });
    this.#save();
  }
  /**
   * With a label the change is a step to undo. Without one, as for picking a destination, it is only kept.
   * Changes in a row with one `step`, such as the keys typed into a form, are undone together.
   */
  change(label, edit, step) {
    this.refresh();
    const history = this.#history;
    const { present, keeping } = history;
    if (!present)
      throw new CampaignError("No campaign is open.");
    const joined = step !== void 0 && step === history.openStep ? history.past.at(-1)?.campaign : void 0;
    const changed = edit(present, joined ?? present);
    if (changed === present)
      return;
    if (label !== null && !joined)
      this.#beginStep({ label, campaign: present });
    Object.assign(history, { present: changed, openStep: label === null ? void 0 : step });
    if (joined && same(joined, changed)) {
      history.past.pop();
      history.openStep = void 0;
    }
    if (!joined && (label !== null || changed.log !== present.log || changed.map !== present.map)) {
      history.keeping = { ...keeping, changes: keeping.changes + 1, changedAt: keeping.changedAt ?? Date.now() };
    }
    this.#save();
  }
  /** As `change`, but a `Doubt` is put to the GM. Gives whether the change was made. */
  async changeAsking(label, edit, agrees) {
    let agreed;
    for (; ; ) {
      try {
        this.change(label, (campaign) => doneAnyway(() => edit(campaign, campaign), agreed));
        return true;
      } catch (error) {
        if (!(error instanceof Doubt))
          throw error;
        if (!await agrees(error))
          return false;
        agreed = error.message;
      }
    }
  }
  /** Changes the campaign in every step to undo or redo too, as a migration does. */
  rewrite(edit) {
    this.refresh();
    const history = this.#history;
    for (const step of [...history.past, ...history.future])
      step.campaign &&= edit(step.campaign);
    history.present &&= edit(history.present);
    this.#save();
  }
  /** Says that a file holds the campaign as it is now. */
  markDownloaded(downloadedAt = Date.now()) {
    this.refresh();
    this.#history.keeping = { ...NEVER_DOWNLOADED, downloadedAt };
    this.#save();
  }
  undo() {
    this.#travel("past", "future");
  }
  redo() {
    this.#travel("future", "past");
  }
  #travel(into, outOf) {
    this.refresh();
    const history = this.#history;
    const snapshot = history[into].pop();
    if (!snapshot)
      return;
    const { label, campaign, keeping } = snapshot;
    history[outOf].push({ label, campaign: history.present, keeping: keeping && history.keeping });
    Object.assign(history, { present: campaign, openStep: void 0, keeping: keeping ?? history.keeping });
    this.#save();
  }
  #beginStep(snapshot) {
    this.#history.past = [...this.#history.past, snapshot].slice(-UNDO_STEPS);
    this.#history.future = [];
  }
  /** Short of room, it keeps fewer steps to undo. */
  #save() {
    const { past, future } = this.#history;
    this.isSaved = false;
    if (this.#storage.getItem(this.#key) !== this.#lastSeen)
      return;
    for (const steps of [UNDO_STEPS, 5, 0]) {
      const nearest = (snapshots) => snapshots.slice(Math.max(0, snapshots.length - steps));
      const text = pack({ version: CAMPAIGN_VERSION, ...this.#history, past: nearest(past), future: nearest(future) });
      try {
        if (this.unreadable)
          this.#storage.setItem(`${this.#key}.unreadable`, this.unreadable);
        this.#storage.setItem(this.#key, text);
      } catch {
        continue;
      }
      this.#lastSeen = text;
      this.isSaved = true;
      return;
    }
  }
};

// src/mistake.ts
var Mistake = class extends Error {
  constructor(phrase, values) {
    super(say(phrase, values));
  }
};

// src/foundry/dialog.ts
async function confirm(question, values) {
  const content = `<p>${foundry.utils.escapeHTML(say(question, values))}</p>`;
  const answer2 = await foundry.applications.api.DialogV2.confirm({ window: { title: "Leygate" }, content });
  return answer2 === true;
}

// src/foundry/storage.ts
var store;
var unsavedDesk;
var hasAsked = false;
function registerSettings() {
  for (const key of ["desks", "atlases", "campaigns"]) {
    game.settings.register("leygate", key, { scope: "client", config: false, type: Object, default: {} });
  }
}
function campaignStore() {
  store ??= new CampaignStore(localStorage, `leygate.campaign.${game.world.id}`);
  store.refresh();
  return store;
}
function storedCampaign() {
  const { campaign } = campaignStore();
  if (!campaign) throw new Mistake("mend.noMap");
  return campaign;
}
function changeCampaign(edit) {
  campaignStore().change(null, edit);
}
function changeAsking(edit) {
  return campaignStore().changeAsking(null, edit, ({ message }) => confirm("ask.doubt", { doubt: message }));
}
function protectCampaign() {
  if (hasAsked || !campaignStore().campaign) return;
  hasAsked = true;
  void askForLastingStorage();
}
function replaceCampaign(campaign) {
  const kept = campaignStore();
  const old = kept.campaign;
  if (old) kept.change(null, () => campaign);
  else kept.open("", campaign);
  if (kept.isSaved) return;
  if (old) kept.change(null, () => old);
  else kept.undo();
  throw new Mistake("mend.noRoom");
}
function storedDesk() {
  const fresh = { address: moduleFlags().address ?? "", shipId: null, ships: {}, voyage: null };
  return unsavedDesk ?? game.settings.get("leygate", "desks")[game.world.id] ?? fresh;
}
async function storeDesk(changes) {
  const desks = game.settings.get("leygate", "desks");
  const desk = { ...storedDesk(), ...changes };
  try {
    await game.settings.set("leygate", "desks", { ...desks, [game.world.id]: desk });
    unsavedDesk = void 0;
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "QuotaExceededError")) throw error;
    unsavedDesk = desk;
  }
}
function isSaved() {
  return (store?.isSaved ?? true) && !unsavedDesk;
}
function storeShipDesk(shipId, changes) {
  const { ships } = storedDesk();
  return storeDesk({ ships: { ...ships, [shipId]: { ...ships[shipId], ...changes } } });
}
function moduleFlags() {
  const { flags } = game.modules.get("leygate");
  return flags?.leygate ?? {};
}

// src/controls.ts
var LONG_TIMES = ["deadlineMinutes", "stayMinutes"];
function selecting(offered, value) {
  return { kind: "choice", value, options: offered.map((each) => ({ ...each, selected: each.value === value })) };
}
function controlsOf(part, fields, values, change) {
  const controls = [];
  for (const field of fields) {
    const face = faceOf(field, values[field.name] ?? void 0);
    if (!face) continue;
    const { read, ...shown } = face;
    const set = (text) => {
      const value = read(text);
      return change({ [field.name]: face.kind !== "number" && same(value, field.default) ? null : value });
    };
    const name = `${part}.${field.name}`;
    controls.push({ name, label: field.label, tooltip: hintFor(field), ...shown, set });
  }
  return controls;
}
function faceOf(field, value) {
  const { type, items: items2 } = field.schema;
  const choices = choicesOf(field);
  if (choices) return choiceFace(field, choices, value);
  if (type === "integer" || type === "number") return numberFace(field, value);
  if (type === "boolean") return { kind: "flag", value: value ?? field.default ? "on" : "", read: Boolean };
  if (type === "string") return { kind: "text", value: value ?? "", read: (text) => text.trim() || null };
  if (items2?.type !== "string") return void 0;
  return {
    kind: "text",
    value: (value ?? []).join(", "),
    placeholder: say("field.commas"),
    read: (text) => /[^\s,]/.test(text) ? text.split(",").flatMap((name) => name.trim() || []) : null
  };
}
function choiceFace(field, choices, value) {
  const offered = choices.map((choice) => ({ value: String(choice), label: inWords(choice) }));
  if (field.default === void 0) offered.unshift({ value: "", label: "" });
  const chosen = value ?? field.default ?? "";
  const read = (text) => choices.find((choice) => String(choice) === text) ?? null;
  return { ...selecting(offered, String(chosen)), read };
}
function numberFace(field, value) {
  let { label } = field;
  let toShown = (kept) => kept;
  let toKept = toShown;
  if (isShare(field)) {
    label = say("field.inPercent", { label });
    toShown = (share) => share * 100;
    toKept = (percent2) => percent2 / 100;
  } else if (LONG_TIMES.includes(field.name)) {
    label = say("field.inDays", { label });
    toShown = (minutes) => minutes / DAY;
    toKept = (days) => Math.round(days * DAY);
  } else if (field.name.endsWith("Minutes")) {
    label = say("field.inMinutes", { label });
  }
  const textOf = (kept) => typeof kept === "number" ? String(Number(toShown(kept).toFixed(2))) : "";
  const read = (text) => text ? toKept(Number(text)) : null;
  return { kind: "number", label, value: textOf(value), placeholder: textOf(field.default), read };
}

// src/foundry/swnr.ts
var PILOTED = ["aether", "spikeDrill"];
var PILOT_SKILL = /^(pilot|navigation)\b/i;
var POOLS = ["2d6", "3d6kh2", "4d6kh2"];
var DRILL_FITTINGS = {
  fuelScoops: /scoop/i,
  advancedNavComputer: /advanced nav/i,
  courseRegulator: /course regulator/i
};
var FITTINGS = ["shipFitting", "shipWeapon", "shipDefense"];
var DRIVE = "spikeDrive";
function shipSheets() {
  if (game.system.id !== "swnr") return [];
  const sheets = [];
  for (const actor of game.actors.contents) {
    if (actor.type !== "ship") continue;
    for (const scene of game.scenes.contents) {
      for (const token of scene.tokens.contents) {
        if (token.actorId !== actor.id || token.actorLink || !token.actor) continue;
        const { uuid: id, name } = token;
        const label = say("travel.token", { ship: name, scene: scene.name });
        sheets.push({ id, name, label, actor: token.actor, tokenOf: actor.id });
      }
    }
    sheets.push({ id: actor.id, name: actor.name, label: actor.name, actor });
  }
  return sheets;
}
function readShip(sheet, ruleset) {
  const { actor } = sheet;
  const { fuel, spikeDrive, creditPool } = actor.system;
  const systems2 = readSystems(actor);
  const ship = { credits: Math.floor(creditPool), systems: systems2 };
  if (!PILOTED.includes(ruleset)) return { found: ship };
  const tank = { fuel: Math.max(0, fuel.value), fuelCapacity: Math.max(1, fuel.max, fuel.value) };
  const note = isSystemBound(sheet, ruleset) ? say("mend.systemDrive", { ship: sheet.name }) : void 0;
  if (ruleset === "aether") return { found: { ...ship, ...tank }, note };
  const named = (name) => systems2.filter((system) => name.test(system.name));
  const works = ({ state }) => state === "working";
  const found = {
    ...ship,
    // By its name, the service would take a fitting such as "Drive-2 upgrade" for a second drive.
    systems: systems2.map((system) => ({ essential: false, ...system })),
    fuel: tank.fuel,
    // The system does not raise the sheet's maximum for a bunker, though the GM may have.
    fuelCapacity: Math.max(tank.fuelCapacity, 1 + named(/\bfuel bunker/i).filter(works).length),
    driveRating: Math.max(1, spikeDrive.value || spikeDrive.max)
  };
  for (const [flag, name] of Object.entries(DRILL_FITTINGS)) {
    if (named(name).length) found[flag] = named(name).some(works);
  }
  return { found, missing: Object.keys(DRILL_FITTINGS).filter((flag) => !(flag in found)), note };
}
function isSystemBound({ actor }, ruleset) {
  const isSystemDrive = ({ type, name }) => type === "shipFitting" && /^system drive\b/i.test(name);
  return PILOTED.includes(ruleset) && items(actor).some(isSystemDrive);
}
function readSystems(actor) {
  const systems2 = [];
  for (const { id, name, type, system } of items(actor)) {
    let state2 = "working";
    if (system.broken) state2 = "disabled";
    if (system.destroyed) state2 = "destroyed";
    if (FITTINGS.includes(type)) systems2.push({ id, name, state: state2 });
  }
  const state = actor.system.spikeDrive.value > 0 ? "working" : "disabled";
  return [...systems2, { id: DRIVE, name: say("travel.drive"), state, essential: true }];
}
function pilotOf({ system }) {
  const actorOf = (id) => game.actors.get(id ?? "");
  const crew = (system.crewMembers ?? []).map(actorOf);
  const firstOf = (type) => crew.find((member) => member?.type === type);
  return actorOf(system.roles.bridge) ?? firstOf("character") ?? firstOf("npc");
}
function readPilot({ actor, name }, ruleset) {
  const pilot = pilotOf(actor);
  if (!PILOTED.includes(ruleset)) return { found: {}, actorId: pilot?.id };
  if (!pilot) return { found: {}, note: say("travel.noPilot", { ship: name }) };
  const { stats, skillBonus } = pilot.system;
  const skills = items(pilot).filter(({ type, name: name2 }) => type === "skill" && PILOT_SKILL.test(name2));
  const [skill] = skills.map(({ system }) => system).sort((a, b) => (b.rank ?? -1) - (a.rank ?? -1));
  const foci = items(pilot).filter(({ name: name2 }) => /^starfarer\b/i.test(name2));
  const sought = {
    skill: skill?.rank ?? skillBonus,
    attribute: skillBonus === void 0 ? stats?.int.mod : 0,
    // The pool may be `ask`, which leaves it to the GM.
    pool: POOLS.find((pool) => pool === skill?.pool?.toLowerCase()),
    // A new focus has level 0 until someone sets it.
    starfarer: foci.length ? Math.min(2, Math.max(1, ...foci.map(({ system }) => system.level ?? 0))) : void 0
  };
  const found = withoutNulls(sought);
  if (foci.length && ruleset === "aether") found.autoSuccessUpTo = null;
  const note = say(pilot.id === actor.system.roles.bridge ? "travel.pilot" : "travel.crewPilot", { pilot: pilot.name });
  return { found, missing: Object.keys(sought).filter((key) => !(key in found)), note, actorId: pilot.id };
}
async function addStores({ actor }, fuel, credits) {
  const value = Math.max(0, actor.system.fuel.value + fuel);
  await actor.update({ system: { fuel: { value }, creditPool: actor.system.creditPool + credits } });
}
async function markSystems({ actor }, states) {
  const changes = [];
  for (const [id, state] of states) {
    const flags = {
      broken: !["working", "destroyed"].includes(state),
      destroyed: state === "destroyed",
      juryRigged: false
    };
    if (actor.items.has(id)) changes.push({ _id: id, system: flags });
  }
  if (changes.length) await actor.updateEmbeddedDocuments("Item", changes);
  const drive = states.get(DRIVE);
  if (!drive) return;
  let value = 0;
  if (drive === "working") value = actor.system.spikeDrive.max;
  if (drive === "damaged") value = Math.max(1, actor.system.spikeDrive.value - 1);
  await actor.update({ system: { spikeDrive: { value } } });
}
function items(actor) {
  return actor.items.contents;
}

// src/desk.ts
var CHORES = ["stores", "damage", "time", "clock"];
var TYPED_SHIP = "typed";
var LONGEST_WAIT_MINUTES = 100 * 365 * DAY;

// src/foundry/mythras.ts
function astronavigators() {
  if (game.system.id !== "mythras") return [];
  const found = [];
  for (const { id, name, hasPlayerOwner, itemTypes } of game.actors.contents) {
    const skill = itemTypes.professionalSkill?.find((item) => /astro[- ]?navigation|astrogation/i.test(item.name));
    if (skill) found.push({ id, name, hasPlayerOwner, skill: Math.round(Number(skill.totalVal)) });
  }
  return found.sort((a, b) => Number(b.hasPlayerOwner) - Number(a.hasPlayerOwner) || b.skill - a.skill);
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
var engine;
function connect(address) {
  const folder = moduleFlags().engine;
  if (!address && folder && game.user.isGM) {
    engine ??= new Engine(new URL(folder, import.meta.url), showLoading);
    return new Leygate(engine);
  }
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) throw new Mistake("mend.noAddress");
  return new Leygate(address);
}
function showLoading(isLoading) {
  if (isLoading) ui.notifications.info(say("setup.loading"));
}
var rulesets = [];
async function learnRulesets(address) {
  rulesets = await readRulesets(connect(address), { timeoutMs: 1e4 });
}
function rulesOf(ruleset) {
  return rulesets.find(({ name }) => name === ruleset);
}
async function explain(error, address) {
  if (error instanceof Mistake || error instanceof CampaignError || error instanceof EngineError)
    return [error.message];
  if (error instanceof RefusalError) {
    const others = error.errors.filter(({ detail }) => !error.message.includes(detail));
    return [error.message, ...others.map(({ pointer, detail }) => `${pointer}: ${detail}`)];
  }
  if (error instanceof LeygateError && !address) return [say("mend.noEngine")];
  if (error instanceof UnexpectedReplyError) return [say("mend.notLeygate", { address, status: String(error.status) })];
  if (error instanceof TimeoutError || error instanceof UnreachableError) {
    const causes = await (error instanceof TimeoutError ? whySlow(address) : whyUnreachable(address));
    return causes.map((cause) => say(cause, { address, origin: location.origin }));
  }
  console.error(error);
  return [String(error)];
}

// src/ships.ts
function berths(campaign) {
  const sheets = shipSheets();
  const loose = campaign.ships.filter((ship) => !sheets.some(({ id }) => id === ship.id));
  const found = [];
  for (const sheet of sheets) {
    const isLogged = campaign.ships.some(({ id }) => id === sheet.id);
    const at = isLogged ? -1 : loose.findIndex(({ name }) => name === sheet.name);
    const [namesake] = at < 0 ? [] : loose.splice(at, 1);
    found.push({ shipId: namesake?.id ?? sheet.id, name: sheet.name, label: sheet.label, sheet });
  }
  for (const { id, name } of loose) found.push({ shipId: id, name, label: say("travel.typedShip", { ship: name }) });
  if (!loose.length && !found.some(({ shipId }) => shipId === TYPED_SHIP)) {
    const name = say("travel.newShip");
    found.push({ shipId: TYPED_SHIP, name, label: say("travel.typedShip", { ship: name }) });
  }
  return found;
}
function currentCrew() {
  let campaign = storedCampaign();
  const { ruleset } = campaign;
  const berth = chosenBerth(campaign);
  const { shipId, name, sheet } = berth;
  const desk = { ...storedDesk().ships[shipId] };
  const readings = { ship: { found: {} }, navigator: { found: {} } };
  if (sheet) {
    readings.ship = readShip(sheet, ruleset);
    readings.navigator = readPilot(sheet, ruleset);
    desk.isMoneyUntracked ??= hasNoPurse(campaign, shipId, readings.ship.found);
    if (desk.isMoneyUntracked) readings.ship.found.credits = null;
  }
  if (!campaign.ships.some(({ id }) => id === shipId)) {
    const ship2 = { ...OUTFITS[ruleset]?.ship, ...readings.ship.found };
    campaign = addShip(campaign, { id: shipId, name, ship: ship2, navigator: readings.navigator.found });
  }
  const logged = stateOf(campaign, shipId);
  if (ruleset === "voidGate") {
    const actors = astronavigators();
    if (logged.navigator.skill === void 0) desk.navigatorActor ??= actors[0]?.id;
    const chosen = actors.find(({ id }) => id === desk.navigatorActor);
    if (chosen) readings.navigator = { found: { skill: chosen.skill }, actorId: chosen.id };
  }
  const [ship, navigator2] = [readings.ship.found, readings.navigator.found];
  const lapsed = (part) => {
    return Object.fromEntries((sheet ? desk.supplied?.[part] ?? [] : []).map((key) => [key, null]));
  };
  campaign = correct(campaign, shipId, {
    ship: { ...lapsed("ship"), ...keepingDetail(ship, logged.ship) },
    navigator: { ...lapsed("navigator"), ...navigator2 }
  });
  const supplied = { ship: Object.keys(ship), navigator: Object.keys(navigator2) };
  return { ...berth, campaign, desk: { ...desk, supplied }, readings };
}
function hasNoPurse(campaign, shipId, onSheet) {
  if (!campaign.ships.some(({ id }) => id === shipId)) return onSheet.credits === 0;
  return typeof stateOf(campaign, shipId).ship.credits !== "number";
}
function chosenBerth(campaign) {
  const offered = berths(campaign);
  const chosen = offered.find(({ shipId }) => shipId === storedDesk().shipId);
  return chosen ?? offered.find(({ shipId }) => shipId === campaign.ships[0]?.id) ?? offered[0];
}
function keepingDetail(sheet, logged) {
  if (!sheet.systems) return sheet;
  const systems2 = sheet.systems.map((system) => {
    const known = logged.systems?.find(({ id }) => id === system.id);
    const agrees = system.state === "disabled" && (known?.state ?? "working") !== "working";
    return { ...known, ...system, state: agrees ? known?.state : system.state };
  });
  return { ...sheet, systems: systems2 };
}
async function storeCrew() {
  const crew = currentCrew();
  changeCampaign(() => crew.campaign);
  await storeDesk({ shipId: crew.shipId });
  await storeShipDesk(crew.shipId, { worldTime: game.time.worldTime, ...crew.desk });
  return crew;
}
async function catchUp() {
  const { campaign, shipId, desk } = await storeCrew();
  const now = game.time.worldTime;
  const minutes = Math.floor((now - (desk.worldTime ?? now)) / 60);
  const { pending } = stateOf(campaign, shipId);
  if (!minutes || pending) return;
  if (minutes > 0 && minutes <= LONGEST_WAIT_MINUTES) {
    const request = crewRequest(campaign, shipId, { map: null, legs: [{ kind: "wait", minutes }] });
    const order = newOrder(campaign, shipId, {
      kind: "wait",
      title: say("log.wait"),
      operation: "resolveCrossing",
      request
    });
    const result = await carryOut(connect(storedDesk().address), order);
    changeCampaign((latest2) => record(latest2, order, result));
  }
  await storeShipDesk(shipId, { worldTime: now });
}

// src/asking.ts
var asked;
function ask(player, entry, pending, onAnswer) {
  const question = { id: questionId(entry), entryId: entry.id, player };
  asked = question;
  askToThrow(player, question.id, pending, entry.request.ruleset).then(async (faces) => {
    if (asked !== question) return;
    if (!faces) stopAsking(entry, player);
    asked = void 0;
    await onAnswer(faces);
  }).catch((error) => ui.notifications.error(String(error)));
}
function stopAsking(entry, likelyPlayer) {
  const player = asked?.player ?? likelyPlayer;
  if (player && entry.result.pending) withdraw(player, asked?.id ?? questionId(entry));
  asked = void 0;
}
function questionId(entry) {
  return `${entry.id}/${entry.request.rolls?.length ?? 0}`;
}
function awaitedPlayer(entryId) {
  return asked?.entryId === entryId ? asked.player.name : void 0;
}

// src/ship-systems.ts
var STATES = ["working", "damaged", "disabled", "destroyed"];
function stateWord({ state }) {
  return say(`state.${STATES.find((each) => each === state) ?? "working"}`);
}
function systemLines(systems2) {
  const lines = systems2.map((system) => {
    return (system.state ?? "working") === "working" ? system.name : `${system.name}: ${stateWord(system)}`;
  });
  return lines.join("\n");
}
function parseSystems(text, before) {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).map((line, index) => {
    const [, start = line, word = ""] = /^(.+?)\s*:\s*([^:]+)$/.exec(line) ?? [];
    const state = STATES.find((each) => say(`state.${each}`).toLowerCase() === word.toLowerCase());
    const name = state ? start : line;
    return { ...before.find((system) => system.name === name), id: String(index), name, state: state ?? "working" };
  });
}

// src/card.ts
var STATUSES = ["arrived", "displaced", "halted"];
function figure2(name, value) {
  return { label: say(`figure.${name}`), value };
}
function voyageFigures(campaign, entry) {
  const { minutes, ship, costCredits = 0, damage = [], deadlineMet } = entry.result;
  const figures2 = [figure2("time", duration(minutes))];
  const journey = journeyOf(campaign, entry);
  if (journey.voyages > 1) figures2.push(figure2("journeyTime", duration(journey.minutes)));
  if (typeof deadlineMet === "boolean") figures2.push(figure2("deadline", say(deadlineMet ? "card.met" : "card.missed")));
  if (typeof ship?.fuel === "number") figures2.push(figure2("fuelLeft", number(ship.fuel)));
  figures2.push(figure2("spent", number(costCredits)));
  if (ship?.wrecked) figures2.push(figure2("ship", say("card.wrecked")));
  for (const system of ship?.systems ?? []) {
    if (damage.some((harm) => harm.system === system.id))
      figures2.push({ label: system.name, value: stateWord(system) });
  }
  return [...figures2, ...callFigures(campaign, entry)];
}
function callFigures({ map }, { request, result }) {
  return (result.calls ?? []).map(({ index, minute, deadlineMet }) => {
    const place = publicName(map, request.calls?.[index]?.place);
    const parts2 = [say("figure.callMade", { time: duration(minute) })];
    if (deadlineMet !== null) parts2.push(say(deadlineMet ? "card.inTime" : "card.late"));
    return { label: place ? say("figure.call", { place }) : say("figure.unnamedCall"), value: parts2.join(", ") };
  });
}
function cardOf(campaign, entry) {
  const { status, location: location2, summary, timeline } = entry.result;
  const figures2 = voyageFigures(campaign, entry);
  const place = publicName(campaign.map, location2);
  if (place) figures2.unshift(figure2("location", place));
  const known = STATUSES.find((each) => each === status);
  const card = { status: known ? say(`status.${known}`) : words(status), figures: figures2 };
  return entry.request.includeHidden ? card : { ...card, summary, log: timeline.map(({ text }) => text) };
}
function publicName(map, place) {
  const shown = publicMap(map);
  if (place?.between) {
    const { origin, toward } = place.between;
    return systemOf(shown, origin) && systemOf(shown, toward) ? placeName(shown, place) : "";
  }
  if (!place?.system) return place ? placeName(shown, place) : "";
  const system = systemOf(shown, place.system);
  const region = system?.regions?.find(({ id }) => id === place.region);
  const site = region?.sites?.find(({ id }) => id === place.site);
  return system ? placeName(shown, { ...place, region: region?.id, site: site?.id }) : "";
}

// src/routes.ts
var OBJECTIVES = ["best", "fastest", "cheapest", "safest", "onTime"];
function tripOf({ campaign, shipId, desk }) {
  return compareRequest(campaign, shipId, { includeHidden: Boolean(desk.includeHidden) });
}
async function findRoutes() {
  await catchUp();
  const crew = currentCrew();
  const { map } = crew.campaign;
  const trip = tripOf(crew);
  checkTrip(trip, crew);
  const client = connect(storedDesk().address);
  const { routes } = await client.call("planRoute", trip);
  if (routes.some(({ legs }) => !legs.length)) throw new Mistake("mend.alreadyThere");
  const offers = routes.map(async (route) => {
    const fees = trip.ruleset === "voidGate" ? await gateFees(client, trip, route) : [];
    const view = {
      title: route.systems.map((system) => placeName(map, { system })).join(" \u2192 "),
      wins: (route.wins ?? []).map(winText),
      summary: route.summary,
      figures: [...figures(route), ...callFigures2(trip, route), ...fees],
      notes: notes(route)
    };
    return { trip, route, view };
  });
  return Promise.all(offers);
}
function checkTrip(trip, { campaign, sheet }) {
  const { origin, destination, calls, via } = trip;
  if (!origin || !isBound(trip)) throw new Mistake("mend.noPlaces");
  const goals = [destination, ...(calls ?? []).map(({ place }) => place)].filter((place) => !!place);
  if (!trip.includeHidden && secretsOf(campaign.map).areIn([origin, ...goals])) throw new Mistake("mend.hiddenPlace");
  const leaves = Boolean(via?.length) || goals.some(({ system }) => system !== origin.system);
  if (leaves && sheet && isSystemBound(sheet, trip.ruleset))
    throw new Mistake("mend.systemDrive", { ship: sheet.name });
}
function winText(objective) {
  const known = OBJECTIVES.find((each) => each === objective);
  return known ? say(`wins.${known}`) : words(objective);
}
async function drawChart({ trip, route }) {
  const { ruleset, map, includeHidden } = trip;
  const request = { ruleset, map, includeHidden, shipAt: trip.origin, route: route.systems, legs: route.legs };
  try {
    const { svg } = await connect(storedDesk().address).call("drawMap", request);
    return `data:image/svg+xml,${encodeURIComponent(svg)}`;
  } catch (error) {
    if (error instanceof RefusalError) return void 0;
    throw error;
  }
}
function figures(route) {
  const { fuel, costCredits, shortfall } = route;
  const shown = journeyFigures(route);
  if (fuel !== void 0) shown.push(figure2("fuel", number(fuel)));
  shown.push(figure2("credits", number(costCredits)));
  const mean = dearerMean(route);
  if (mean) shown.push(figure2("meanCredits", number(mean)));
  if (shortfall?.fuel) shown.push(figure2("fuelShort", number(shortfall.fuel)));
  if (shortfall?.credits) shown.push(figure2("creditsShort", number(shortfall.credits)));
  return shown;
}
function journeyFigures({ odds, journey }) {
  if (!journey) return [];
  const { arrives, crippled, stranded, minutes, attempts, undamaged, byDeadline } = journey;
  const shown = [figure2("arrives", percent(arrives))];
  if (crippled) shown.push(figure2("crippled", percent(crippled)));
  if (stranded) shown.push(figure2("stranded", percent(stranded)));
  if (byDeadline !== null) shown.push(figure2("byDeadline", percent(byDeadline)));
  return [
    ...shown,
    figure2("journeyMedian", duration(minutes.median)),
    figure2("journeyMean", duration(minutes.mean)),
    figure2("journeyP90", duration(minutes.p90)),
    figure2("firstTry", percent(odds.arrival.value)),
    figure2("attempts", number(attempts, { maximumFractionDigits: 2 })),
    figure2("undamaged", percent(undamaged))
  ];
}
function callFigures2(trip, route) {
  return (route.calls ?? []).map(({ index, minutes, arrives, byDeadline }) => {
    const place = placeName(trip.map ?? { systems: [] }, trip.calls?.[index]?.place);
    const parts2 = [say("figure.callOdds", { time: duration(minutes.median), chance: percent(arrives) })];
    if (byDeadline !== null) parts2.push(say("figure.callInTime", { chance: percent(byDeadline) }));
    return { label: say("figure.call", { place }), value: parts2.join(", ") };
  });
}
function notes(route) {
  const texts = route.notices.map(({ text }) => text);
  if (route.trimAdvice) texts.push(route.trimAdvice.text);
  if (route.rutterAdvice) texts.push(...route.rutterAdvice.map(({ text }) => text));
  return texts.filter((text) => !route.summary.includes(text));
}
async function gateFees(client, trip, route) {
  const { ruleset, ship, houseRules } = trip;
  const map = trip.map ?? { systems: [] };
  const fees = route.legs.map(async ({ kind, origin, destination, time, unit, interDistrict }) => {
    if (kind !== "gate" || !time || !unit) return [];
    const quote = await client.quoteGateJump({ ruleset, ship, houseRules, gate: { time, unit, interDistrict } });
    const label = say("figure.gateFee", {
      origin: placeName(map, { system: origin?.system }),
      destination: placeName(map, { system: destination?.system })
    });
    const factors = quote.factors.map((factor) => `${number(factor.value)} (${factor.label})`).join(" \xD7 ");
    return [{ label, value: say("figure.fee", { credits: number(quote.costCredits), factors }) }];
  });
  return (await Promise.all(fees)).flat();
}

// src/voyage.ts
var playerAnswers = new EventTarget();
function openVoyage() {
  const { campaign } = campaignStore();
  if (!campaign) return void 0;
  const progress = storedDesk().voyage;
  const entry = campaign.log.find(({ id }) => id === progress?.entryId);
  if (progress && entry && entry.kind !== "correction") return { entry, progress };
  const crew = currentCrew();
  const { pending } = stateOf(crew.campaign, crew.shipId);
  return pending ? { entry: pending, progress: begun(pending.id) } : void 0;
}
function voyageById(entryId) {
  const voyage = openVoyage();
  return voyage?.entry.id === entryId ? voyage : void 0;
}
function failedCheck({ entry, progress }) {
  const thrown = entry.request.rolls?.at(-1)?.id;
  if (!thrown || thrown === progress.stands || thrown.endsWith(".reroll") || progress.told) return void 0;
  return entry.result.checks?.find(
    ({ rollId, outcome }) => rollId === thrown && ["failure", "fumble"].includes(outcome)
  );
}
async function fly(offer) {
  if (openVoyage()) return;
  const crew = await storeCrew();
  if (!same(tripOf(crew), offer.trip)) throw new Mistake("mend.stalePlan");
  const { campaign, shipId, desk } = crew;
  const askFor = ["check", campaign.ruleset === "jumpSpace" ? "jump" : "mishap"];
  const { includeHidden } = offer.trip;
  const order = routeOrder(campaign, shipId, offer.route, { includeHidden, carryOn: desk.carryOn, askFor });
  await send(order);
  await goOn(order.id);
}
async function goOn(entryId) {
  for (; ; ) {
    const voyage = voyageById(entryId);
    if (!voyage || failedCheck(voyage) || awaitedPlayer(voyage.entry.id)) return;
    const { entry, progress } = voyage;
    const { pending } = entry.result;
    if (!pending) return tell(voyage);
    if (entry.request.rolls?.some(({ id }) => id === pending.id)) {
      if (!await send(entry)) return;
      continue;
    }
    const isTheirs = pending.target !== null && !progress.gmThrows;
    const player = isTheirs ? navigatorsPlayer() : void 0;
    if (player) ask(player, entry, pending, (faces) => takeAnswer(entry, faces));
    else storeThrow(entry, await throwDice(pending, entry.request.ruleset));
  }
}
function navigatorsPlayer() {
  return playerOf(currentCrew().readings.navigator.actorId);
}
async function throwForThem(entryId) {
  const voyage = voyageById(entryId);
  if (voyage) stopAsking(voyage.entry, navigatorsPlayer());
  await leaveToTheGm(entryId);
  await goOn(entryId);
}
async function leaveToTheGm(entryId) {
  const voyage = voyageById(entryId);
  if (voyage) await storeDesk({ voyage: { ...voyage.progress, gmThrows: true } });
}
async function takeAnswer(entry, faces) {
  if (!same(voyageById(entry.id)?.entry.request, entry.request)) return;
  if (faces) storeThrow(entry, faces);
  else await leaveToTheGm(entry.id);
  playerAnswers.dispatchEvent(new Event("answer"));
}
function storeThrow(entry, faces) {
  changeCampaign((campaign) => record(campaign, withThrow(entry, faces), entry.result));
}
async function reroll(entryId) {
  const voyage = voyageById(entryId);
  const check2 = voyage && failedCheck(voyage);
  if (!check2) return;
  if (await send(withReroll(voyage.entry, check2.rollId))) await goOn(entryId);
}
async function letStand(entryId) {
  const voyage = voyageById(entryId);
  const check2 = voyage && failedCheck(voyage);
  if (!check2) return;
  await storeDesk({ voyage: { ...voyage.progress, stands: check2.rollId } });
  await goOn(entryId);
}
async function discard(entryId) {
  const voyage = voyageById(entryId);
  if (!voyage) return;
  if (!await changeAsking((campaign) => strike(campaign, voyage.entry.id))) return;
  stopAsking(voyage.entry, navigatorsPlayer());
  await storeDesk({ voyage: null });
}
function begun(entryId) {
  return { entryId, stands: null, told: false, chores: [...CHORES] };
}
async function send(order) {
  const result = await carryOut(connect(storedDesk().address), order);
  if (!await changeAsking((campaign) => record(campaign, order, result))) return false;
  if (storedDesk().voyage?.entryId !== order.id) await storeDesk({ voyage: begun(order.id) });
  return true;
}
async function tell({ entry, progress }) {
  if (progress.told) return;
  await postCard(cardOf(storedCampaign(), entry));
  await storeDesk({ voyage: { ...progress, told: true } });
}

// src/files.ts
async function loadMap(client, ruleset, chosen, merge) {
  if (!chosen.length) throw new Mistake("mend.noFiles");
  if (openVoyage()) throw new Mistake("mend.voyageOpen");
  const files = await Promise.all(chosen.map(mapFileOf));
  if (merge) files.unshift({ name: "loaded-map.json", text: JSON.stringify(storedCampaign().map) });
  const request = { ruleset, files };
  const { map, summary, report } = await client.call("importMap", request);
  const revealed = report.filter(({ code }) => code === "revealed").map(({ text }) => text);
  if (revealed.length && !await confirm("ask.reveal", { remarks: revealed.join(" ") })) return [];
  const { campaign } = campaignStore();
  if (campaign?.ruleset === ruleset) replaceCampaign(withMap(campaign, map));
  else if (!await begin(newCampaign(ruleset, map))) return [];
  return [summary, ...report.map(remarkText)];
}
function remarkText({ code, file, row, text }) {
  const where = row ? say("setup.row", { file, row: String(row) }) : file;
  return `${words(code)} (${where}): ${text}`;
}
function downloadCampaign() {
  if (openVoyage()?.entry.result.pending === null) throw new Mistake("mend.voyageOpen");
  foundry.utils.saveDataToFile(writeCampaign(storedCampaign()), "application/json", `${game.world.id}.campaign.json`);
  campaignStore().markDownloaded();
}
function lastDownload() {
  const { downloadedAt } = campaignStore().keeping;
  if (downloadedAt === null) return say("keeping.never");
  const date = new Date(downloadedAt).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" });
  return say("keeping.last", { date });
}
async function openCampaign(file) {
  if (!file) throw new Mistake("mend.noFiles");
  const campaign = readCampaign(await file.text());
  if (!await begin(campaign)) return [];
  await offerToSheets(campaign);
  return [say("setup.opened", { ships: String(campaign.ships.length), entries: String(campaign.log.length) })];
}
async function begin(campaign) {
  if (campaignStore().campaign?.ships.length && !await confirm("ask.replace")) return false;
  replaceCampaign(campaign);
  await storeDesk({ shipId: null, ships: {}, voyage: null });
  return true;
}
async function offerToSheets(campaign) {
  for (const { shipId, sheet } of berths(campaign)) {
    if (!sheet || !campaign.ships.some(({ id }) => id === shipId)) continue;
    const logged = stateOf(campaign, shipId).ship;
    const onSheet = readShip(sheet, campaign.ruleset).found;
    const gap = (key) => (logged[key] ?? onSheet[key] ?? 0) - (onSheet[key] ?? 0);
    const states = /* @__PURE__ */ new Map();
    for (const { id, name, state } of onSheet.systems ?? []) {
      const known = logged.systems?.find((system) => system.id === id) ?? logged.systems?.find((system) => system.name === name);
      if (id && known && (known.state ?? "working") !== state) states.set(id, known.state ?? "working");
    }
    if (!gap("fuel") && !gap("credits") && !states.size) continue;
    if (!await confirm("ask.writeSheet", { ship: sheet.label })) continue;
    await addStores(sheet, gap("fuel"), gap("credits"));
    await markSystems(sheet, states);
  }
}

// src/foundry/window.ts
var { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
var TEMPLATES = "modules/leygate/templates";
function parts(...names) {
  const templates = [`${TEMPLATES}/control.hbs`];
  return Object.fromEntries(names.map((name) => [name, { template: `${TEMPLATES}/${name}.hbs`, templates }]));
}
function release(page) {
  return new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel", "contextmenu"])
      page.addEventListener(type, () => setTimeout(resolve), { once: true, capture: true });
  });
}
var LeygateWindow = class extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = { classes: ["leygate"] };
  problem = [];
  #isLocked = false;
  #lastTask = Promise.resolve();
  #failures = 0;
  #release = Promise.resolve();
  static async open() {
    if (!game.user.isGM) return;
    const shown = foundry.applications.instances.get(this.DEFAULT_OPTIONS.id ?? "");
    await (shown ? shown.render({ force: true }) : new this().render({ force: true }));
  }
  _onFirstRender() {
    this.element.addEventListener("change", ({ target }) => {
      const { name, type, value, checked } = target;
      const text = type === "checkbox" && !checked ? "" : value;
      void this.inTurn(() => this.edited(name, text, !["checkbox", "select-one"].includes(type)));
    });
    this.element.addEventListener("pointerdown", ({ target }) => {
      if (target.closest("button")) this.#release = release(this.element.ownerDocument);
    });
    void this.inTurn(() => this.opened());
    return Promise.resolve();
  }
  /** For a button. The window takes no other click until the task is done. */
  async attempt(task) {
    if (this.#isLocked) return;
    const { element } = this;
    const content = element.querySelector(".window-content");
    this.#isLocked = true;
    content?.setAttribute("inert", "");
    const failures = this.#failures;
    try {
      await this.#lastTask;
      if (failures === this.#failures) await this.inTurn(task);
    } finally {
      this.#isLocked = false;
      content?.removeAttribute("inert");
    }
    element.querySelector("[role=alert], .leygate-routes, .leygate-voyage footer")?.scrollIntoView({ block: "nearest" });
  }
  inTurn(task) {
    const run = async () => {
      let changed = this.partsAfterFailure;
      try {
        changed = await task();
        this.problem = [];
      } catch (error) {
        this.#failures++;
        this.problem = await explain(error, storedDesk().address);
      }
      protectCampaign();
      await this.#release;
      await this.render({ parts: [...changed, "problem"] });
    };
    const { element } = this;
    element.ariaBusy = "true";
    const turn = this.#lastTask.then(run, run).finally(() => {
      if (this.#lastTask === turn) element.ariaBusy = "false";
    });
    this.#lastTask = turn;
    return turn;
  }
};

// src/foundry/setup-window.ts
var SetupWindow = class extends LeygateWindow {
  static PARTS = parts("address", "map", "problem", "report", "campaign");
  static DEFAULT_OPTIONS = {
    id: "leygate-setup",
    window: { title: "LEYGATE.setup.title", resizable: true, contentClasses: ["standard-form"] },
    position: { width: 600 },
    actions: {
      test() {
        return this.attempt(async () => {
          await this.#saveAddress();
          await learnRulesets(storedDesk().address);
          const titles = rulesets.map(({ title }) => title).join(", ");
          this.#report = [say(storedDesk().address ? "setup.works" : "setup.ownEngine", { rulesets: titles })];
          return this.#changed();
        });
      },
      load() {
        return this.attempt(async () => {
          await this.#saveAddress();
          const [ruleset, merge] = [this.#input("ruleset")?.value ?? "", this.#input("merge")?.checked ?? false];
          this.#report = await loadMap(connect(storedDesk().address), ruleset, this.#files("files"), merge);
          return this.#changed();
        });
      },
      download() {
        return this.attempt(() => {
          downloadCampaign();
          return this.#changed();
        });
      },
      openFile() {
        return this.attempt(async () => {
          this.#report = [];
          this.#report = await openCampaign(this.#files("campaign")[0]);
          return this.#changed();
        });
      }
    }
  };
  // Not the parts that would forget their chosen files.
  partsAfterFailure = ["report"];
  #report = [];
  _prepareContext() {
    const { campaign } = campaignStore();
    const offered = rulesets.map(({ name, title }) => ({ value: name, label: title }));
    return Promise.resolve({
      tabs: {},
      problem: this.problem,
      report: this.#report,
      address: storedDesk().address,
      hasEngine: Boolean(moduleFlags().engine),
      rulesets: selecting(offered, campaign?.ruleset ?? "").options,
      loaded: campaign && [campaign.map.name, count(campaign.map.systems.length, "system")].filter(Boolean).join(": "),
      lastDownload: lastDownload(),
      houseRules: houseRuleControls()
    });
  }
  async opened() {
    await learnRulesets(storedDesk().address);
    return ["map", "campaign"];
  }
  async edited(name, text) {
    const rule = houseRuleControls().find((control) => control.name === name);
    if (!rule) return [];
    await rule.set?.(text);
    await this.#changed();
    return [];
  }
  async #saveAddress() {
    this.#report = [];
    await storeDesk({ address: this.#input("address")?.value.trim() ?? "" });
  }
  async #changed() {
    await foundry.applications.instances.get("leygate-travel")?.render();
    return ["map", "report", "campaign"];
  }
  #files(name) {
    return [...this.#input(name)?.files ?? []];
  }
  #input(name) {
    return this.element.querySelector(`[name=${name}]`);
  }
};
function houseRuleControls() {
  const { campaign } = campaignStore();
  const rules = fieldAt(rulesOf(campaign?.ruleset)?.trip, "houseRules")?.fields ?? [];
  const controls = controlsOf("rule", rules, campaign?.houseRules ?? {}, (changes) => {
    changeCampaign((latest2) => ({ ...latest2, houseRules: withoutNulls({ ...latest2.houseRules, ...changes }) }));
  });
  const hintOf = (name) => rules.find((rule) => `rule.${rule.name}` === name)?.description.replaceAll("`", "");
  return controls.map((control) => ({ ...control, tooltip: void 0, hint: hintOf(control.name) }));
}

// src/apply.ts
async function applyVoyage(entryId) {
  for (; ; ) {
    const voyage = voyageById(entryId);
    if (!voyage?.progress.told) return;
    const { entry, progress } = voyage;
    const [chore, ...chores] = progress.chores;
    await storeDesk({ voyage: chores.length ? { ...progress, chores } : null });
    try {
      if (chore) await doChore(chore, entry);
    } catch (error) {
      await storeDesk({ voyage: progress });
      throw error;
    }
  }
}
async function doChore(chore, { shipId, request, result }) {
  const sheet = berths(storedCampaign()).find((berth) => berth.shipId === shipId)?.sheet;
  if (chore === "stores" && sheet) {
    const capacity = result.ship?.fuelCapacity ?? 0;
    const fuelOf = (ship) => ship?.fuel ?? capacity;
    const spent = typeof request.ship?.credits === "number" ? result.costCredits ?? 0 : 0;
    await addStores(sheet, fuelOf(result.ship) - fuelOf(request.ship), -spent);
  }
  if (chore === "damage" && sheet) {
    await markSystems(sheet, new Map(result.damage?.map(({ system, state }) => [system, state])));
  }
  if (chore === "time") await game.time.advance(result.minutes * 60);
  if (chore === "clock") {
    const setOut = storedDesk().ships[shipId]?.worldTime;
    await storeShipDesk(shipId, {
      worldTime: setOut === void 0 ? game.time.worldTime : setOut + result.minutes * 60
    });
  }
}

// src/place-controls.ts
var IN_NO_SYSTEM = "[no system]";
var Places = class {
  #map;
  #offered;
  #trip;
  constructor(map, includeHidden, trip) {
    this.#map = map;
    this.#offered = includeHidden ? map : publicMap(map);
    this.#trip = trip;
  }
  /** Its system, and then what else the ruleset can say of a place there. */
  controls(part, place, change) {
    const usual = fieldAt(this.#trip, "origin", "inPort") && { inPort: true };
    const system = {
      name: part,
      label: say("field.system"),
      ...this.#systemChoice(place),
      set(id) {
        if (id !== IN_NO_SYSTEM) change(id ? { system: id, ...usual } : null);
      }
    };
    const where = [system];
    if (fieldAt(this.#trip, "origin", "hex")) {
      where.push(this.#hexBox(part, place, (found) => change(found?.system ? { ...found, ...usual } : found)));
    }
    if (!place?.system) return where;
    const details = fieldsBut(fieldAt(this.#trip, "origin"), "system", "region", "site");
    return [
      ...where,
      ...this.#spotChoice(part, place, change),
      ...controlsOf(part, details, place, (changes) => change({ ...place, ...changes }))
    ];
  }
  /** A group for each call, and a blank one for the next. A call goes when its system is cleared. */
  callGroups(calls, change) {
    const terms = fieldsBut(fieldAt(this.#trip, "calls"), "place");
    const groups = calls.map((call, at) => {
      const part = `call${at + 1}`;
      const amend2 = (changes) => change(calls.with(at, { ...call, ...changes }));
      const move = (place) => place ? amend2({ place }) : change(calls.toSpliced(at, 1));
      const controls = [...this.controls(part, call.place, move), ...controlsOf(part, terms, call, amend2)];
      return { legend: say("group.call", { number: String(at + 1) }), controls };
    });
    const add = (place) => change(place ? [...calls, { place }] : calls);
    return [...groups, { legend: say("group.newCall"), controls: this.controls(`call${calls.length + 1}`, null, add) }];
  }
  #systemChoice(place) {
    const choices = [...starTitles(this.#offered)].map(([value, label2]) => ({ value, label: label2 }));
    choices.sort((first, second) => first.label.localeCompare(second.label));
    if (!place) return choosing(choices, { value: "", label: "" });
    const label = placeName(this.#map, place.system ? { system: place.system } : place);
    return choosing(choices, { value: place.system ?? IN_NO_SYSTEM, label });
  }
  #hexBox(part, place, change) {
    const hex = systemOf(this.#offered, place?.system)?.hex ?? place?.hex;
    const set = (text) => {
      const found = text.trim() ? placeCalled(this.#offered, text) : null;
      if (typeof found === "string") throw new Mistake("mend.hex", { advice: found });
      change(found);
    };
    return {
      name: `${part}.hex`,
      label: say("field.hex"),
      kind: "text",
      value: hex ? hexName(this.#offered, hex) : "",
      set
    };
  }
  /** The regions of the system, each followed by its sites. */
  #spotChoice(part, place, change) {
    const choices = [];
    for (const region of systemOf(this.#offered, place.system)?.regions ?? []) {
      choices.push({ value: spotOf({ region: region.id }), label: titleOf(region) });
      for (const site of region.sites ?? []) {
        const label = `${titleOf(region)}: ${titleOf(site)}`;
        choices.push({ value: spotOf({ region: region.id, site: site.id }), label });
      }
    }
    if (!choices.length && !place.region) return [];
    const chosen = choosing(choices, { value: spotOf(place), label: placeName(this.#map, place) });
    const set = (spot) => change({ ...place, ...parseSpot(spot) });
    return [{ name: `${part}.spot`, label: say("field.spot"), ...chosen, set }];
  }
};
function choosing(choices, chosen) {
  const all = [{ value: "", label: "" }, ...choices];
  return selecting(all.some(({ value }) => value === chosen.value) ? all : [...all, chosen], chosen.value);
}
function spotOf({ region, site }) {
  return region ? JSON.stringify([region, site ?? null]) : "";
}
function parseSpot(spot) {
  const [region = null, site = null] = JSON.parse(spot || "[]");
  return { region, site };
}

// src/form.ts
function formGroups(crew, trip) {
  const { campaign, shipId, desk } = crew;
  const { location: location2, plan } = stateOf(campaign, shipId);
  const places = new Places(campaign.map, Boolean(desk.includeHidden), trip);
  const replan = (changes) => changeCampaign((latest2) => setPlan(latest2, shipId, { ...plan, ...changes }));
  const move = (place) => {
    changeCampaign((latest2) => correct(latest2, shipId, { location: place }));
    replan({ origin: null });
  };
  const bind = (destination) => replan({ destination });
  const groups = [
    { legend: say("group.origin"), controls: places.controls("origin", plan.origin ?? location2, move) },
    ...places.callGroups(plan.calls ?? [], (calls) => replan({ calls: calls.length ? calls : null })),
    { legend: say("group.destination"), controls: places.controls("destination", plan.destination, bind) },
    { legend: say("group.course"), controls: courseControls(crew, trip, plan, replan) },
    navigatorGroup(crew, trip),
    shipGroup(crew, trip)
  ];
  return groups.filter(({ controls }) => controls.length);
}
async function editForm(trip, name, text) {
  if (name.endsWith("Minutes")) await catchUp();
  const controls = formGroups(await storeCrew(), trip).flatMap((group) => group.controls);
  await controls.find((control) => control.name === name)?.set?.(text);
}
function courseControls(crew, trip, plan, replan) {
  const { campaign, shipId, desk } = crew;
  const named = (ids) => ids?.map((id) => systemOf(campaign.map, id)?.name ?? id);
  const pointless = plan.calls ? [] : ["callOrder"];
  if (!fieldAt(trip, "ship", "rutters")) pointless.push("allowUncharted");
  const options = fieldsBut(trip, ...MANAGED, ...pointless);
  const choices = ["carryOn", "includeHidden"].map((key) => {
    const set = (text) => storeShipDesk(shipId, { [key]: Boolean(text) });
    return { name: `desk.${key}`, label: say(`field.${key}`), kind: "flag", value: desk[key] ? "on" : "", set };
  });
  const values = { ...plan, via: named(plan.via), avoid: named(plan.avoid) };
  return [...controlsOf("plan", options, values, replan), ...choices];
}
function navigatorGroup(crew, trip) {
  const { controls, notes: notes2 } = standingControls(crew, trip, "navigator");
  return { legend: say("group.navigator"), controls: [...navigatorChoice(crew), ...controls], notes: notes2 };
}
function shipGroup(crew, trip) {
  const { campaign, shipId, readings } = crew;
  const { ship } = stateOf(campaign, shipId);
  const { controls, notes: notes2 } = standingControls(crew, trip, "ship");
  const systems2 = {
    name: "ship.systems",
    label: say("field.systems"),
    kind: "lines",
    value: systemLines(ship.systems ?? []),
    set: (text) => amend(crew, trip, "ship", { systems: parseSystems(text, ship.systems ?? []) })
  };
  controls.push(readings.ship.found.systems ? fromActor(systems2) : systems2);
  if (crew.sheet && crew.desk.isMoneyUntracked) notes2?.push(say("travel.untracked"));
  return {
    legend: say("group.ship"),
    controls: [...shipChoice(crew), ...moneyChoice(crew), ...controls, ...heldRutters(ship, campaign.map)],
    notes: notes2
  };
}
function standingControls(crew, trip, part) {
  const { found, missing = [], note } = crew.readings[part];
  const values = stateOf(crew.campaign, crew.shipId)[part];
  const fields = fieldAt(trip, part)?.fields ?? [];
  const controls = fields.flatMap((field) => {
    const own = controlsOf(part, [field], values, (changes) => amend(crew, trip, part, changes));
    return field.name in found ? own.map(fromActor) : own;
  });
  const notes2 = note ? [note] : [];
  const labels = fields.filter(({ name }) => missing.includes(name)).map(({ label }) => label);
  if (labels.length) notes2.push(say("travel.notFound", { labels: labels.join(", ") }));
  return { controls, notes: notes2 };
}
function fromActor(control) {
  return { ...control, locked: true, set: void 0, tooltip: say("travel.fromActor") };
}
function amend({ shipId }, trip, part, changes) {
  const usualTank = fieldAt(trip, "ship", "fuelCapacity")?.default;
  changeCampaign((campaign) => correct(campaign, shipId, { [part]: changes, usualTank }));
}
function shipChoice({ campaign, shipId, sheet }) {
  const offered = berths(campaign).map((berth) => ({ value: berth.shipId, label: berth.label }));
  if (offered.length < 2) return [];
  const hasOtherSheet = sheet && shipSheets().some(({ tokenOf }) => tokenOf === sheet.id);
  const hint = hasOtherSheet ? say("travel.unlinked") : "";
  const set = (id) => storeDesk({ shipId: id }).then(catchUp);
  return [{ name: "actor", label: say("field.actor"), ...selecting(offered, shipId), hint, set }];
}
function moneyChoice({ shipId, sheet, desk }) {
  if (!sheet) return [];
  const set = (text) => storeShipDesk(shipId, { isMoneyUntracked: !text }).then(catchUp);
  const value = desk.isMoneyUntracked ? "" : "on";
  return [{ name: "desk.tracksMoney", label: say("field.tracksMoney"), kind: "flag", value, set }];
}
function heldRutters(ship, map) {
  const lines = connectionLists(map).flatMap(([, list]) => list);
  const names = (ship.rutters ?? []).map(({ line, between }) => {
    if (between) return between.map((system) => placeName(map, { system })).join(" \u2013 ");
    return lines.find(({ id }) => id === line)?.name ?? line;
  });
  if (!names.length) return [];
  return [{ name: "ship.rutters", kind: "lines", label: say("field.rutters"), value: names.join("\n"), locked: true }];
}
function navigatorChoice({ campaign, shipId, desk }) {
  const actors = astronavigators().map(({ id, name }) => ({ value: id, label: name }));
  if (campaign.ruleset !== "voidGate" || !actors.length) return [];
  const offered = [{ value: "", label: say("travel.typedNavigator") }, ...actors];
  const set = (navigatorActor) => storeShipDesk(shipId, { navigatorActor });
  const label = say("field.navigatorActor");
  return [{ name: "navigatorActor", label, ...selecting(offered, desk.navigatorActor ?? ""), set }];
}

// src/foundry/travel-window.ts
var ALL = ["keeping", "trip", "voyage", "routes", "log"];
function onVoyage(task) {
  return function(_, button) {
    return this.act(() => task(button.parentElement?.dataset.entry));
  };
}
var TravelWindow = class extends LeygateWindow {
  static PARTS = parts("keeping", "trip", "voyage", "problem", "routes", "log");
  static DEFAULT_OPTIONS = {
    id: "leygate-travel",
    window: { title: "LEYGATE.travel.title", resizable: true },
    position: { width: 980, height: 720 },
    actions: {
      setup: () => SetupWindow.open(),
      download() {
        return this.act(() => Promise.resolve().then(downloadCampaign));
      },
      retry() {
        return this.attempt(() => this.opened());
      },
      plan() {
        return this.act(async () => {
          this.#offers = [];
          this.#offers = await findRoutes();
          await this.#draw(this.#offers[0]);
        });
      },
      chart(_, button) {
        return this.act(() => this.#draw(this.#offers[Number(button.dataset.route)]));
      },
      fly(_, button) {
        return this.act(async () => {
          const offer = this.#offers[Number(button.dataset.route)];
          if (offer) await fly(offer);
        });
      },
      goOn: onVoyage(goOn),
      throwForThem: onVoyage(throwForThem),
      reroll: onVoyage(reroll),
      letStand: onVoyage(letStand),
      apply: onVoyage(applyVoyage),
      discard: onVoyage(discard)
    }
  };
  partsAfterFailure = ALL;
  #offers = [];
  #chart;
  act(task) {
    return this.attempt(() => task().then(() => ALL));
  }
  /** Once a player has answered. It takes its turn after whatever the GM is doing. */
  goOn() {
    return this.inTurn(() => goOn(openVoyage()?.entry.id).then(() => ALL));
  }
  _prepareContext() {
    const store2 = campaignStore();
    const problem = [...this.problem];
    if (!isSaved()) problem.push(say("mend.unsaved"));
    if (store2.unreadable && !store2.campaign) problem.push(say("mend.unreadable"));
    const voyage = openVoyage();
    if (voyage) return Promise.resolve({ tabs: {}, problem, voyage: voyageView(voyage) });
    if (!store2.campaign) return Promise.resolve({ tabs: {}, problem });
    const crew = currentCrew();
    const isDue = isDownloadDue(store2.keeping) || !isSaved();
    const reminder = isDue && `${say("keeping.due")} ${lastDownload()}`;
    const common = { tabs: {}, problem, reminder, log: logView(crew) };
    const trip = rulesOf(crew.campaign.ruleset)?.trip;
    if (!trip) return Promise.resolve({ ...common, needsService: true });
    this.#offers = this.#offers.filter(({ trip: trip2 }) => same(trip2, tripOf(crew)));
    const chart = this.#chart?.image && this.#offers.includes(this.#chart.offer) ? this.#chart : void 0;
    const routes = this.#offers.map((offer) => ({ ...offer.view, canChart: chart && chart.offer !== offer }));
    const drawn = chart && { image: chart.image, title: chart.offer.view.title };
    return Promise.resolve({ ...common, groups: formGroups(crew, trip), routes, chart: drawn });
  }
  async opened() {
    const { campaign } = campaignStore();
    if (!campaign) return [];
    await learnRulesets(storedDesk().address);
    if (!rulesOf(campaign.ruleset)) throw new Mistake("mend.noRuleset", { ruleset: campaign.ruleset });
    if (!openVoyage()) await catchUp();
    return ALL;
  }
  async edited(name, text, isTyped) {
    const trip = rulesOf(storedCampaign().ruleset)?.trip;
    if (!trip || openVoyage()) return ALL;
    await editForm(trip, name, text);
    return isTyped && !name.endsWith(".hex") ? ["routes", "log"] : ALL;
  }
  async #draw(offer) {
    this.#chart = offer && { offer, image: await drawChart(offer) };
  }
};
playerAnswers.addEventListener("answer", () => {
  const shown = foundry.applications.instances.get("leygate-travel");
  if (shown instanceof TravelWindow) void shown.goOn();
});
function voyageView(voyage) {
  const { entry, progress } = voyage;
  const { summary, rolls } = entry.result;
  const { notices, timeline } = beyondSummary(entry.result);
  const view = { id: entry.id, title: entry.title, timeline };
  const check2 = failedCheck(voyage);
  if (check2) {
    const total = (rolls.find(({ id }) => id === check2.rollId)?.total ?? 0) + check2.bonus;
    const failure = say("travel.failed", { total: String(total), target: String(check2.target) });
    return { id: entry.id, title: entry.title, failure };
  }
  const player = awaitedPlayer(entry.id);
  if (player) {
    const target = String(entry.result.pending?.target);
    return { ...view, waiting: say("travel.waiting", { player, target }) };
  }
  if (!progress.told) return { ...view, isUnderWay: true };
  return { ...view, summary, notices, figures: voyageFigures(storedCampaign(), entry) };
}
function logView({ campaign, shipId }) {
  const entries = logOf(campaign, shipId).map((line) => {
    const { entry, startMinute } = line;
    const date = dateText(startMinute);
    if (entry.kind === "wait") return { date, text: `${entry.title}: ${duration(entry.result.minutes)}.` };
    if (entry.kind !== "correction") return { date, text: `${entry.title}. ${entry.result.summary}` };
    const changes = differences(line).map(({ label, text }) => `${label}: ${text}`);
    return { date, text: [entry.note, ...changes].filter(Boolean).join(". ") };
  });
  return entries.reverse();
}

// src/migration.ts
async function migrate() {
  const world = game.world.id;
  if (world in game.settings.get("leygate", "desks")) return;
  const old = game.settings.get("leygate", "campaigns")[world];
  const atlases = game.settings.get("leygate", "atlases");
  const { [world]: atlas, ...otherAtlases } = atlases;
  if (!old) return;
  if (!atlas || campaignStore().campaign) return storeDesk({ address: old.address });
  const { campaign, desk } = converted(atlas, old);
  await game.settings.set("leygate", "atlases", otherAtlases);
  try {
    replaceCampaign(campaign);
  } catch (error) {
    await game.settings.set("leygate", "atlases", atlases);
    throw error;
  }
  await storeDesk(desk);
}
function converted({ ruleset, map }, old) {
  let campaign = newCampaign(ruleset, map);
  const shipId = old.actor === null ? null : idOf(old.actor);
  const desk = { address: old.address, shipId, ships: {}, voyage: null };
  for (const [actor2, log] of Object.entries(old.logs)) {
    const id = idOf(actor2);
    const name = shipSheets().find((sheet) => sheet.id === id)?.name ?? say("travel.newShip");
    const { plan, ...standing } = readForm(ruleset, log);
    campaign = setPlan(addShip(campaign, { id, name, ...standing }), id, plan);
    desk.ships[id] = { includeHidden: Boolean(log.values.includeHidden), worldTime: game.time.worldTime };
  }
  desk.shipId ??= shipSheets().find(({ tokenOf }) => !tokenOf)?.id ?? null;
  if (!old.voyage) return { campaign, desk };
  const { actor, crossing, fuelBurnt, chores } = old.voyage;
  const { ship } = crossing;
  const order = newOrder(campaign, idOf(actor), {
    kind: "voyage",
    title: say("log.voyage"),
    operation: "resolveCrossing",
    request: {
      ruleset,
      seed: crossing.seed,
      includeHidden: desk.ships[idOf(actor)]?.includeHidden,
      // Applying takes the difference in fuel.
      ship: typeof ship?.fuel === "number" ? { ...ship, fuel: ship.fuel + fuelBurnt } : ship
    },
    destination: stateOf(campaign, idOf(actor)).plan.destination
  });
  const left = chores.map((chore) => chore === "log" ? "clock" : chore);
  desk.voyage = { entryId: order.id, stands: null, told: true, chores: left };
  return { campaign: record(campaign, order, crossing), desk };
}
function idOf(actor) {
  return actor || TYPED_SHIP;
}
function readForm(ruleset, { values, driveSince }) {
  const isAether = ruleset === "aether";
  const minutesPassed = Math.max(0, Math.floor((game.time.worldTime - driveSince) / 60));
  const number2 = (name, convert = (typed) => typed) => {
    return values[name] ? convert(Number(values[name])) : null;
  };
  const numbers = (...names) => Object.fromEntries(names.map((name) => [name, number2(name)]));
  const timeLeft = (name) => number2(name, (minutes) => Math.max(0, minutes - minutesPassed));
  const flag = (name) => values[name] ? true : null;
  const list = (name) => values[name] ? values[name].split(",").flatMap((item) => item.trim() || []) : null;
  const place = (end) => {
    if (!values[end]) return null;
    const details = { surface: flag(`${end}Surface`), lowGravity: flag(`${end}LowGravity`) };
    return withoutNulls({ system: values[end], ...parseSpot(values[`${end}Spot`] ?? ""), ...isAether && details });
  };
  const location2 = place("origin");
  const ship = { credits: number2("credits"), systems: values.systems ? parseSystems(values.systems, []) : null };
  const plan = {
    destination: place("destination"),
    via: list("via"),
    avoid: list("avoid"),
    deadlineMinutes: number2("deadlineDays", (days) => Math.round(days * DAY))
  };
  if (!isAether) {
    const drives = { driveRating: number2("driveRating") ?? 1, thrusterRating: number2("thrusterRating") };
    return {
      location: location2,
      ship: { ...ship, ...drives, cryoTubes: flag("cryoTubes"), rechargeMinutes: timeLeft("rechargeMinutes") },
      navigator: { skill: number2("astronavigation") },
      plan
    };
  }
  return {
    location: location2,
    ship: {
      ...ship,
      ...numbers("fuel", "fuelCapacity", "navCrew"),
      speedReduction: number2("speedReduction", (percent2) => percent2 / 100),
      chargeMinutes: timeLeft("chargeMinutes")
    },
    navigator: {
      ...numbers("skill", "attribute", "modifier"),
      pool: values.pool,
      starfarer: values.starfarer ? 1 : null
    },
    plan: { ...plan, trim: flag("trim"), rushed: flag("rushed"), avoidDropZones: flag("avoidDropZones") }
  };
}

// src/main.ts
var api = {
  open: () => TravelWindow.open(),
  client: () => connect(storedDesk().address),
  // A player may log in on the GM's browser.
  campaign: () => game.user.isGM ? campaignStore().campaign : null,
  atlas() {
    const campaign = api.campaign();
    return campaign ? { ruleset: campaign.ruleset, map: campaign.map } : void 0;
  }
};
Hooks.once("init", () => {
  registerSettings();
  registerQueries();
  for (const [key, type, icon] of [
    ["setup", SetupWindow, "fa-solid fa-plug"],
    ["travel", TravelWindow, "fa-solid fa-route"]
  ]) {
    const words2 = { name: `LEYGATE.${key}.open`, label: `LEYGATE.${key}.open`, hint: `LEYGATE.${key}.hint` };
    game.settings.registerMenu("leygate", key, { ...words2, type, icon, restricted: true });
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
Hooks.once("ready", () => {
  if (game.user.isGM) migrate().catch((error) => ui.notifications.error(String(error)));
});
addEventListener("beforeunload", (event) => {
  if (!isSaved()) event.preventDefault();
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
