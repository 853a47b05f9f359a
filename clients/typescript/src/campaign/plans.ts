// A ship's plan, and how a voyage uses it up. A kept plan's deadlines are dates, so nothing has to run them down.
import type { PortOfCall, RolledEntry, TripPlan } from "./model.js";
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

/** The plan's call that was sent at this place in a request. A request lacks hidden calls, and regions that are gone. */
function plannedAs(index: number, sent: PortOfCall[], planned: PortOfCall[]): PortOfCall | undefined {
  const place = sent[index]?.place;
  const isAtItsStar = (call: PortOfCall) => call.place.system === place?.system;
  const isAtItsPlace = (call: PortOfCall) => same(call.place, place);
  for (const isLike of [isAtItsStar, isAtItsPlace]) {
    const alike = planned.filter(isLike);
    if (alike.length === sent.filter(isLike).length) return alike[sent.slice(0, index).filter(isLike).length];
  }
  return planned.find(isAtItsStar);
}

/** The stops and calls that a voyage has left to make. */
function stopsLeft({ plan = {}, request, result }: RolledEntry): Required<Pick<TripPlan, "via" | "calls">> {
  // Copies, since a kept campaign may share one object between equal calls.
  const planned = (plan.calls ?? []).map((call) => ({ ...call }));
  const made = (result.calls ?? []).map(({ index }) => plannedAs(index, request.calls ?? [], planned));
  const calls = planned.filter((call) => !made.includes(call));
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
    Object.assign(rest, {
      destination: null,
      via: null,
      avoid: null,
      calls: null,
      callOrder: null,
      deadlineMinutes: null,
    });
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
