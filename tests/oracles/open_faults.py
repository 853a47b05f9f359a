"""Requests that the service is known to answer wrongly. Each is skipped until its fault is mended."""


def meets_one(trip):
    in_aether, legs = trip["ship"].get("inAether"), trip.get("legs", [])
    if in_aether and trip.get("objective") == "fastest":
        return "1: a rutter that helps is not bought"
    if "between" in trip.get("origin", {}) and "via" in trip:
        return "2: the origin's line wins the last ties"
    if in_aether and legs and legs[0]["kind"] == "repair":
        return "3: a repair leaves the ship in the Aether"
    if in_aether and "origin" in trip and trip["origin"].get("system") == trip["destination"]["system"]:
        return "4: fuel is bought after the leg that needs it"
    return None


def misadvises(legs, bought):
    """5: advice overlooks that a rutter not bought would also serve between regions."""
    return not bought and any(leg["kind"] == "betweenRegions" for leg in legs)
