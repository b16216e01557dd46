"""The switches of the Show menu."""

from collections.abc import Callable

from visualiser.model.edit import Settings
from visualiser.model.fields import Switch
from visualiser.model.language import Message


def overlay(
    name: str,
    label: Message,
    tip: Message,
    default: bool = False,
    applies: Callable[[Settings], bool] = lambda settings: True,
) -> Switch:
    return Switch(name=name, label=label, tip=tip, default=default, place="show", applies=applies)
