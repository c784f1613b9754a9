"""The base classes of this package's models."""

import re
import sys
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from importlib import import_module
from types import UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    Union,
    cast,
    get_args,
    get_origin,
)

from annotated_types import Interval
from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import (
    PydanticCustomError,
    SchemaError,
    SchemaValidator,
    core_schema,
    from_json,
    to_jsonable_python,
)

__all__ = ["Kind", "Model", "OpenModel"]

Int32 = Annotated[int, Interval(ge=-(2**31), le=2**31 - 1)]
Int64 = Annotated[int, Interval(ge=-(2**63), le=2**63 - 1)]


def _camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name)


class Model(BaseModel):
    """An object of the API. It writes the fields that were set, under their wire names.

    Constructors and assignments refuse an unknown field. `read` and `model_validate` keep it.
    """

    model_config = ConfigDict(
        alias_generator=_camel_case,
        allow_inf_nan=False,
        defer_build=True,
        extra="allow",
        protected_namespaces=(),
        serialize_by_alias=True,
        strict=True,
        validate_assignment=True,
        validate_by_name=True,
    )

    @classmethod
    def read(cls, stored: object, /) -> Self:
        """What a server stored, as a mapping or a client's object. No value is refused or changed.

        Raises `ValidationError` only if it is no object, or one of another kind or version.
        """
        if isinstance(stored, BaseModel) and not isinstance(stored, Model):
            # The official client sets every absent field to None.
            stored = stored.model_dump(mode="json", by_alias=True, exclude_none=True)
        elif hasattr(stored, "attribute_map") and hasattr(stored, "openapi_types"):
            stored = _from_older_client(stored)
        elif callable(to_dict := getattr(stored, "to_dict", None)):
            stored = to_dict()
        elif isinstance(stored, Mapping):
            stored = dict(cast("Mapping[str, Any]", stored))
        try:
            return cast("Self", _validated(cls.__pydantic_validator__.validate_python, stored, {}))
        except ValidationError as error:
            if not _may_pass(cls, error):
                raise
        return cast("Self", _unchecked(cls, stored))

    def to_dict(self) -> dict[str, Any]:
        """The JSON value to send to a server."""
        return self.model_dump(mode="json")

    def _to_write(self) -> Self:
        return self

    # Type checkers keep pydantic's own signatures.
    if not TYPE_CHECKING:

        def __init__(self, /, **values):
            self.__pydantic_validator__.validate_python(values, self_instance=self, extra="forbid")

        # Without this mark, pydantic would build every model through the constructor.
        __init__.__pydantic_base_init__ = True

        def __setattr__(self, name, value):
            cls, unknown = type(self), self.model_extra
            if _is_own_attribute(cls, name):
                super().__setattr__(name, value)
            elif name not in cls.model_fields and name in (unknown or ()):
                unknown[name] = value
            else:
                # The validator would drop the unknown fields that are already there.
                _set_unknown(self, None)
                try:
                    cls.__pydantic_validator__.validate_assignment(
                        self, name, value, extra="forbid"
                    )
                finally:
                    _set_unknown(self, unknown)

        def model_dump(self, *, exclude_unset=True, warnings=False, **options):
            return BaseModel.model_dump(
                self._to_write(), exclude_unset=exclude_unset, warnings=warnings, **options
            )

        def model_dump_json(self, *, exclude_unset=True, warnings=False, **options):
            return BaseModel.model_dump_json(
                self._to_write(), exclude_unset=exclude_unset, warnings=warnings, **options
            )

        def __delattr__(self, name):
            if field := type(self).model_fields.get(name):
                self.__dict__[name] = None if field.is_required() else field.default
            else:
                super().__delattr__(name)
            self.model_fields_set.discard(name)


class OpenModel(Model):
    """An object that the server lets have any key, even one spelled as a field's Python name."""

    if not TYPE_CHECKING:

        def __init__(self, /, **values):
            wire = _wire_names(type(self))
            super().__init__(**{wire.get(name, name): value for name, value in values.items()})

        __init__.__pydantic_base_init__ = True

        def __setattr__(self, name, value):
            wire = _wire_names(type(self))
            if name in wire or name in wire.values() or _is_own_attribute(type(self), name):
                super().__setattr__(name, value)
            else:
                self.model_extra[name] = value

        # pydantic never sees the other keys, which it might refuse or take for a field.
        @model_validator(mode="wrap")
        @classmethod
        def _keep_other_keys(cls, data, validate):
            if not isinstance(data, dict):
                return validate(data)
            fields = _wire_names(cls).values()
            others = {k: v for k, v in data.items() if isinstance(k, str) and k not in fields}
            model = validate({key: data[key] for key in data if key not in others})
            _set_unknown(model, others)
            return model


class Kind(Model):
    """A whole object. `model_validate` does as `read` if it has a `resourceVersion` or a `uid`."""

    GROUP: ClassVar[str]
    """Empty for the core group."""
    VERSION: ClassVar[str]
    KIND: ClassVar[str]
    PLURAL: ClassVar[str] = ""
    """Empty for a kind without a collection of its own, such as a list."""
    NAMESPACED: ClassVar[bool] = False
    HAS_STATUS_SUBRESOURCE: ClassVar[bool] = False

    def _to_write(self) -> Self:
        # Only the outermost object gains these: a claim template or a list's item may lack them.
        if {"api_version", "kind"} <= self.model_fields_set:
            return self
        whole = self.model_copy()
        whole.model_fields_set.update(("api_version", "kind"))
        return whole

    # An object that passes its checks, as nearly all do, never leaves pydantic's compiled code.
    if not TYPE_CHECKING:

        @classmethod
        def model_validate(cls, obj, **options):
            try:
                return _validated(cls.__pydantic_validator__.validate_python, obj, options)
            except ValidationError as error:
                if not isinstance(obj, dict) and isinstance(obj, Mapping):
                    return cls.model_validate(dict(obj), **options)
                if not _is_excused(cls, obj, error):
                    raise
            return _unchecked(cls, obj)

        @classmethod
        def model_validate_json(cls, json_data, **options):
            try:
                return _validated(cls.__pydantic_validator__.validate_json, json_data, options)
            except ValidationError as error:
                if not (_may_pass(cls, error) and _is_excused(cls, from_json(json_data), error)):
                    raise
            return _unchecked(cls, from_json(json_data))


def _validated(validate: Callable[..., Any], data: object, options: dict[str, Any]) -> Any:
    """Tries with only wire names first, as allowing unknown fields costs each model a `dict`."""
    if not options:
        try:
            return validate(data, extra="forbid", by_name=False)
        except ValidationError:
            pass
    return validate(data, **options)


def _is_own_attribute(model: type[Model], name: str) -> bool:
    """Whether it is private or a subclass's property, and so no part of the JSON."""
    return name[:1] == "_" or isinstance(getattr(model, name, None), property | cached_property)


def _set_unknown(model: Model, fields: dict[str, Any] | None) -> None:
    object.__setattr__(model, "__pydantic_extra__", fields)


def _from_older_client(value: Any) -> Any:
    """The JSON of an official client's object from before it had pydantic models."""
    if isinstance(value, list):
        return [_from_older_client(item) for item in cast("list[object]", value)]
    if isinstance(value, dict):
        return {k: _from_older_client(v) for k, v in cast("dict[str, Any]", value).items()}
    if not hasattr(value, "attribute_map"):
        return to_jsonable_python(value)
    members = {key: getattr(value, name) for name, key in value.attribute_map.items()}
    return _from_older_client({k: v for k, v in members.items() if v is not None})


def _may_pass(model: type[Model], error: ValidationError) -> bool:
    """Whether it is the right sort of object, and no validator of the user's own refused it."""
    identity = [("apiVersion",), ("api_version",), ("kind",)] if issubclass(model, Kind) else []
    return not any(
        each["loc"] in identity
        or each["type"] in ("value_error", "assertion_error")
        or (each["loc"] == () and each["type"] != "enum")
        for each in error.errors()
    )


def _is_excused(kind: type[Kind], data: Any, error: ValidationError) -> bool:
    """Whether a server has stored an object that fails its checks, or would accept it."""
    if not _may_pass(kind, error):
        return False
    match data:
        case {"metadata": {"resourceVersion": str(mark)} | {"uid": str(mark)}} if mark:
            return True
        case _:
            sent = _as_server_reads(kind, data)
    if kind.HAS_STATUS_SUBRESOURCE:
        sent.pop("status", None)
    try:
        kind.__pydantic_validator__.validate_python(sent)
    except ValidationError:
        return False
    return True


def _as_server_reads(annotation: Any, value: Any, built_in: bool = False) -> Any:
    """A value without the nulls and zero values that mean "absent", and with 1.0 as 1."""
    inner, model = _parts_of(annotation, value)
    if model:
        built_in = getattr(sys.modules[model.__module__], "_BUILT_IN", False)
        fields = _annotations(model)
        return {
            key: _as_server_reads(fields.get(key), member, built_in)
            for key, member in value.items()
            if not (built_in and member == "" and _is_enum(fields.get(key)))
        }
    if inner is None:
        return int(value) if isinstance(value, float) and value.is_integer() else value
    if get_origin(_without_none(annotation)) is list:
        kept = [item for item in value if not built_in or item is not None]
        return [_as_server_reads(inner, item, built_in) for item in kept]
    return {k: _as_server_reads(inner, v, built_in) for k, v in value.items() if v is not None}


def _unchecked(annotation: Any, value: Any) -> Any:
    """A value with its objects made into models, and all else as it is."""
    inner, model = _parts_of(annotation, value)
    if model:
        result: Any = model.model_construct()
        attributes = cast("dict[str, Any]", result.__dict__)
        wire, annotations = _wire_names(model), _annotations(model)
        names = {key: name for name, key in wire.items()}
        attributes.update({name: attributes.get(name) for name in wire})
        for key, member in value.items():
            by_name = key in wire and wire[key] not in value and not issubclass(model, OpenModel)
            if name := key if by_name else names.get(key):
                attributes[name] = _unchecked(annotations[key], member)
                result.model_fields_set.add(name)
            else:
                result.model_extra[key] = member
        return result
    if inner is None:
        return value
    if get_origin(_without_none(annotation)) is list:
        return [_unchecked(inner, item) for item in value]
    return {key: _unchecked(inner, member) for key, member in value.items()}


def _parts_of(annotation: Any, value: object) -> tuple[Any, type[Model] | None]:
    """The annotation of a list's or a map's members, or else the model, if the value is such."""
    plain = _without_none(annotation)
    container = get_origin(plain)
    if container in (list, dict):
        return (get_args(plain)[-1] if isinstance(value, container) else None), None
    is_model = isinstance(value, dict) and isinstance(plain, type) and issubclass(plain, Model)
    return None, cast("type[Model]", plain) if is_model else None


def _without_none(annotation: Any) -> Any:
    wrapped = get_origin(annotation) in (Annotated, Union, UnionType)
    return _without_none(get_args(annotation)[0]) if wrapped else annotation


def _is_enum(annotation: Any) -> bool:
    plain = _without_none(annotation)
    return get_origin(plain) is Literal and "" not in get_args(plain)


@cache
def _wire_names(model: type[Model]) -> dict[str, str]:
    return {name: field.alias or _camel_case(name) for name, field in model.model_fields.items()}


@cache
def _annotations(model: type[Model]) -> dict[str, Any]:
    """By wire name and by Python name."""
    # This resolves the names of types that lead back to themselves.
    model.model_rebuild()
    fields, wire = model.model_fields, _wire_names(model)
    return {key: fields[name].annotation for name in fields for key in (name, wire[name])}


class Pattern:
    """Checks a string, unless the pattern is too large for pydantic's engine."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __get_pydantic_core_schema__(self, source: Any, schema_of: Callable[[Any], Any]) -> Any:
        try:
            SchemaValidator(core_schema.str_schema(pattern=self.pattern))
        except SchemaError:
            return schema_of(source)
        return {**schema_of(source), "pattern": self.pattern}


def one_of(*allowed: object) -> AfterValidator:
    """Checks an enum that no `Literal` can hold."""

    def check(value: object) -> object:
        if (value.to_dict() if isinstance(value, Model) else value) not in allowed:
            raise PydanticCustomError("enum", "Input should be in {values}", {"values": allowed})
        return value

    return AfterValidator(check)


def load_on_demand(package: str, files: dict[str, str]) -> None:
    """Has a package import each of its files when one of the names in it is first asked for."""
    homes = {name: file for file, names in files.items() for name in names.split()}
    members = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        members[name] = getattr(import_module(f".{homes[name]}", package), name)
        return members[name]

    members.update(__getattr__=find, __dir__=lambda: list(homes), __all__=list(homes))
