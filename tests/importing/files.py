import base64
import json

from leygate.refusals import Refusal
from tests.support import REGISTRY


def result_of(*texts, ruleset="aether"):
    """A text may be a (name, text) pair, bytes, or an object for JSON."""
    files = []
    for at, each in enumerate(texts):
        name, text = each if isinstance(each, tuple) else (f"file{at}", each)
        if isinstance(text, bytes):
            files.append({"name": name, "text": base64.b64encode(text).decode(), "encoding": "base64"})
        else:
            files.append({"name": name, "text": text if isinstance(text, str) else json.dumps(text)})
    return REGISTRY.call("importMap", {"ruleset": ruleset, "files": files})


def imported(*texts, ruleset="aether"):
    """The map without its defaults, and the report."""
    result = result_of(*texts, ruleset=ruleset)
    return result.map.model_dump(exclude_defaults=True), [(each.code, each.row, each.text) for each in result.report]


def outline(*texts, ruleset="aether"):
    """Each system as "Name 0304: Region (Site, Site), Region"."""
    lines = []
    for system in imported(*texts, ruleset=ruleset)[0]["systems"]:
        line = system["name"]
        if "hex" in system:
            line += " {col:02}{row:02}".format(**system["hex"])
        regions = []
        for region in system.get("regions", ()):
            sites = ", ".join(site["name"] for site in region.get("sites", ()))
            regions.append(f"{region['name']} ({sites})" if sites else region["name"])
        lines.append(f"{line}: {', '.join(regions)}" if regions else line)
    return lines


def error_of(*texts, ruleset="aether"):
    return errors_of(*texts, ruleset=ruleset)[0]


def errors_of(*texts, ruleset="aether"):
    try:
        imported(*texts, ruleset=ruleset)
    except Refusal as refusal:
        return [fault.detail for fault in refusal.faults]
    raise AssertionError("The files were accepted.")


def export(generation=3):
    """An invented sector, in one of the three generations of the Sectors Without Number format."""

    def entity(name, parent, **fields):
        stamps = {
            1: {},
            2: {"created": {"seconds": 1}},
            3: {"created": "2030-01-01", "isHidden": False, "attributes": {}},
        }
        return {**stamps[generation], "name": name, "parent": parent, "creator": "account-7", **fields}

    def planet(name, parent, level, key, words, **fields):
        tags = [{"name": "Tag", "description": "Tag prose"}] if generation == 3 else ["tagKey"]
        attributes = {"techLevel": level, "population": words if generation == 3 else key, "tags": tags}
        return entity(name, parent, attributes=attributes, **fields)

    return {
        "sector": {"S": {"name": "Kiln Verge", "columns": 8, "rows": 10}},
        "system": {
            "s2": entity("Oriel’s  Lamp", "S", x=4, y=2),
            "s1": entity("Clinker", "S", x=1, y=1),
            "s3": entity("Veil", "S", x=6, y=6, isHidden=True),
        },
        "blackHole": {"b1": entity("KV-9", "S", x=2, y=5)},
        "planet": {
            "p1": planet("Slip", "s1", "TL4+", "severalMillion", "Several million inhabitants"),
            "p2": planet("Slip", "s2", "TL5", "failed", "Failed colony"),
            "p3": planet("Glaze", "s2", "TL3", "billions", "Billions of inhabitants"),
            "p4": planet("Bisque", "s2", "TL4", "outpost", "Outpost", isHidden=True),
        },
        "deepSpaceStation": {"d1": entity("Far Kiln", "s3")},
        "asteroidBelt": {"a1": entity("Grog", "s1")},
        "moon": {"m1": entity("Cone", "p1"), "m2": entity("Shard", "p4")},
        "moonBase": {"mb": entity("Cone", "m1")},
        "note": {"n1": entity("A note", "s1")},
        **({"layer": {}, "navigation": {}} if generation == 2 else {}),
    }
