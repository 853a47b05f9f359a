import { count, words, type RulesetInfo } from "leygate-client";

import { downloadCampaign, loadMap, openCampaign } from "../files.js";
import { selecting } from "../form.js";
import { HOUSE_RULE, houseRuleControls, setHouseRule } from "../house-rules.js";
import type { Choice } from "../places.js";
import { connect } from "../service.js";
import { campaignStore, storedDesk, storeDesk } from "./storage.js";
import { LeygateWindow, parts } from "./window.js";
import { say } from "./words.js";

const RULESETS = ["aether", "voidGate", "spikeDrill"] as const;

export class SetupWindow extends LeygateWindow {
  static override PARTS = parts("address", "map", "problem", "report", "campaign");
  static override DEFAULT_OPTIONS = {
    id: "leygate-setup",
    window: { title: "LEYGATE.setup.title", resizable: true, contentClasses: ["standard-form"] },
    position: { width: 600 },
    actions: {
      test(this: SetupWindow) {
        return this.attempt(async () => {
          await this.#saveAddress();
          await this.#listRulesets();
          this.#report = [say("setup.works", { rulesets: this.#rulesets.map(({ title }) => title).join(", ") })];
          return ["report", "campaign"];
        });
      },
      load(this: SetupWindow) {
        return this.attempt(async () => {
          await this.#saveAddress();
          const [ruleset, merge] = [this.#input("ruleset")?.value ?? "", this.#input("merge")?.checked ?? false];
          this.#report = await loadMap(connect(storedDesk().address), ruleset, this.#files("files"), merge);
          if (!this.#rulesets.length) await this.#listRulesets();
          return this.#changed();
        });
      },
      download(this: SetupWindow) {
        return this.attempt(() => {
          downloadCampaign();
          return Promise.resolve([]);
        });
      },
      openFile(this: SetupWindow) {
        return this.attempt(async () => {
          this.#report = [];
          this.#report = await openCampaign(this.#files("campaign")[0]);
          return this.#changed();
        });
      },
    },
  };

  // Not the parts that would forget their chosen files.
  protected readonly partsAfterFailure = ["report"];
  #report: string[] = [];
  #rulesets: RulesetInfo[] = [];

  protected override _prepareContext() {
    const { campaign } = campaignStore();
    const rulesets: Choice[] = RULESETS.map((ruleset) => ({ value: ruleset, label: say(`ruleset.${ruleset}`) }));
    // A campaign from the page may be of a plugin's ruleset.
    if (campaign && !rulesets.some(({ value }) => value === campaign.ruleset)) {
      rulesets.push({ value: campaign.ruleset, label: words(campaign.ruleset) });
    }
    return Promise.resolve({
      tabs: {},
      problem: this.problem,
      report: this.#report,
      address: storedDesk().address,
      rulesets: selecting(rulesets, campaign?.ruleset ?? ""),
      loaded: campaign && [campaign.map.name, count(campaign.map.systems.length, "system")].filter(Boolean).join(": "),
      houseRules: houseRuleControls(this.#houseRules(), campaign?.houseRules ?? {}),
    });
  }

  protected async opened(): Promise<string[]> {
    if (!campaignStore().campaign) return [];
    await this.#listRulesets();
    return ["campaign"];
  }

  protected async edited(name: string, text: string): Promise<string[]> {
    const rule = this.#houseRules().find((each) => HOUSE_RULE + each.name === name);
    if (!rule) return [];
    setHouseRule(rule, text);
    await this.#changed();
    return [];
  }

  #houseRules() {
    return this.#rulesets.find(({ name }) => name === campaignStore().campaign?.ruleset)?.houseRules ?? [];
  }

  async #listRulesets(): Promise<void> {
    this.#rulesets = (await connect(storedDesk().address).listRulesets({ timeoutMs: 10_000 })).rulesets;
  }

  async #saveAddress(): Promise<void> {
    this.#report = [];
    await storeDesk({ address: this.#input("address")?.value.trim() ?? "" });
  }

  async #changed(): Promise<string[]> {
    await foundry.applications.instances.get("leygate-travel")?.render();
    return ["map", "report", "campaign"];
  }

  #files(name: string): File[] {
    return [...(this.#input(name)?.files ?? [])];
  }

  #input(name: string): HTMLInputElement | null {
    return this.element.querySelector(`[name=${name}]`);
  }
}
