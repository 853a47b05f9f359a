// The service's words and numbers, as people say them.
import { type AnyShip, dateText, duration, type Roll, words } from "leygate-client";

export function signed(number: number): string {
  return number < 0 ? `−${-number}` : `+${number}`;
}

export function thousands(number: number): string {
  return number.toLocaleString("en");
}

/** Never rounds a risk away, nor a slim hope. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  if (chance > 0.999 && chance < 1) return ">99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}

/** A mean is not exact to the minute, so one of days is given to the hour. */
export function roughly(minutes: number): number {
  return minutes < 24 * 60 ? minutes : Math.round(minutes / 60) * 60;
}

/** The purposes of rolls that do not turn into plain words by themselves. */
const PURPOSES: Record<string, string | undefined> = {
  sign: "Shorter or longer",
  time: "Time taken",
  star: "The star it comes out at",
  region: "The region it comes out in",
  system: "Damage to a system",
  bleedOff: "Charge to bleed off",
  drift: "Days to the jump limit",
  distance: "Distance off course",
  direction: "Direction off course",
  jump: "Jump roll",
};

/** "legs.0.check.2.reroll.reroll" as "Leg 1: check 2, re-roll 2". */
export function rollName({ id, options }: Roll, ship: AnyShip | null | undefined): string {
  const parts = id.split(".");
  const leg = parts[0] === "legs" ? Number(parts.splice(0, 2)[1]) + 1 : undefined;
  const rerolls = parts.filter((part) => part === "reroll").length;
  const [purpose = "", ...numbers] = parts.filter((part) => part !== "reroll");
  // A die for one of the ship's systems has its place in the list. Any other number counts repeats.
  const system = purpose === "system" && !options ? ship?.systems?.[Number(numbers.shift())] : undefined;
  let name = [system ? `Damage to ${system.name}` : (PURPOSES[purpose] ?? words(purpose)), ...numbers].join(" ");
  if (leg) name = `Leg ${leg}: ${name.toLowerCase()}`;
  if (rerolls) name += rerolls > 1 ? `, re-roll ${rerolls}` : ", re-roll";
  return name;
}

/** A deadline that is so many minutes after `now`. */
export function dueText(minutes: number, now: number): string {
  return minutes < 0 ? `missed by ${duration(roughly(-minutes))}` : `due ${dayOf(now + minutes)}`;
}

export function dayOf(minute: number): string {
  return dateText(minute).replace(/,.*/, "");
}
