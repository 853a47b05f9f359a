// What one entry does to a ship. Credits and fuel are a ledger: they add up, and nothing is clamped.
import { DAY } from "../phrases.js";
import type { AnyShip, Correction, Entry, Fields, RolledEntry, Standing } from "./model.js";
import { identityOf, patchFields } from "./patches.js";
import { withoutNulls } from "./values.js";

const YEAR = 365 * DAY;

export function isBroken({ state }: { state?: string | null }): boolean {
  return (state ?? "working") !== "working";
}

/** How many things a repair could mend: each broken system, a wreck, and the hits to a drive. */
export function repairsDue(ship?: AnyShip | null): number {
  return (ship?.systems?.filter(isBroken).length ?? 0) + (ship?.wrecked ? 1 : 0) + (ship?.driveHits ? 1 : 0);
}

function afterCorrection(now: Standing, { from, to, credits, fuel, tank }: Correction): Standing {
  const ship: AnyShip = patchFields(now.ship, from.ship ?? {}, to.ship ?? {});
  if (typeof credits === "number") ship.credits = (ship.credits ?? 0) + credits;
  // With no figure for its fuel, a tank is full.
  if (typeof fuel === "number") ship.fuel = (ship.fuel ?? now.ship.fuelCapacity ?? tank ?? 0) + fuel;
  return {
    ship,
    navigator: patchFields(now.navigator, from.navigator ?? {}, to.navigator ?? {}),
    location: to.location === undefined ? now.location : to.location,
  };
}

function aged(rutters: Fields[], minutes: number): Fields[] {
  return rutters.map((rutter) => {
    return { ...rutter, ageYears: Number((Number(rutter.ageYears ?? 0) + minutes / YEAR).toFixed(8)) };
  });
}

/** The service returns only the hunted ship of an encounter, but the time passes for the hunter too. */
function afterHunting(ship: AnyShip, minutes: number): AnyShip {
  const later = { ...ship };
  if (ship.rutters) later.rutters = aged(ship.rutters, minutes);
  if (typeof ship.chargeMinutes === "number") later.chargeMinutes = Math.max(0, ship.chargeMinutes - minutes);
  return later;
}

/** The ship that the service returned, with what it was not told of: a debt, and rutters for hidden things. */
function returnedShip(before: AnyShip, { request, result }: RolledEntry): AnyShip {
  if (!request.ship || !result.ship) return before;
  const ship = withoutNulls(result.ship);
  if (before.credits && before.credits < 0) ship.credits = (ship.credits ?? 0) + before.credits;
  const sent = new Set([...(request.ship.rutters ?? []), ...(ship.rutters ?? [])].map(identityOf));
  const unsent = before.rutters?.filter((rutter) => !sent.has(identityOf(rutter)));
  if (unsent?.length) ship.rutters = [...(ship.rutters ?? []), ...aged(unsent, result.minutes)];
  return ship;
}

export function afterEntry(now: Standing, entry: Entry, shipId: string): Standing {
  if (entry.kind === "correction") return afterCorrection(now, entry);
  const { kind, sides, result } = entry;
  if (result.pending) return now;
  if (sides?.[0].shipId === shipId) return { ...now, ship: afterHunting(now.ship, result.minutes) };
  // Only a voyage can leave the ship at a place that nobody knows.
  const location = withoutNulls(result.location ?? (kind === "voyage" ? null : now.location));
  return { ship: returnedShip(now.ship, entry), navigator: now.navigator, location };
}
