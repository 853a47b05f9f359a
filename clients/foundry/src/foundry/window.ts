import { explain } from "../service.js";
import { protectCampaign, storedDesk } from "./storage.js";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
const TEMPLATES = "modules/leygate/templates";

/** Any part may use the template of a control. */
export function parts(...names: string[]): Record<string, { template: string; templates: string[] }> {
  const templates = [`${TEMPLATES}/control.hbs`];
  return Object.fromEntries(names.map((name) => [name, { template: `${TEMPLATES}/${name}.hbs`, templates }]));
}

/** Settles once the pointer is up, and any click of that has been handled. */
function release(page: Document): Promise<void> {
  return new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel", "contextmenu"])
      page.addEventListener(type, () => setTimeout(resolve), { once: true, capture: true });
  });
}

/** Gives the parts to draw again. */
type Task = () => Promise<string[]>;

/** A GM's window that does one thing at a time, and says how to mend what fails. */
export abstract class LeygateWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: typeof ApplicationV2.DEFAULT_OPTIONS = { classes: ["leygate"] };

  protected problem: string[] = [];
  protected abstract readonly partsAfterFailure: string[];
  #isLocked = false;
  #lastTask = Promise.resolve();
  #failures = 0;
  #release = Promise.resolve();

  static async open(this: { new (): LeygateWindow; DEFAULT_OPTIONS: { id?: string } }): Promise<void> {
    if (!game.user.isGM) return;
    const shown = foundry.applications.instances.get(this.DEFAULT_OPTIONS.id ?? "");
    await (shown ? shown.render({ force: true }) : new this().render({ force: true }));
  }

  /** A flag that is off is blank. */
  protected abstract edited(name: string, text: string, isTyped: boolean): Promise<string[]>;

  protected abstract opened(): Promise<string[]>;

  protected override _onFirstRender(): Promise<void> {
    this.element.addEventListener("change", ({ target }) => {
      const { name, type, value, checked } = target as HTMLInputElement;
      const text = type === "checkbox" && !checked ? "" : value;
      void this.inTurn(() => this.edited(name, text, !["checkbox", "select-one"].includes(type)));
    });
    this.element.addEventListener("pointerdown", ({ target }) => {
      if ((target as Element).closest("button")) this.#release = release(this.element.ownerDocument);
    });
    // Not awaited: the task draws the window again, which waits for this first drawing to end.
    void this.inTurn(() => this.opened());
    return Promise.resolve();
  }

  /** For a button. The window takes no other click until the task is done. */
  protected async attempt(task: Task): Promise<void> {
    if (this.#isLocked) return;
    const { element } = this;
    const content = element.querySelector(".window-content");
    this.#isLocked = true;
    content?.setAttribute("inert", "");
    const failures = this.#failures;
    try {
      // The click may have ended an edit. If that is refused, the task must not go on with the old figure.
      await this.#lastTask;
      if (failures === this.#failures) await this.inTurn(task);
    } finally {
      this.#isLocked = false;
      content?.removeAttribute("inert");
    }
    element
      .querySelector("[role=alert], .leygate-routes, .leygate-voyage footer")
      ?.scrollIntoView({ block: "nearest" });
  }

  protected inTurn(task: Task): Promise<void> {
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
      // To draw a button again while it is held down would swallow the click.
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
}
