// Campaigns of version 1, which release 0.2.0 wrote. Every ship opens with the figures that it showed there.
import { afterEntry } from "./books.js";
import { withMemory } from "./history.js";
import type { AnyMap, AnyShip, Campaign, CampaignShip, Correction, Entry, Order, RolledEntry } from "./model.js";
import type { Standing, TripPlan } from "./model.js";
import { datedPlan, planAfter } from "./plans.js";
import { secretsOf } from "./secrets.js";
import { minutesOf } from "./state.js";
import { withoutNulls } from "./values.js";

/** Its plan was as the GM had set it after the entry `planFollows`, with the deadline counted from there. */
type OldShip = CampaignShip & { planFollows?: string | null };

const ROLES: Record<string, [string, string] | undefined> = {
  resolveLock: ["observer", "target"],
  resolvePursuit: ["pursuer", "quarry"],
};

/** The steps to undo share most of their entries, so each is read once. */
const remembered = new WeakMap<Entry, Entry>();

/** An old entry's `secrets` were the ids and names of hidden things. One that has left the map keeps it secret. */
function rememberedOnce<Kind extends Entry>(old: Kind, map: AnyMap): Kind {
  const known = remembered.get(old);
  if (known) return known as Kind;
  const entry = withMemory({ ...old, names: {}, secrets: [] }, map);
  if (old.kind !== "correction" && !old.request.map) {
    const { words, openWords } = secretsOf(map);
    entry.secrets.push(...old.secrets.filter((word) => !words.has(word) && !openWords.has(word)));
  }
  remembered.set(old, entry);
  return entry;
}

/** The other side was always a stranger, and the ship was sent only if it was the hunted one. */
function sidesOf({ operation, request, shipId }: RolledEntry, name: string): Order["sides"] {
  const [hunter, hunted] = ROLES[operation] ?? [];
  if (!hunter || !hunted) return undefined;
  const side = (role: string, isOurs: boolean) => (isOurs ? { role, name, shipId } : { role, name: "A stranger" });
  return [side(hunter, !request.ship), side(hunted, Boolean(request.ship))];
}

/** Credits and fuel were two figures, whose difference was added and then clamped. That is now a line of its own. */
function asAmounts(old: Correction, now: AnyShip): Correction[] {
  const [from, to] = [{ ...old.from.ship }, { ...old.to.ship }];
  const entry = { ...old, from: { ...old.from, ship: from }, to: { ...old.to, ship: to } };
  const cut: Partial<Correction> = {};
  if (typeof now.credits === "number" && typeof from.credits === "number" && typeof to.credits === "number") {
    entry.credits = to.credits - from.credits;
    if (now.credits + entry.credits < 0) cut.credits = -(now.credits + entry.credits);
    delete from.credits;
    delete to.credits;
  }
  const [held, before] = [now.fuel ?? now.fuelCapacity, from.fuel ?? now.fuelCapacity];
  let fuel = "fuel" in to ? to.fuel : now.fuel;
  if (typeof held === "number" && typeof before === "number" && typeof to.fuel === "number") {
    Object.assign(entry, { fuel: to.fuel - before, tank: now.fuelCapacity ?? undefined });
    fuel = held + to.fuel - before;
    delete from.fuel;
    delete to.fuel;
  }
  const tank = ("fuelCapacity" in to ? to.fuelCapacity : now.fuelCapacity) ?? Infinity;
  // A line that overfills the tank would be questioned at every strike, so the amount itself is cut.
  if (fuel && (fuel < 0 || fuel > tank)) entry.fuel = (entry.fuel ?? 0) + Math.min(Math.max(fuel, 0), tank) - fuel;
  if (!cut.credits) return [entry];
  const note = "A debt that release 0.2.0 wrote off.";
  return [entry, { ...old, id: `${old.id}-cut`, from: {}, to: {}, minutes: 0, note, names: {}, secrets: [], ...cut }];
}

/** The ship, and what each of its entries becomes. */
function migratedShip({ planFollows, ...ship }: OldShip, { log, map }: Campaign, into: Map<Entry, Entry[]>) {
  let standing: Standing = ship.start;
  let { minute } = ship.start;
  let plan: TripPlan | undefined = planFollows ? undefined : datedPlan(ship.plan, minute);
  for (const old of log.filter(({ shipId }) => shipId === ship.id)) {
    let entry = rememberedOnce(old, map);
    if (entry.kind === "encounter") entry = { ...entry, sides: sidesOf(entry, ship.name) };
    if (entry.kind === "voyage") {
      const { via, deadlineMinutes } = entry.request;
      const asFlown = datedPlan({ destination: entry.destination, via, deadlineMinutes }, minute);
      entry = { ...entry, plan: plan ?? asFlown };
      if (plan) plan = planAfter(entry);
    }
    const entries = entry.kind === "correction" ? asAmounts(entry, standing.ship) : [entry];
    into.set(old, entries);
    for (const each of entries) standing = afterEntry(standing, each, ship.id);
    minute = Math.max(0, minute + minutesOf(entry));
    if (old.id === planFollows) plan = datedPlan(ship.plan, minute);
  }
  return { ...ship, plan: withoutNulls(plan ?? datedPlan(ship.plan, minute)) };
}

export function migrated(campaign: Campaign, version: number): Campaign {
  if (version > 1) return campaign;
  const entries = new Map<Entry, Entry[]>();
  const ships = campaign.ships.map((ship) => migratedShip(ship, campaign, entries));
  // The file did not say which of several is the players', and a guess could show them a secret.
  const playersShipId = ships.length === 1 ? ships[0]?.id : undefined;
  return { ...campaign, ships, playersShipId, log: campaign.log.flatMap((entry) => entries.get(entry) ?? []) };
}
