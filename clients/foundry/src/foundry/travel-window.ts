import { beyondSummary, dateText, differences, isDownloadDue, logOf, same } from "leygate-client";

import { applyVoyage } from "../apply.js";
import { awaitedPlayer } from "../asking.js";
import { voyageFigures } from "../card.js";
import { downloadCampaign, lastDownload } from "../files.js";
import { editForm, formGroups } from "../form.js";
import { Mistake } from "../mistake.js";
import { drawChart, findRoutes, tripOf, type Offer } from "../routes.js";
import { learnRulesets, rulesOf } from "../service.js";
import { catchUp, currentCrew, type Crew } from "../ships.js";
import { discard, failedCheck, fly, goOn, letStand, openVoyage, reroll, type Voyage } from "../voyage.js";
import { playerAnswers, throwForThem } from "../voyage.js";
import { SetupWindow } from "./setup-window.js";
import { campaignStore, isSaved, storedCampaign, storedDesk } from "./storage.js";
import { LeygateWindow, parts } from "./window.js";
import { duration, say } from "./words.js";

const ALL = ["keeping", "trip", "voyage", "routes", "log"];

/** The action of a button under a voyage. */
function onVoyage(task: (entryId: string | undefined) => Promise<void>) {
  return function (this: TravelWindow, _: Event, button: HTMLElement) {
    return this.act(() => task(button.parentElement?.dataset.entry));
  };
}

export class TravelWindow extends LeygateWindow {
  static override PARTS = parts("keeping", "trip", "voyage", "problem", "routes", "log");
  static override DEFAULT_OPTIONS = {
    id: "leygate-travel",
    window: { title: "LEYGATE.travel.title", resizable: true },
    position: { width: 980, height: 720 },
    actions: {
      setup: () => SetupWindow.open(),
      download(this: TravelWindow) {
        return this.act(() => Promise.resolve().then(downloadCampaign));
      },
      retry(this: TravelWindow) {
        return this.attempt(() => this.opened());
      },
      plan(this: TravelWindow) {
        return this.act(async () => {
          this.#offers = [];
          this.#offers = await findRoutes();
          await this.#draw(this.#offers[0]);
        });
      },
      chart(this: TravelWindow, _: Event, button: HTMLElement) {
        return this.act(() => this.#draw(this.#offers[Number(button.dataset.route)]));
      },
      fly(this: TravelWindow, _: Event, button: HTMLElement) {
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
      discard: onVoyage(discard),
    },
  };

  protected readonly partsAfterFailure = ALL;
  #offers: Offer[] = [];
  #chart?: { offer: Offer; image: string | undefined };

  act(task: () => Promise<void>): Promise<void> {
    return this.attempt(() => task().then(() => ALL));
  }

  /** Once a player has answered. It takes its turn after whatever the GM is doing. */
  goOn(): Promise<void> {
    return this.inTurn(() => goOn(openVoyage()?.entry.id).then(() => ALL));
  }

  protected override _prepareContext() {
    const store = campaignStore();
    const problem = [...this.problem];
    if (!isSaved()) problem.push(say("mend.unsaved"));
    if (store.unreadable && !store.campaign) problem.push(say("mend.unreadable"));
    const voyage = openVoyage();
    if (voyage) return Promise.resolve({ tabs: {}, problem, voyage: voyageView(voyage) });
    if (!store.campaign) return Promise.resolve({ tabs: {}, problem });
    const crew = currentCrew();
    const isDue = isDownloadDue(store.keeping) || !isSaved();
    const reminder = isDue && `${say("keeping.due")} ${lastDownload()}`;
    const common = { tabs: {}, problem, reminder, log: logView(crew) };
    const trip = rulesOf(crew.campaign.ruleset)?.trip;
    if (!trip) return Promise.resolve({ ...common, needsService: true });
    // Routes hold only for the map, the ship and the plan that they were found for.
    this.#offers = this.#offers.filter(({ trip }) => same(trip, tripOf(crew)));
    const chart = this.#chart?.image && this.#offers.includes(this.#chart.offer) ? this.#chart : undefined;
    const routes = this.#offers.map((offer) => ({ ...offer.view, canChart: chart && chart.offer !== offer }));
    const drawn = chart && { image: chart.image, title: chart.offer.view.title };
    return Promise.resolve({ ...common, groups: formGroups(crew, trip), routes, chart: drawn });
  }

  protected async opened(): Promise<string[]> {
    const { campaign } = campaignStore();
    if (!campaign) return [];
    await learnRulesets(storedDesk().address);
    if (!rulesOf(campaign.ruleset)) throw new Mistake("mend.noRuleset", { ruleset: campaign.ruleset });
    if (!openVoyage()) await catchUp();
    return ALL;
  }

  protected async edited(name: string, text: string, isTyped: boolean): Promise<string[]> {
    const trip = rulesOf(storedCampaign().ruleset)?.trip;
    // A form in another tab may have outlived its time.
    if (!trip || openVoyage()) return ALL;
    await editForm(trip, name, text);
    // A typed field changes as it loses focus, and drawing the form again then would disturb the next one.
    // But a hex chooses a system, which the form must show.
    return isTyped && !name.endsWith(".hex") ? ["routes", "log"] : ALL;
  }

  async #draw(offer: Offer | undefined): Promise<void> {
    this.#chart = offer && { offer, image: await drawChart(offer) };
  }
}

// With the window closed the throw is kept, and the voyage goes on when the GM says so.
playerAnswers.addEventListener("answer", () => {
  const shown = foundry.applications.instances.get("leygate-travel");
  if (shown instanceof TravelWindow) void shown.goOn();
});

function voyageView(voyage: Voyage) {
  const { entry, progress } = voyage;
  const { summary, rolls } = entry.result;
  const { notices, timeline } = beyondSummary(entry.result);
  const view = { id: entry.id, title: entry.title, timeline };
  const check = failedCheck(voyage);
  if (check) {
    const total = (rolls.find(({ id }) => id === check.rollId)?.total ?? 0) + check.bonus;
    const failure = say("travel.failed", { total: String(total), target: String(check.target) });
    // What follows from the failure has not happened yet.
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

/** The latest entry first. */
function logView({ campaign, shipId }: Crew) {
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
