"""Strawberry types, made by walking the pydantic models."""

import re
from enum import StrEnum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import strawberry
from pydantic import SerializeAsAny
from pydantic.fields import FieldInfo
from pydantic_core import PydanticUndefined, to_json
from typing_extensions import TypeAliasType

from leygate.refusals import PluginError
from leygate.web.type_names import capital, type_name
from leygate.wire import INTERFACES, Model

_GRAPHQL_NAME = re.compile(r"[A-Za-z_]\w*")
Role = Literal["input", "output", "interface"]


def interfaces_of(model: type[Model]) -> list[type[Model]]:
    """Nearest first."""
    return [base for base in model.__mro__[1:] if base in INTERFACES]


class Types:
    def __init__(self) -> None:
        self.objects: list[type] = []
        self._made: dict[str, tuple[object, Any]] = {}

    def of(self, model: type[Model], role: Role, ruleset: str) -> Any:
        if generic := model.__pydantic_generic_metadata__["origin"]:
            raise PluginError(f'The ruleset "{ruleset}" must use its own subclass of {generic.__name__}.')
        if role != "input" and model in INTERFACES:
            if role == "output":
                raise PluginError(f'The ruleset "{ruleset}" must use its own subclass of {model.__name__}.')
        elif role == "interface":
            role = "output"
        name = type_name(model.__module__, model.__name__, ruleset)
        if role == "input":
            name += "Input"
        elif role == "interface":
            # Any ruleset may implement an interface, so it bears no ruleset's name.
            name = model.__name__
        return self._known(name, model) or self._keep(name, model, self._object(model, name, role, ruleset))

    def _known(self, name: str, source: object) -> Any:
        known, made = self._made.get(name, (source, None))
        if known != source:
            raise PluginError(f"Two different types would both be called {name}: {known} and {source}.")
        return made

    def _keep(self, name: str, source: object, made: Any) -> Any:
        self._made[name] = source, made
        return made

    def _object(self, model: type[Model], name: str, role: Role, ruleset: str) -> Any:
        shared = [] if role == "input" else interfaces_of(model)
        namespace: dict[str, Any] = {"__annotations__": {}}
        for key, field in model.model_fields.items():
            # `kind` is an enum going in, but a string coming out: two enums would clash across fragments.
            is_text = any(key in base.model_fields and base.model_fields[key].annotation is str for base in shared)
            label = type_name(model.__module__, model.__name__, ruleset) + capital(field.alias or key)
            annotation = str if is_text else self._annotation(field.annotation, label, role, ruleset)
            if annotation is None:
                continue
            optional = role == "input" and not field.is_required()
            namespace["__annotations__"][key] = annotation | None if optional else annotation
            default: dict[str, Any] = {"default": strawberry.UNSET} if optional else {}
            namespace[key] = strawberry.field(name=field.alias, description=_describe(field, role), **default)
        description = (model.__doc__ or "").strip().split("\n\n")[0] or None
        bases = tuple(self.of(base, "interface", ruleset) for base in shared[:1])
        if role == "input":
            return strawberry.input(type(name, (), namespace), description=description)
        if role == "interface":
            return strawberry.interface(type(name, bases, namespace), description=description)
        if shared:
            namespace["is_type_of"] = staticmethod(lambda value, info: type(value) is model)
        self.objects.append(strawberry.type(type(name, bases, namespace), description=description))
        return self.objects[-1]

    def _annotation(self, hint: Any, label: str, role: Role, ruleset: str) -> Any:
        """None for what GraphQL cannot show: an object with no fields, or one that rulesets do not share."""
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            if any(isinstance(note, SerializeAsAny) for note in arguments[1:]):  # type: ignore[misc]
                # Any ruleset's subclass may stand here.
                return self.of(arguments[0], "interface", ruleset)
            return self._annotation(arguments[0], label, role, ruleset)
        if isinstance(hint, TypeAliasType):
            return self._annotation(
                hint.__value__, type_name(hint.__module__ or "", hint.__name__, ruleset), role, ruleset
            )
        if isinstance(hint, TypeVar):
            bound = hint.__bound__ and (hint.__bound__.__pydantic_generic_metadata__["origin"] or hint.__bound__)
            return self.of(bound, role, ruleset) if bound in INTERFACES else None
        if origin in (Union, UnionType, list) and len(others := set(arguments) - {NoneType}) == 1:
            inner = self._annotation(others.pop(), label, role, ruleset)
            return inner and (list[inner] if origin is list else inner | None)  # type: ignore[valid-type]
        if origin is Literal:
            return self._enum(label, arguments)
        if hint in (str, int, float, bool):
            return hint
        if isinstance(hint, type) and issubclass(hint, Model):
            return self.of(hint, role, ruleset) if hint.model_fields else None
        raise PluginError(f'The ruleset "{ruleset}" gives {label} the type {hint}, which GraphQL cannot show.')

    def _enum(self, name: str, values: tuple[str, ...]) -> Any:
        if not all(_GRAPHQL_NAME.fullmatch(value) for value in values):
            return str
        members = {value: value for value in values}
        return self._known(name, values) or self._keep(name, values, strawberry.enum(StrEnum(name, members)))  # type: ignore[call-overload]


def _describe(field: FieldInfo, role: Role) -> str | None:
    parts = [field.description] if field.description else []
    if role == "input" and field.default not in (None, PydanticUndefined):
        parts.append(f"Default: `{to_json(field.default).decode()}`.")
    return " ".join(parts) or None
