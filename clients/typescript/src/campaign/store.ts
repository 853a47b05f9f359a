// A campaign that is kept, with its undo and redo, and that several windows can share.
import { CAMPAIGN_VERSION, checkedCampaign, checkedVersion } from "./file.js";
import { type Keeping, NEVER_DOWNLOADED } from "./keeping.js";
import { migrated } from "./migration.js";
import { type Campaign, CampaignError, Doubt, type Fields } from "./model.js";
import { pack, unpack } from "./packing.js";
import { same } from "./values.js";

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
  /** Only where another campaign was opened. */
  keeping?: Keeping;
}

interface History {
  present: Campaign | null;
  /** In both, the nearest to the present is last. */
  past: Snapshot[];
  future: Snapshot[];
  /** Of the latest step, while changes may still join it. */
  openStep?: string;
  keeping: Keeping;
}

/** `atStart` is the campaign before the step that the change joins. */
export type Edit = (campaign: Campaign, atStart: Campaign) => Campaign;

function doneAnyway(edit: () => Campaign, agreed: string | undefined): Campaign {
  try {
    return edit();
  } catch (error) {
    if (error instanceof Doubt && error.message === agreed) return error.anyway;
    throw error;
  }
}

/** Every change starts from what is stored, so one window never writes over the work of another. */
export class CampaignStore {
  /** False while the storage is full or switched off. The campaign then lives in this object alone. */
  isSaved = true;
  /** What was stored, if it could not be read. It is copied to `<key>.unreadable` before it is written over. */
  unreadable: string | null = null;

  readonly #storage: TextStorage;
  readonly #key: string;
  #history: History = { present: null, past: [], future: [], keeping: NEVER_DOWNLOADED };
  #lastSeen: string | null = null;

  constructor(storage: TextStorage, key: string) {
    this.#storage = storage;
    this.#key = key;
    this.refresh();
  }

  get campaign(): Campaign | null {
    return this.#history.present;
  }

  get keeping(): Keeping {
    return this.#history.keeping;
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
      const version = checkedVersion(stored);
      const present = stored.present && checkedCampaign(stored.present, version);
      const read = (step: Snapshot) => ({ ...step, campaign: step.campaign && migrated(step.campaign, version) });
      const keeping = version > 1 ? stored.keeping : NEVER_DOWNLOADED;
      const { past, future, openStep } = stored;
      this.#history = { present, past: past.map(read), future: future.map(read), openStep, keeping };
    } catch {
      this.unreadable = text;
    }
  }

  /** Starts a campaign, or puts another in its place. With a label, undo brings the old one back. */
  open(label: string | null, campaign: Campaign): void {
    this.refresh();
    const history = this.#history;
    if (label !== null) this.#beginStep({ label, campaign: history.present, keeping: history.keeping });
    Object.assign(history, { present: campaign, openStep: undefined, keeping: NEVER_DOWNLOADED });
    this.#save();
  }

  /**
   * With a label the change is a step to undo. Without one, as for picking a destination, it is only kept.
   * Changes in a row with one `step`, such as the keys typed into a form, are undone together.
   */
  change(label: string | null, edit: Edit, step?: string): void {
    this.refresh();
    const history = this.#history;
    const { present, keeping } = history;
    if (!present) throw new CampaignError("No campaign is open.");
    const joined = step !== undefined && step === history.openStep ? history.past.at(-1)?.campaign : undefined;
    const changed = edit(present, joined ?? present);
    if (changed === present) return;
    if (label !== null && !joined) this.#beginStep({ label, campaign: present });
    Object.assign(history, { present: changed, openStep: label === null ? undefined : step });
    if (joined && same(joined, changed)) {
      // The step has come to nothing.
      history.past.pop();
      history.openStep = undefined;
    }
    if (!joined && (label !== null || changed.log !== present.log || changed.map !== present.map)) {
      history.keeping = { ...keeping, changes: keeping.changes + 1, changedAt: keeping.changedAt ?? Date.now() };
    }
    this.#save();
  }

  /** As `change`, but a `Doubt` is put to the GM. Gives whether the change was made. */
  async changeAsking(label: string | null, edit: Edit, agrees: (doubt: Doubt) => Promise<boolean>): Promise<boolean> {
    let agreed: string | undefined;
    for (;;) {
      try {
        // The campaign may have changed while the GM thought, so the edit is made afresh.
        this.change(label, (campaign) => doneAnyway(() => edit(campaign, campaign), agreed));
        return true;
      } catch (error) {
        if (!(error instanceof Doubt)) throw error;
        if (!(await agrees(error))) return false;
        agreed = error.message;
      }
    }
  }

  /** Changes the campaign in every step to undo or redo too, as a migration does. */
  rewrite(edit: (campaign: Campaign) => Campaign): void {
    this.refresh();
    const history = this.#history;
    for (const step of [...history.past, ...history.future]) step.campaign &&= edit(step.campaign);
    history.present &&= edit(history.present);
    this.#save();
  }

  /** Says that a file holds the campaign as it is now. */
  markDownloaded(downloadedAt = Date.now()): void {
    this.refresh();
    this.#history.keeping = { ...NEVER_DOWNLOADED, downloadedAt };
    this.#save();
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
    const { label, campaign, keeping } = snapshot;
    history[outOf].push({ label, campaign: history.present, keeping: keeping && history.keeping });
    Object.assign(history, { present: campaign, openStep: undefined, keeping: keeping ?? history.keeping });
    this.#save();
  }

  #beginStep(snapshot: Snapshot): void {
    this.#history.past = [...this.#history.past, snapshot].slice(-UNDO_STEPS);
    this.#history.future = [];
  }

  /** Short of room, it keeps fewer steps to undo. */
  #save(): void {
    const { past, future } = this.#history;
    this.isSaved = false;
    // This happens only to a window that could not save, and so has stopped following the others.
    if (this.#storage.getItem(this.#key) !== this.#lastSeen) return;
    for (const steps of [UNDO_STEPS, 5, 0]) {
      const nearest = (snapshots: Snapshot[]) => snapshots.slice(Math.max(0, snapshots.length - steps));
      const text = pack({ version: CAMPAIGN_VERSION, ...this.#history, past: nearest(past), future: nearest(future) });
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
