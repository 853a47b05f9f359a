import {
  addShip,
  type Campaign,
  CampaignStore,
  correct,
  isDownloadDue,
  newCampaign,
  setPlan,
  stateOf,
} from "leygate-client";
import { expect, test } from "vitest";

import { voidGateMap } from "../../testing/maps.js";

class Shelf {
  readonly texts = new Map<string, string>();
  room = Infinity;

  getItem(key: string) {
    return this.texts.get(key) ?? null;
  }

  setItem(key: string, text: string) {
    if (text.length > this.room) throw new Error("Full.");
    this.texts.set(key, text);
  }
}

function started(shelf: Shelf, map: Campaign["map"] = voidGateMap): CampaignStore {
  const store = new CampaignStore(shelf, "key");
  store.open("start", addShip(newCampaign("voidGate", map), { id: "s", name: "Wren", ship: { credits: 0 } }));
  return store;
}

function credits({ campaign }: CampaignStore) {
  return campaign && stateOf(campaign, "s").ship.credits;
}

function give(store: CampaignStore, amount: number) {
  store.change("gift", (campaign) => {
    return correct(campaign, "s", { ship: { credits: Number(stateOf(campaign, "s").ship.credits) + amount } });
  });
}

test("undo and redo outlast a reload", () => {
  const shelf = new Shelf();
  const first = started(shelf);
  give(first, 1);
  give(first, 10);
  first.undo();
  const second = new CampaignStore(shelf, "key");
  expect([credits(second), second.undoLabel, second.redoLabel]).toEqual([1, "gift", "gift"]);
  second.redo();
  expect(credits(second)).toBe(11);
});

test("a change with no label is kept, but is no step and spoils no redo", () => {
  const shelf = new Shelf();
  const store = started(shelf);
  give(store, 1);
  store.undo();
  store.change(null, (campaign) => setPlan(campaign, "s", { via: ["sum"] }));
  const { campaign, undoLabel, redoLabel } = new CampaignStore(shelf, "key");
  expect([campaign?.ships[0]?.plan, undoLabel, redoLabel]).toEqual([{ via: ["sum"] }, "start", "gift"]);
});

test("a window that is behind adds to the other's work", () => {
  const shelf = new Shelf();
  const [first, second] = [started(shelf), new CampaignStore(shelf, "key")];
  give(first, 1);
  give(second, 10);
  give(first, 100);
  expect(credits(first)).toBe(111);
});

test("fifty steps of editing a large map take less room than three copies of it", () => {
  const shelf = new Shelf();
  const systems = Array.from({ length: 300 }, (_, at) => ({
    id: `star-${at}`,
    regions: ["inner", "middle", "outer"].map((id) => ({ id, name: `The ${id} belt of star number ${at}` })),
  }));
  const store = started(shelf, { systems });
  for (let step = 0; step < 50; step++) {
    store.change("edit", (campaign) => {
      return { ...campaign, map: { systems: campaign.map.systems.with(step, { id: `new-${step}` }) } };
    });
  }
  expect(shelf.getItem("key")?.length).toBeLessThan(3 * JSON.stringify(systems).length);
  const reloaded = new CampaignStore(shelf, "key");
  for (let step = 0; step < 50; step++) reloaded.undo();
  expect(reloaded.campaign?.map).toEqual({ systems });
});

test("short of room it gives up old steps first, and says when even the campaign does not fit", () => {
  const shelf = new Shelf();
  const store = started(shelf);
  for (let step = 0; step < 20; step++) give(store, 1);
  shelf.room = Number(shelf.getItem("key")?.length) - 1;
  give(store, 1);
  expect([store.isSaved, credits(new CampaignStore(shelf, "key"))]).toEqual([true, 21]);
  shelf.room = 0;
  give(store, 1);
  expect([store.isSaved, credits(store)]).toEqual([false, 22]);
});

test("what cannot be read is put aside before it is written over", () => {
  const shelf = new Shelf();
  shelf.setItem("key", '[{"version":3}]');
  expect(started(shelf).unreadable).not.toBeNull();
  expect(shelf.getItem("key.unreadable")).toBe('[{"version":3}]');
});

test("changes with one step are undone together, over a reload too, and leave no step if they come to nothing", () => {
  const shelf = new Shelf();
  const rule = (value?: number) => (campaign: Campaign) => ({ ...campaign, houseRules: { value } });
  started(shelf).change("rule", rule(1), "box");
  const store = new CampaignStore(shelf, "key");
  store.change("rule", rule(12), "box");
  store.undo();
  expect([store.campaign?.houseRules, store.undoLabel]).toEqual([{}, "start"]);
  store.change("rule", rule(1), "box");
  store.change("rule", rule(), "box");
  expect(store.undoLabel).toBe("start");
});

test("a download is due after an evening's play, until it is made, and again if another campaign's is undone", () => {
  const shelf = new Shelf();
  const store = started(shelf);
  const evening = Date.now() + 3 * 60 * 60 * 1000;
  const isDue = (now?: number) => isDownloadDue(new CampaignStore(shelf, "key").keeping, now);
  expect(isDue(evening)).toBe(false);
  give(store, 1);
  expect([isDue(), isDue(evening)]).toEqual([false, true]);
  store.open("opening", newCampaign("voidGate", voidGateMap));
  store.markDownloaded();
  expect(isDue(evening)).toBe(false);
  store.undo();
  expect(isDue(evening)).toBe(true);
});
