"""What lies under the mouse."""

from collections.abc import Callable
from dataclasses import dataclass

from visualiser.drawing.plot import Plot
from visualiser.model.edit import Edit
from visualiser.model.picture import Handle


@dataclass(frozen=True)
class Target:
    points: frozenset[int] = frozenset()
    click: Callable[[], Edit | None] | None = None
    handle: Handle | None = None
    plot: Plot | None = None  # the handle's
    tip: str = ""
