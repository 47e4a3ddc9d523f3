"""The bases of every model in the project."""

from abc import abstractmethod
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, GetJsonSchemaHandler, model_serializer, model_validator
from pydantic.json_schema import JsonSchemaValue

_set = object.__setattr__


class Model(BaseModel):
    """Frozen, so that a value can be shared and cached freely."""

    model_config = ConfigDict(
        frozen=True,
        allow_inf_nan=False,
        hide_input_in_errors=True,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The new values are not validated."""
        # What model_copy does, in a third of the time. Every move takes three of these.
        copy = object.__new__(type(self))
        _set(copy, "__dict__", self.__dict__ | changes)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy


class TextModel(Model):
    """A model that is written as one short word, in JSON too."""

    @classmethod
    @abstractmethod
    def parse(cls, text: str) -> Self: ...

    @model_validator(mode="before")
    @classmethod
    def _read(cls, value: object) -> object:
        return dict(cls.parse(value)) if isinstance(value, str) else value

    @model_serializer
    def _write(self) -> str:
        return str(self)

    @classmethod
    def __get_pydantic_json_schema__(cls, _: Any, __: GetJsonSchemaHandler, /) -> JsonSchemaValue:
        return {"type": "string"}

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({str(self)!r})"
