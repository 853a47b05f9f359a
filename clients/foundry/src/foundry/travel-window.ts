import { beyondSummary, dateText, differences, logOf, same } from "leygate-client";

import { applyVoyage } from "../apply.js";
import { voyageFigures } from "../card.js";
import { editForm, formGroups } from "../form.js";
import { drawChart, findRoutes, tripOf, type Offer } from "../routes.js";
import { catchUp, currentCrew, type Crew } from "../ships.js";
import { discard, failedCheck, fly, goOn, letStand, openVoyage, reroll, type Voyage } from "../voyage.js";
import { SetupWindow } from "./setup-window.js";
import { campaignStore, storedCampaign } from "./storage.js";
import { LeygateWindow, parts } from "./window.js";
import { duration, say } from "./words.js";

const ALL = ["trip", "voyage", "routes", "log"];

/** The action of a button under a voyage. */
function onVoyage(task: (entryId: string | undefined) => Promise<void>) {
  return function (this: TravelWindow, _: Event, button: HTMLElement) {
    return this.act(() => task(button.parentElement?.dataset.entry));
  };
}

export class TravelWindow extends LeygateWindow {
  static override PARTS = parts("trip", "voyage", "problem", "routes", "log");
  static override DEFAULT_OPTIONS = {
    id: "leygate-travel",
    window: { title: "LEYGATE.travel.title", resizable: true },
    position: { width: 980, height: 720 },
    actions: {
      setup: () => SetupWindow.open(),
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

  protected override _prepareContext() {
    const store = campaignStore();
    const problem = [...this.problem];
    if (!store.isSaved) problem.push(say("mend.unsaved"));
    if (store.unreadable && !store.campaign) problem.push(say("mend.unreadable"));
    const voyage = openVoyage();
    if (voyage) return Promise.resolve({ tabs: {}, problem, voyage: voyageView(voyage) });
    if (!store.campaign) return Promise.resolve({ tabs: {}, problem });
    const crew = currentCrew();
    // Routes hold only for the map, the ship and the plan that they were found for.
    this.#offers = this.#offers.filter(({ trip }) => same(trip, tripOf(crew)));
    const chart = this.#chart?.image && this.#offers.includes(this.#chart.offer) ? this.#chart : undefined;
    const routes = this.#offers.map((offer) => ({ ...offer.view, canChart: chart && chart.offer !== offer }));
    const drawn = chart && { image: chart.image, title: chart.offer.view.title };
    return Promise.resolve({ tabs: {}, problem, groups: formGroups(crew), routes, chart: drawn, log: logView(crew) });
  }

  protected async opened(): Promise<string[]> {
    if (!campaignStore().campaign || openVoyage()) return [];
    const before = currentCrew().campaign.log.length;
    await catchUp();
    return storedCampaign().log.length === before ? [] : ALL;
  }

  protected async edited(name: string, text: string, isTyped: boolean): Promise<string[]> {
    // A form in another tab may have outlived its time.
    if (openVoyage()) return ALL;
    await editForm(name, text);
    // A typed field changes as it loses focus, and drawing the form again then would swallow the click.
    return isTyped ? ["routes", "log"] : ALL;
  }

  async #draw(offer: Offer | undefined): Promise<void> {
    this.#chart = offer && { offer, image: await drawChart(offer) };
  }
}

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
