// Numbers and names as a GM reads them.

export const DAY = 24 * 60;

/** Such as "1,200" or "−500". */
export function figure(number: number): string {
  return number.toLocaleString("en").replace("-", "−");
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${figure(number)} ${number === 1 ? noun : plural}`;
}

/** "offCourse" as "Off course". */
export function words(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[A-Z]|\d+/g, (part) => ` ${part.toLowerCase()}`);
}

/** Such as "6 d 30 min", to the nearest minute. */
export function duration(minutes: number): string {
  const whole = Math.round(minutes);
  const units = { d: Math.floor(whole / DAY), h: Math.floor((whole % DAY) / 60), min: whole % 60 };
  const parts: string[] = [];
  for (const [unit, number] of Object.entries(units)) {
    if (number) parts.push(`${number} ${unit}`);
  }
  return parts.join(" ") || "0 min";
}

/** A campaign begins at "Day 1, 00:00". */
export function dateText(minute: number): string {
  const clock = [Math.floor((minute % DAY) / 60), minute % 60].map((part) => String(part).padStart(2, "0"));
  return `Day ${Math.floor(minute / DAY) + 1}, ${clock.join(":")}`;
}
