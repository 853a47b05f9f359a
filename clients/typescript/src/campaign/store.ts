// A campaign that is kept, with its undo and redo, and that several windows can share.
import { CAMPAIGN_VERSION, checkedCampaign, checkVersion } from "./file.js";
import { type Campaign, CampaignError, type Fields } from "./model.js";
import { pack, unpack } from "./packing.js";

const UNDO_STEPS = 50;

/** `localStorage` is one. `setItem` throws when there is no room. */
export interface TextStorage {
  getItem(key: string): string | null;
  setItem(key: string, text: string): void;
}

interface Snapshot {
  /** Of the change that lies between this campaign and the present. */
  label: string;
  campaign: Campaign | null;
}

interface History {
  present: Campaign | null;
  /** In both, the nearest to the present is last. */
  past: Snapshot[];
  future: Snapshot[];
}

/** Every change starts from what is stored, so one window never writes over the work of another. */
export class CampaignStore {
  /** False while the storage is full or switched off. The campaign then lives in this object alone. */
  isSaved = true;
  /** What was stored, if it could not be read. It is copied to `<key>.unreadable` before it is written over. */
  unreadable: string | null = null;

  readonly #storage: TextStorage;
  readonly #key: string;
  #history: History = { present: null, past: [], future: [] };
  #lastSeen: string | null = null;

  constructor(storage: TextStorage, key: string) {
    this.#storage = storage;
    this.#key = key;
    this.refresh();
  }

  get campaign(): Campaign | null {
    return this.#history.present;
  }

  get undoLabel(): string | undefined {
    return this.#history.past.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.#history.future.at(-1)?.label;
  }

  /** Takes in what another window has stored. */
  refresh(): void {
    const text = this.#storage.getItem(this.#key);
    if (text === this.#lastSeen || !this.isSaved) return;
    this.#lastSeen = text;
    if (!text) return;
    try {
      const stored = unpack(text) as History & Fields;
      checkVersion(stored);
      const present = stored.present && checkedCampaign(stored.present);
      this.#history = { present, past: [...stored.past], future: [...stored.future] };
    } catch {
      this.unreadable = text;
    }
  }

  /** Starts a campaign, or puts another in its place. With a label, undo brings the old one back. */
  open(label: string | null, campaign: Campaign): void {
    this.refresh();
    this.#commit(label, campaign);
  }

  /** With a label the change is a step to undo. Without one, as for picking a destination, it is only kept. */
  change(label: string | null, edit: (campaign: Campaign) => Campaign): void {
    this.refresh();
    if (!this.campaign) throw new CampaignError("No campaign is open.");
    const changed = edit(this.campaign);
    if (changed !== this.campaign) this.#commit(label, changed);
  }

  undo(): void {
    this.#travel("past", "future");
  }

  redo(): void {
    this.#travel("future", "past");
  }

  #travel(into: "past" | "future", outOf: "past" | "future"): void {
    this.refresh();
    const history = this.#history;
    const snapshot = history[into].pop();
    if (!snapshot) return;
    history[outOf].push({ label: snapshot.label, campaign: history.present });
    history.present = snapshot.campaign;
    this.#save();
  }

  #commit(label: string | null, campaign: Campaign): void {
    const history = this.#history;
    if (label !== null) {
      history.past = [...history.past, { label, campaign: history.present }].slice(-UNDO_STEPS);
      history.future = [];
    }
    history.present = campaign;
    this.#save();
  }

  /** Short of room, it keeps fewer steps to undo. */
  #save(): void {
    const { present, past, future } = this.#history;
    this.isSaved = false;
    // This happens only to a window that could not save, and so has stopped following the others.
    if (this.#storage.getItem(this.#key) !== this.#lastSeen) return;
    for (const steps of [UNDO_STEPS, 5, 0]) {
      const nearest = (snapshots: Snapshot[]) => snapshots.slice(Math.max(0, snapshots.length - steps));
      const text = pack({ version: CAMPAIGN_VERSION, present, past: nearest(past), future: nearest(future) });
      try {
        if (this.unreadable) this.#storage.setItem(`${this.#key}.unreadable`, this.unreadable);
        this.#storage.setItem(this.#key, text);
      } catch {
        continue;
      }
      this.#lastSeen = text;
      this.isSaved = true;
      return;
    }
  }
}
