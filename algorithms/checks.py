"""The checks that the parameters of all the algorithms share."""

from numbers import Integral, Real
from typing import get_args

from algorithms.numeric import LARGEST
from algorithms.refusal import Refused

MOST_SEED = 2**32 - 1


def is_number(value: object, least: float = -LARGEST, most: float = LARGEST) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and least <= float(value) <= most


def check_whole(name: str, value: object, least: int, most: int) -> None:
    if not (isinstance(value, Integral) and is_number(value, least, most)):
        raise Refused(
            "{name} must be a whole number from {a} to {b}, not “{value}”.",
            name=name,
            a=least,
            b=most,
            value=str(value),
        )


def check_option(name: str, value: object, literal: object) -> None:
    if value not in get_args(literal):
        raise Refused(
            "{name} must be one of {options}, not “{value}”.",
            name=name,
            options=", ".join(get_args(literal)),
            value=str(value),
        )
