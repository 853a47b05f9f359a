// A ship's plan, and how a voyage uses it up. A kept plan's deadlines are dates, so nothing has to run them down.
import type { RolledEntry, TripPlan } from "./model.js";
import { patchFields } from "./patches.js";
import { same, withoutNulls } from "./values.js";

function withDeadlinesMoved(plan: TripPlan, by: number): TripPlan {
  const moved = ({ deadlineMinutes }: Pick<TripPlan, "deadlineMinutes">) => {
    return { deadlineMinutes: typeof deadlineMinutes === "number" ? deadlineMinutes + by : null };
  };
  const calls = plan.calls?.length ? plan.calls.map((call) => ({ ...call, ...moved(call) })) : null;
  return withoutNulls({ ...plan, ...moved(plan), calls });
}

/** With its deadlines counted from this minute. One that has passed is negative. */
export function planAt(kept: TripPlan, minute: number): TripPlan {
  return withDeadlinesMoved(kept, -minute);
}

/** The reverse of `planAt`. */
export function datedPlan(plan: TripPlan, minute: number): TripPlan {
  return withDeadlinesMoved(plan, minute);
}

/** The stops and calls that a voyage has left to make. */
function stopsLeft({ plan = {}, request, result }: RolledEntry): Required<Pick<TripPlan, "via" | "calls">> {
  const calls = [...(plan.calls ?? [])];
  for (const { index } of result.calls ?? []) {
    const { place } = request.calls?.[index] ?? {};
    const exact = calls.findIndex((call) => same(call.place, place));
    // The request has only the star of a call whose region has left the map.
    const at = exact >= 0 ? exact : calls.findIndex((call) => call.place.system === place?.system);
    if (at >= 0) calls.splice(at, 1);
  }
  if (result.next && request.via) return { calls, via: result.next.via ?? null };
  // The service was not told of the plan, as with legs written by hand.
  let via = plan.via ?? [];
  for (const { location } of result.timeline) {
    if (via.length && location?.system === via[0]) via = via.slice(1);
  }
  return { calls, via };
}

/** Whether the voyage ended its journey. A mishap may do that too. */
export function endsJourney(entry: RolledEntry): boolean {
  const { result, destination, plan } = entry;
  const { via, calls } = stopsLeft(entry);
  if (calls?.length) return false;
  if (result.status === "arrived") return !destination || destination.system === result.location?.system;
  if (result.status !== "displaced" || via?.length) return false;
  if (!destination) return Boolean(plan?.calls?.length);
  return Object.entries(destination).every(([part, value]) => !value || same(value, result.location?.[part]));
}

/** What a voyage leaves of the plan that it set out with. */
export function planAfter(entry: RolledEntry): TripPlan {
  const { plan = {}, request, result, destination } = entry;
  if (result.pending) return plan;
  const rest: TripPlan = { ...plan, origin: null, rushed: null };
  const isOfThePlan = same(destination, plan.destination) && Boolean(destination ?? plan.calls);
  if (isOfThePlan && endsJourney(entry)) {
    Object.assign(rest, { destination: null, via: null, calls: null, deadlineMinutes: null });
  } else if (isOfThePlan) {
    const { via, calls } = stopsLeft(entry);
    Object.assign(rest, { via: via?.length ? via : null, calls: calls?.length ? calls : null });
    // The service gives these up where nothing else leads on.
    for (const name of ["avoid", "avoidTags"] as const) {
      if (request[name]?.length && result.next && !result.next[name]?.length) rest[name] = null;
    }
  }
  return withoutNulls(rest);
}

/** The plan if a voyage had left `instead`. What the GM has changed since stays, and so does a whole new trip. */
export function replanned(now: TripPlan, voyage: RolledEntry, instead: TripPlan): TripPlan {
  const left = planAfter(voyage);
  const isNewTrip = !(left.destination ?? left.calls) && Boolean(now.destination ?? now.calls);
  return isNewTrip ? now : patchFields(instead, left, now);
}
