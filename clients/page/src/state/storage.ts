// The browser's storage, and signals that are kept in it.
import { effect, signal } from "@preact/signals";
import type { TextStorage } from "leygate-client";

const PREFIX = "leygate.2.";

/** A browser that has storage switched off throws at the mere mention of it. */
export function readText(area: "localStorage" | "sessionStorage", key: string): string | null {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

export const storage: TextStorage = {
  getItem: (key) => readText("localStorage", PREFIX + key),
  setItem: (key, text) => localStorage.setItem(PREFIX + key, text),
};

export function forget(key: string): void {
  localStorage.removeItem(PREFIX + key);
}

/** Those that have a campaign here. */
export function storedRulesets(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key.endsWith(".campaign"));
    return keys.map((key) => key.slice(PREFIX.length, -".campaign".length));
  } catch {
    return [];
  }
}

export function parseJson(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * A setting that outlasts a reload. All tabs share it, unless it is `perTab`: then each has its own, and a new tab
 * starts from the latest. The key may depend on signals, such as the ruleset.
 */
export class Kept<Value> {
  readonly #key: () => string;
  readonly #perTab: boolean;
  readonly #text = signal<string | null>(null);
  #parsed: { text: string | null; value: Value };

  constructor(
    key: () => string,
    private readonly initial: Value,
    { perTab = false } = {},
  ) {
    this.#key = () => PREFIX + key();
    this.#perTab = perTab;
    this.#parsed = { text: null, value: initial };
    effect(() => {
      const own = perTab ? readText("sessionStorage", this.#key()) : null;
      this.#text.value = own ?? readText("localStorage", this.#key());
    });
    addEventListener("storage", (event) => {
      if (!perTab && event.key === this.#key()) this.#text.value = readText("localStorage", event.key);
    });
  }

  get value(): Value {
    const text = this.#text.value;
    if (text !== this.#parsed.text) this.#parsed = { text, value: (parseJson(text) ?? this.initial) as Value };
    return this.#parsed.value;
  }

  set value(value: Value) {
    const text = JSON.stringify(value);
    try {
      if (this.#perTab) sessionStorage.setItem(this.#key(), text);
      localStorage.setItem(this.#key(), text);
    } catch {
      // It lasts until the reload. The page warns of a full storage when the campaign does not fit.
    }
    this.#text.value = text;
  }
}

/**
 * What this tab alone knows, and keeps over a reload. A duplicated tab gets a copy of the session's storage,
 * so this is in it only while the page is away.
 */
export const ownState = signal<Record<string, unknown>>({});

function stowOwnState(text: string | null): void {
  try {
    sessionStorage.setItem(`${PREFIX}own`, text ?? "null");
  } catch {
    // The next page then counts as another tab.
  }
}

ownState.value = (parseJson(readText("sessionStorage", `${PREFIX}own`)) ?? {}) as Record<string, unknown>;
stowOwnState(null);
addEventListener("pagehide", () => stowOwnState(JSON.stringify(ownState.value)));
addEventListener("pageshow", () => stowOwnState(null));
