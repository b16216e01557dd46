"""A user's work, as immutable values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from visualiser.model.dataset import Dataset
from visualiser.model.edit import Settings
from visualiser.model.picture import Area
from visualiser.model.space import Projection

END = -1  # as a position: the end, however long the run becomes


class Setup(NamedTuple):
    """A lesson, by name, and all its settings."""

    lesson: str
    settings: Settings


@dataclass(frozen=True)
class Document:
    """What an edit changes, and undo restores."""

    data: Dataset
    settings: Mapping[str, Settings]  # by lesson
    projection: Projection = None
    rival: Setup | None = None  # a second run, shown beside the tab's own
    mark_disagreement: bool = False


@dataclass(frozen=True)
class Scene:
    """A document, and where in it one is looking."""

    document: Document
    tab: str
    positions: Mapping[str, int] = field(default_factory=dict)  # by lesson; 0 where absent
    areas: Mapping[str, Area] = field(default_factory=dict)  # by scaling; fitted where absent
    title: str = ""
    note: str = ""

    @property
    def setups(self) -> tuple[Setup, ...]:
        own = Setup(self.tab, self.document.settings[self.tab])
        return (own,) if self.document.rival is None else (own, self.document.rival)

    def position(self, last: int) -> int:
        kept = self.positions.get(self.tab, 0)
        return last if kept == END else min(kept, last)

    def at(self, position: int) -> Self:
        return replace(self, positions={**self.positions, self.tab: position})


@dataclass(frozen=True)
class Work:
    """What a saved file holds."""

    current: Scene
    scenes: tuple[Scene, ...] = ()

    def origin(self) -> int | None:
        """The kept scene that the current one came from: it has the same title, or document."""
        current = self.current
        likeness = [
            (s.title == current.title) + (s.document == current.document) for s in self.scenes
        ]
        return likeness.index(max(likeness)) if any(likeness) else None
