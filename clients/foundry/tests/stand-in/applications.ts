// As much of ApplicationV2 and its Handlebars mixin as the module uses.
import Handlebars from "handlebars";

import { changeWorld } from "./world.js";

interface Options {
  id: string;
  actions: Record<string, (event: Event, target: HTMLElement) => unknown>;
}

export const instances = new Map<string, ApplicationV2 | { close: () => void }>();

/** Each template is a partial too, by its path. */
async function getTemplate(path: string): Promise<Handlebars.TemplateDelegate> {
  if (!(path in Handlebars.partials)) {
    const response = await fetch(`/${path}`);
    if (!response.ok) throw new Error(`No template at ${path}`);
    Handlebars.registerPartial(path, Handlebars.compile(await response.text()));
  }
  return Handlebars.partials[path] as Handlebars.TemplateDelegate;
}

export async function renderTemplate(path: string, context: object): Promise<string> {
  return (await getTemplate(path))(context);
}

export const DialogV2 = {
  /** It shows its buttons, and gives the action of the one that is pressed, or null if it is closed. */
  wait: ({ id, content, buttons }: { id: string; content: string; buttons: { action: string; label: string }[] }) =>
    new Promise((resolve) => {
      const dialog = Object.assign(document.createElement("dialog"), { id, innerHTML: content, open: true });
      const end = (action: string | null) => {
        dialog.remove();
        instances.delete(id);
        resolve(action);
      };
      for (const { action, label } of buttons) {
        const textContent = (Handlebars.helpers.localize as (key: string) => string)(label);
        dialog.append(Object.assign(document.createElement("button"), { textContent, onclick: () => end(action) }));
      }
      instances.set(id, { close: () => end(null) });
      document.body.append(dialog);
    }),
  /** It gives the answers that the test has ready. */
  confirm: ({ content }: { content: string }) =>
    changeWorld((world) => {
      world.questions.push(content);
      if (!world.answers.length) throw new Error(`The test has no answer to ${content}`);
      return Promise.resolve(world.answers.shift());
    }),
};

export abstract class ApplicationV2 {
  declare static DEFAULT_OPTIONS: Options;
  declare static PARTS: Record<string, { template: string; templates: string[] }>;

  readonly element = document.createElement("div");
  #renders = Promise.resolve();

  abstract _prepareContext(): Promise<object>;
  _onFirstRender?(): Promise<void>;

  /** Renders take turns, as Foundry's do. */
  render(options: { force?: boolean; parts?: string[] } = {}): Promise<void> {
    this.element.dataset.renders = String(Number(this.element.dataset.renders ?? 0) + 1);
    return (this.#renders = this.#renders.then(async () => {
      if (this.element.isConnected || options.force) await this.#draw(options.parts);
      this.element.dataset.renders = String(Number(this.element.dataset.renders) - 1);
    }));
  }

  async #draw(names?: string[]): Promise<void> {
    const { DEFAULT_OPTIONS, PARTS } = this.constructor as typeof ApplicationV2;
    const context = await this._prepareContext();
    const drawn = Object.entries(PARTS).filter(([name]) => names?.includes(name) ?? true);
    await Promise.all(drawn.flatMap(([, part]) => part.templates.map(getTemplate)));
    const parts = await Promise.all(
      drawn.map(async ([name, part]) => asPart(name, await renderTemplate(part.template, context))),
    );
    if (this.element.isConnected) {
      for (const part of parts) this.element.querySelector(`[data-part=${part.dataset.part ?? ""}]`)?.replaceWith(part);
      return;
    }
    const content = Object.assign(document.createElement("section"), { className: "window-content" });
    content.append(...parts);
    this.element.id = DEFAULT_OPTIONS.id;
    this.element.append(content);
    this.element.addEventListener("click", (event) => {
      const button = (event.target as HTMLElement).closest<HTMLElement>("[data-action]");
      if (button) DEFAULT_OPTIONS.actions[button.dataset.action ?? ""]?.call(this, event, button);
    });
    document.body.append(this.element);
    instances.set(DEFAULT_OPTIONS.id, this);
    await this._onFirstRender?.();
  }
}

function asPart(name: string, html: string): HTMLElement {
  const { children } = Object.assign(document.createElement("div"), { innerHTML: html });
  if (children.length !== 1) throw new Error(`Foundry wants one root element in the part ${name}.`);
  const part = children[0] as HTMLElement;
  part.dataset.part = name;
  return part;
}
