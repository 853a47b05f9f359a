"""JSON Schemas of a ruleset's models, under the names that GraphQL gives them."""

from collections.abc import Sequence
from typing import Any

from pydantic.json_schema import CoreModeRef, DefsRef, GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core import core_schema

from leygate.web.type_names import type_name
from leygate.wire import Model

Schema = dict[str, Any]


class _Generator(GenerateJsonSchema):
    def __init__(self, ruleset: str) -> None:
        super().__init__(ref_template="{model}")
        self._ruleset = ruleset
        self.names: dict[str, str] = {}

    def get_defs_ref(self, core_mode_ref: CoreModeRef) -> DefsRef:
        module, _, name = core_mode_ref[0].partition(":")[0].rpartition(".")
        # pydantic tells two models of one name apart by their modules.
        for key in (name, self.normalize_name(f"{module}.{name}")):
            self.names[key] = type_name(module, name, self._ruleset)
        return super().get_defs_ref(core_mode_ref)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        described = super().default_schema(schema)
        default = described.pop("default", None)
        if self.mode == "serialization":
            return described
        # An optional field that is null counts as absent.
        if schema["schema"]["type"] != "nullable":
            described = {"anyOf": [described, {"type": "null"}]}
        return described if default is None else {**described, "default": default}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        if self.mode == "serialization":
            # Results may gain fields.
            described.pop("additionalProperties", None)
        return described


def definitions(
    models: Sequence[type[Model]], mode: JsonSchemaMode, ruleset: str, base: str, suffix: str = ""
) -> tuple[dict[type[Model], str], dict[str, Schema]]:
    """Each model's name, and every definition that they use. Objects get the suffix; enums do not."""
    generator = _Generator(ruleset)
    for model in models:
        model.model_rebuild()
    tops, found = generator.generate_definitions([(model, mode, model.__pydantic_core_schema__) for model in models])
    names = {str(key): generator.names[key] + suffix * ("properties" in schema) for key, schema in found.items()}

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return [renamed(item) for item in value]
        if not isinstance(value, dict):
            return value
        return {key: base + names[item] if key == "$ref" else renamed(item) for key, item in value.items()}

    return (
        {model: names[top["$ref"]] for (model, _), top in tops.items()},
        {names[key]: {**renamed(schema), "title": names[key]} for key, schema in found.items()},
    )
