import type english from "../../static/lang/en.json";

export type Phrase = keyof typeof english extends `LEYGATE.${infer Key}` ? Key : never;

export function say(phrase: Phrase, values: Record<string, string> = {}): string {
  return game.i18n.format(`LEYGATE.${phrase}`, values);
}

export function number(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(game.i18n.lang, options);
}

export function duration(exactMinutes: number): string {
  const minutes = Math.round(exactMinutes);
  const parts = { day: Math.floor(minutes / 1440), hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 };
  return Object.entries(parts)
    .filter(([unit, count]) => count || (unit === "minute" && !minutes))
    .map(([unit, count]) => number(count, { style: "unit", unit, unitDisplay: "long" }))
    .join(" ");
}

/** Never rounds a risk away, nor a slim hope. */
export function percent(chance: number): string {
  const shown = chance > 0 && chance < 1 ? Math.min(Math.max(chance, 0.001), 0.999) : chance;
  return number(shown, { style: "percent", maximumFractionDigits: 1 });
}
