// What a GM does in the module's windows, and what comes of it.
import { readFileSync } from "node:fs";

import { CampaignStore, Leygate, newCampaign, type AnyMap } from "leygate-client";
import type { Locator, Page } from "playwright-core";
import { inject } from "vitest";

import type { World } from "./stand-in/world.js";

const EMPTY_WORLD: World = {
  id: "first",
  generation: 14,
  system: "worldbuilding",
  isGM: true,
  time: 0,
  actors: [],
  tokens: [],
  messages: [],
  settings: {},
  dice: [],
  questions: [],
  answers: [],
  users: [],
  queries: [],
  notifications: [],
  clock: "answers",
};

export class Table {
  constructor(
    readonly page: Page,
    readonly site: string,
  ) {}

  /** `stored` is what the browser has kept, by key. */
  async enter(world: Partial<World> = {}, stored: Record<string, string> = {}): Promise<void> {
    const items = { ...stored, world: JSON.stringify({ ...EMPTY_WORLD, ...world }) };
    await this.page.goto(`${this.site}/modules/leygate/module.json`);
    await this.page.evaluate(
      (given) => Object.entries(given).forEach(([key, text]) => localStorage.setItem(key, text)),
      items,
    );
    await this.reload();
  }

  /** Enters a world whose map is loaded already, and opens the travel window. */
  async start(ruleset: string, given: object, world?: Partial<World>): Promise<void> {
    const request = { ruleset, files: [{ name: "map.json", text: JSON.stringify(given) }] };
    const { map } = await new Leygate(inject("service")).call<{ map: AnyMap }>("importMap", request);
    const stored: Record<string, string> = {};
    const storage = { getItem: () => null, setItem: (key: string, text: string) => (stored[key] = text) };
    new CampaignStore(storage, `leygate.campaign.${EMPTY_WORLD.id}`).open("", newCampaign(ruleset, map));
    await this.enter(world, stored);
    await this.click("Leygate: travel");
  }

  async tryAddress(address: string): Promise<void> {
    await this.enter();
    await this.click("Service and map");
    await this.fill({ address });
    await this.click("Save and test");
  }

  async reload(): Promise<void> {
    await this.page.goto(this.site);
    await this.page.waitForSelector("[data-ready]", { state: "attached" });
  }

  async reopen(): Promise<void> {
    await this.reload();
    await this.click("Leygate: travel");
  }

  async load(files: Record<string, string | Uint8Array>): Promise<void> {
    const chosen = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(content),
    }));
    await this.field("files").setInputFiles(chosen);
    await this.click("Load");
  }

  async download(button = "Download"): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return readFileSync(await file.path(), "utf8");
  }

  button(name: string): Locator {
    return this.page.locator(`button:text-is("${name}")`).first();
  }

  async click(name: string): Promise<void> {
    await this.button(name).click();
    if (name === "Leygate: travel") await this.page.waitForSelector("#leygate-travel");
    if (name === "Service and map") await this.page.waitForSelector("#leygate-setup");
    await this.idle();
  }

  async idle(): Promise<void> {
    await this.page.waitForFunction(
      () => !document.querySelector('[aria-busy="true"], [inert], [data-renders]:not([data-renders="0"])'),
    );
  }

  /** "fuel" will do for "ship.fuel". */
  field(name: string): Locator {
    return this.page.locator(`[name="${name}"], [name$=".${name}"]`);
  }

  /** A list's entry is given by its label. */
  async fill(values: Record<string, string | boolean>): Promise<void> {
    for (const [name, value] of Object.entries(values)) {
      const field = this.field(name);
      if (typeof value === "boolean") await field.setChecked(value);
      else if ((await field.evaluate(({ tagName }) => tagName)) === "SELECT")
        await field.selectOption({ label: value });
      else await field.fill(value).then(() => field.blur());
      await this.idle();
    }
  }

  /** A flag is "on" or blank. */
  async values(...names: string[]): Promise<string[]> {
    const read = ({ type, checked, value }: HTMLInputElement) => (type === "checkbox" && !checked ? "" : value);
    return Promise.all(names.map((name) => this.field(name).evaluate(read)));
  }

  /** Rolls the first route, and re-rolls nothing. */
  async fly(...dice: number[]): Promise<void> {
    await this.change({ dice });
    await this.click("Find routes");
    await this.click("Roll this route");
    while (await this.button("Let it stand").count()) await this.click("Let it stand");
  }

  text(): Promise<string> {
    return this.page.locator("#leygate-travel").innerText();
  }

  log(): Promise<string | null> {
    return this.page.locator(".leygate-log").textContent();
  }

  /** The first list of figures in the travel window. */
  async figures(): Promise<Record<string, string | undefined>> {
    const list = this.page.locator("dl").first();
    const values = await list.locator("dd").allTextContents();
    return Object.fromEntries((await list.locator("dt").allTextContents()).map((label, at) => [label, values[at]]));
  }

  problem(): Promise<string> {
    return this.page.getByRole("alert").innerText();
  }

  /** All that a player's browser gets. */
  world(): Promise<World> {
    return this.page.evaluate(() => JSON.parse(localStorage.getItem("world") ?? "") as World);
  }

  async change(changes: Partial<World>): Promise<void> {
    await this.page.evaluate((given) => {
      localStorage.setItem("world", JSON.stringify({ ...JSON.parse(localStorage.getItem("world") ?? "{}"), ...given }));
    }, changes);
  }

  async card(): Promise<string> {
    return (await this.world()).messages.at(-1)?.content ?? "";
  }
}
