// A thin stand-in for Foundry v13 and v14. It loads the module by its manifest, and offers its menus and tools as buttons.
import Handlebars from "handlebars";

import type manifestFile from "../../manifest.json";
import { ApplicationV2, DialogV2, instances, renderTemplate } from "./applications.js";
import { ChatMessage, CONFIG, coreSettings, Roll } from "./chat.js";
import { actors, scenes } from "./documents.js";
import { playerId } from "./socket.js";
import { users } from "./users.js";
import { changeWorld, readWorld, request } from "./world.js";

async function moduleFile(path = ""): Promise<unknown> {
  return (await fetch(`/modules/leygate/${path}`)).json();
}

const manifest = (await moduleFile("module.json")) as typeof manifestFile;
const phrases = (await moduleFile(manifest.languages[0]?.path)) as Record<string, string>;
const { id, system } = readWorld();
const isGM = readWorld().isGM && !playerId;

function format(key: string, values: Record<string, string> = {}): string {
  const fail = (what: string) => {
    throw new Error(`${key} lacks ${what}.`);
  };
  return (phrases[key] ?? fail("a phrase")).replace(/{(\w+)}/g, (_, name: string) => values[name] ?? fail(name));
}

function addButton(label: string, onclick: () => unknown): void {
  document
    .querySelector("nav")
    ?.append(Object.assign(document.createElement("button"), { textContent: format(label), onclick }));
}

const registered = new Map<string, { scope: string; default: unknown }>(
  Object.entries<unknown>(coreSettings).map(([key, value]) => [`core.${key}`, { scope: "client", default: value }]),
);
const settings = {
  register: (space: string, key: string, setting: { scope: string; default: unknown }) =>
    registered.set(`${space}.${key}`, setting),
  registerMenu(
    _space: string,
    _key: string,
    menu: { label: string; type: new () => ApplicationV2; restricted: boolean },
  ) {
    if (isGM || !menu.restricted) addButton(menu.label, () => new menu.type().render({ force: true }));
  },
  get(space: string, key: string): unknown {
    const name = `${space}.${key}`;
    if (!registered.has(name)) throw new Error(`${name} is not a registered setting.`);
    const json = localStorage.getItem(name) ?? readWorld().settings[name];
    return json ? JSON.parse(json) : registered.get(name)?.default;
  },
  async set(space: string, key: string, value: unknown) {
    const [name, json] = [`${space}.${key}`, JSON.stringify(value)];
    if (registered.get(name)?.scope === "client") localStorage.setItem(name, json);
    else await request((world) => (world.settings[name] = json));
  },
};

const time = {
  get worldTime() {
    return readWorld().time;
  },
  async advance(seconds: number) {
    const { clock } = readWorld();
    if (clock === "refuses") throw new Error("The server refused.");
    changeWorld((world) => (world.time += seconds));
    await (clock === "answers" ? fetch("/") : new Promise(() => undefined));
  },
};

interface Keybinding {
  editable: { key: string; modifiers: string[] }[];
  restricted: boolean;
  onDown: () => void;
}

const keybindings = {
  register(_space: string, _name: string, { editable, restricted, onDown }: Keybinding) {
    addEventListener("keydown", ({ code, shiftKey }) => {
      const isBound = editable.some(({ key, modifiers }) => key === code && modifiers.includes("SHIFT") === shiftKey);
      if (isBound && (isGM || !restricted) && !document.activeElement?.matches("input, textarea")) onDown();
    });
  },
};

const hooks = new Map<string, (...given: unknown[]) => void>();
Handlebars.registerHelper("localize", (key: string) => format(key));
Handlebars.registerHelper("eq", (first: unknown, second: unknown) => first === second);
Handlebars.registerHelper("or", (...given: unknown[]) => given.slice(0, -1).some(Boolean));

function saveDataToFile(text: string, type: string, download: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
}

Object.assign(globalThis, {
  ui: {
    notifications: {
      error: (text: string) => reportError(new Error(text)),
      info: (text: string) => changeWorld((world) => world.notifications.push(text)),
    },
  },
  ChatMessage,
  CONFIG,
  Roll,
  Hooks: { on: hooks.set.bind(hooks), once: hooks.set.bind(hooks) },
  foundry: {
    applications: {
      api: { ApplicationV2, DialogV2, HandlebarsApplicationMixin: (base: unknown) => base },
      handlebars: { renderTemplate },
      instances,
    },
    utils: { escapeHTML: Handlebars.escapeExpression, saveDataToFile },
  },
  game: {
    actors,
    keybindings,
    scenes,
    settings,
    time,
    i18n: { lang: "en", format },
    modules: new Map([[manifest.id, { ...manifest }]]),
    system: { id: system },
    user: { isGM },
    users,
    world: { id },
  },
});

await Promise.all(manifest.esmodules.map((path) => import(`/modules/leygate/${path}`)));
hooks.get("init")?.();
const tools: Record<string, { title: string; onChange: () => void }> = {};
hooks.get("getSceneControlButtons")?.({ tokens: { tools } });
if (readWorld().tokens.length) for (const tool of Object.values(tools)) addButton(tool.title, tool.onChange);
// The sidebar is drawn again whenever an actor changes.
hooks.get("renderActorDirectory")?.({}, document.body);
hooks.get("renderActorDirectory")?.({}, document.body);
hooks.get("ready")?.();
document.body.dataset.ready = "";
