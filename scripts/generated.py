"""The committed files that are made from the built-in rulesets."""

import json
from pathlib import Path

from pydantic.alias_generators import to_snake

from leygate.api import import_files
from leygate.catalogue import Rule, describe, shared_rules
from leygate.registry import Registry
from leygate.ruleset import Ruleset
from leygate.rulesets import aether, jump_space, spike_drill, void_gate
from leygate.web.graphql.schema import build_schema
from leygate.web.json_schemas import Schema, definitions
from leygate.web.openapi import document

ROOT = Path(__file__).resolve().parent.parent


def built_in() -> Registry:
    return Registry([aether.RULESET, jump_space.RULESET, spike_drill.RULESET, void_gate.RULESET])


def generated() -> dict[str, str]:
    registry = built_in()
    files = {"openapi/openapi.json": _json(document(registry)), "schema/schema.graphql": f"{build_schema(registry)}\n"}
    files["docs/voyages.md"] = _shared_page()
    for name, ruleset in registry.rulesets.items():
        slug = to_snake(name).replace("_", "-")
        files[f"schema/{slug}-map.schema.json"] = _json(_map_schema(ruleset))
        files[f"docs/{slug}.md"] = _rules_page(registry, name)
        for offer in registry.offers[name]:
            files[f"examples/requests/{name}-{offer.name}.json"] = _json({"ruleset": name, **offer.examples[0]})
    # The page offers the example maps, so the package needs its own copies.
    for path in sorted((ROOT / "examples" / "maps").glob("*.json")):
        files[f"service/leygate/web/static/maps/{path.name}"] = path.read_text(encoding="utf-8")
    sector = import_files(ROOT / "examples" / "maps" / "tallow-main.tab", ruleset="jumpSpace").map
    files["service/leygate/web/static/maps/tallow-main.json"] = _json(
        {"name": "Tallow Main", **sector.model_dump(exclude_defaults=True)}
    )
    return files


def _map_schema(ruleset: Ruleset) -> Schema:
    names, found = definitions([ruleset.map], "validation", ruleset.name, "#/$defs/")
    top = found.pop(names[ruleset.map])
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **top, "$defs": found}


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def _shared_page() -> str:
    return _page(
        "engine",
        "Rules of every voyage",
        "These hold in [Aether](aether.md), [Void Gate](void-gate.md), [spike drills](spike-drill.md) and "
        "[jump space](jump-space.md) alike.\n\n"
        "On each rule page, a **ruling** is our reading of a gap or a contradiction in the source; "
        "[house rules](house-rules.md) change some. The id after each heading is how a voyage's timeline cites it. "
        "Each roll has a name, such as `time` or `star`, which ends [its id](dice.md).",
        shared_rules(),
    )


def _rules_page(registry: Registry, name: str) -> str:
    info = describe(registry, name)
    shared = shared_rules()
    return _page(
        f"rulesets/{to_snake(name)}",
        f"{info.title} rules",
        f'{info.description} Send `"ruleset": "{name}"`. This is `rulesVersion` {info.rules_version}. '
        "Read [the rules of every voyage](voyages.md) first.",
        [rule for rule in info.rules if rule not in shared],
    )


def _page(folder: str, title: str, opening: str, rules: list[Rule]) -> str:
    parts = [f"<!-- Made by scripts/contracts from service/leygate/{folder}/rules.toml. -->", f"# {title}", opening]
    for rule in rules:
        parts += [f"## {rule.title} (`{rule.id}`)", rule.text, *[f"**Ruling:** {text}" for text in rule.rulings]]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    for path, text in generated().items():
        (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
