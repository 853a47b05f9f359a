import { count, fieldAt, withoutNulls } from "leygate-client";

import { controlsOf, selecting, type Control } from "../controls.js";
import { downloadCampaign, lastDownload, loadMap, openCampaign } from "../files.js";
import { connect, learnRulesets, rulesets, rulesOf } from "../service.js";
import { campaignStore, changeCampaign, moduleFlags, storedDesk, storeDesk } from "./storage.js";
import { LeygateWindow, parts } from "./window.js";
import { say } from "./words.js";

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
          await learnRulesets(storedDesk().address);
          const titles = rulesets.map(({ title }) => title).join(", ");
          this.#report = [say(storedDesk().address ? "setup.works" : "setup.ownEngine", { rulesets: titles })];
          return this.#changed();
        });
      },
      load(this: SetupWindow) {
        return this.attempt(async () => {
          await this.#saveAddress();
          const [ruleset, merge] = [this.#input("ruleset")?.value ?? "", this.#input("merge")?.checked ?? false];
          this.#report = await loadMap(connect(storedDesk().address), ruleset, this.#files("files"), merge);
          return this.#changed();
        });
      },
      download(this: SetupWindow) {
        return this.attempt(() => {
          downloadCampaign();
          return this.#changed();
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

  protected override _prepareContext() {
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
      houseRules: houseRuleControls(),
    });
  }

  protected async opened(): Promise<string[]> {
    await learnRulesets(storedDesk().address);
    return ["map", "campaign"];
  }

  protected async edited(name: string, text: string): Promise<string[]> {
    const rule = houseRuleControls().find((control) => control.name === name);
    if (!rule) return [];
    await rule.set?.(text);
    await this.#changed();
    return [];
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

function houseRuleControls(): Control[] {
  const { campaign } = campaignStore();
  const rules = fieldAt(rulesOf(campaign?.ruleset)?.trip, "houseRules")?.fields ?? [];
  const controls = controlsOf("rule", rules, campaign?.houseRules ?? {}, (changes) => {
    changeCampaign((latest) => ({ ...latest, houseRules: withoutNulls({ ...latest.houseRules, ...changes }) }));
  });
  const hintOf = (name: string) => rules.find((rule) => `rule.${rule.name}` === name)?.description.replaceAll("`", "");
  return controls.map((control) => ({ ...control, tooltip: undefined, hint: hintOf(control.name) }));
}
