"""Events as JSON values."""

from dataclasses import fields
from functools import cache
from typing import Any


def record_of(event: Any) -> dict[str, Any]:
    """A dataclass's fields, with lists for tuples. `asdict` is several times slower."""
    return {name: _listed(getattr(event, name)) for name in _names(event.__class__)}


@cache
def _names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def _listed(value: object) -> object:
    if not isinstance(value, tuple):
        return value
    return list(map(_listed, value) if value and isinstance(value[0], tuple) else value)
