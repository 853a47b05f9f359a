// A ship's systems as lines of text, such as "Sails: disabled".
import type { AnyShip } from "leygate-client";

import { say } from "./foundry/words.js";

export type ListedSystem = NonNullable<AnyShip["systems"]>[number] & { essential?: boolean | null };

const STATES = ["working", "damaged", "disabled", "destroyed"] as const;

export function stateWord({ state }: ListedSystem): string {
  return say(`state.${STATES.find((each) => each === state) ?? "working"}`);
}

export function systemLines(systems: ListedSystem[]): string {
  const lines = systems.map((system) => {
    return (system.state ?? "working") === "working" ? system.name : `${system.name}: ${stateWord(system)}`;
  });
  return lines.join("\n");
}

/** A system that keeps its name keeps what else was known of it. */
export function parseSystems(text: string, before: ListedSystem[]): ListedSystem[] {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).map((line, index) => {
    const [, start = line, word = ""] = /^(.+?)\s*:\s*([^:]+)$/.exec(line) ?? [];
    const state = STATES.find((each) => say(`state.${each}`).toLowerCase() === word.toLowerCase());
    const name = state ? start : line;
    // The id tells apart two systems of one name.
    return { ...before.find((system) => system.name === name), id: String(index), name, state: state ?? "working" };
  });
}
