// The service knows the two sides of an encounter by their roles. The log knows them by name.
import type { Order, RolledResult } from "./model.js";

export function withSidesNamed(result: RolledResult, [hunter, hunted]: NonNullable<Order["sides"]>): RolledResult {
  const names = new Map([
    [hunter.role, hunter.name],
    [hunted.role, hunted.name],
    ["hunted ship", hunted.name],
  ]);
  const pattern = new RegExp(`\\b[Tt]he (${[...names.keys()].join("|")})\\b`, "g");
  const named = (text: string) => text.replace(pattern, (words, role: string) => names.get(role) ?? words);
  const withText = <Told extends { text: string }>(told: Told) => ({ ...told, text: named(told.text) });
  return {
    ...result,
    summary: named(result.summary),
    timeline: result.timeline.map(withText),
    notices: result.notices.map(withText),
    pending: result.pending && withText(result.pending),
  };
}
