"""What a list of legs costs a ship, and whether the ship can fly them. Both rulesets share this."""

from typing import NamedTuple


class Bill(NamedTuple):
    credits: int
    fuel: int | None  # Units burnt. Void Gate has no such figure.
    missing_credits: int
    missing_fuel: int
    missing_bombs: int
    crippled: bool
    fuel_left: int = 0

    @property
    def has_stores(self):
        return not (self.missing_fuel or self.missing_bombs)

    @property
    def is_paid(self):
        return self.has_stores and not self.missing_credits

    @property
    def feasible(self):
        return self.is_paid and not self.crippled


def missing_credits(trip, credits):
    return max(0, credits - trip.get("ship", {}).get("credits", credits))


def starts_a_jump_crippled(trip, jumps, drive_names):
    """`jumps` are the kinds of leg that need the drive, and `drive_names` what the generators call it."""
    systems = trip.get("ship", {}).get("systems", [])
    states = {system["name"]: system.get("state", "working") for system in systems}
    essential = [system["name"] for system in systems if system.get("essential", system["name"] in drive_names)]
    is_marked = trip.get("ship", {}).get("wrecked", False)
    for leg in trip["legs"]:
        if leg["kind"] == "repair" and leg.get("system"):
            states[leg["system"]] = "working"
        elif leg["kind"] == "repair":
            states, is_marked = dict.fromkeys(states, "working"), False
        if leg["kind"] in jumps:
            wrecked = is_marked or set(states.values()) == {"destroyed"}
            return wrecked or any(states[name] in ("disabled", "destroyed") for name in essential)
    return False


def assert_bill(route, bill):
    assert (route["costCredits"], route.get("fuel"), route["feasible"]) == (bill.credits, bill.fuel, bill.feasible)
    stated = route["shortfall"] or {"fuel": 0, "credits": 0}
    assert stated == {"fuel": bill.missing_fuel, "credits": bill.missing_credits}
    if bill.feasible:
        assert route["shortfall"] is None
    notices = {notice["code"] for notice in route["notices"]}
    assert ("shipCrippled" in notices) == bill.crippled
    if not bill.crippled:
        assert ("cannotPay" in notices) == (not bill.feasible)
