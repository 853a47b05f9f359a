// Reading the dice that the GM types in.
import type { PendingRoll } from "leygate-client";

function wholeNumber(text: string, least: number, most: number, what: string): number {
  const number = /^\d+$/.test(text) ? Number(text) : NaN;
  if (number >= least && number <= most) return number;
  throw new Error(`${what} must be a whole number from ${least} to ${most}.`);
}

/** The faces, or else the total. Throws an error that says what is wrong. */
export function readThrow(
  { count, sides, keep }: PendingRoll,
  typedFaces: string[],
  typedTotal: string,
): number[] | number {
  const texts = typedFaces.map((text) => text.trim());
  const totalText = typedTotal.trim();
  const total = totalText ? wholeNumber(totalText, keep, keep * sides, "The total") : undefined;
  if (total !== undefined && texts.every((text) => !text)) return total;
  const faces = texts.map((text, at) => {
    // Percentile dice show 100 as 00, and a d10 shows 10 as 0.
    if ((sides === 100 && /^00+$/.test(text)) || (sides === 10 && text === "0")) return sides;
    return wholeNumber(text, 1, sides, count > 1 ? `Die ${at + 1}` : "The die");
  });
  const kept = faces.toSorted((a, b) => b - a).slice(0, keep);
  const sum = kept.reduce((first, second) => first + second, 0);
  if (total !== undefined && total !== sum) {
    throw new Error(`The dice make ${sum}, but the total says ${total}. Mend one, or clear it.`);
  }
  return faces;
}
