"""What each position of a run shows. On small data, a merge or a split takes several."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from algorithms.hierarchical import Merge, Split

MOST_TABULATED = 10  # points whose matrix is shown in numbers, and filled in cell by cell

Kind = Literal["start", "closest", "merge", "fill", "widest", "splinter", "move", "split", "cut"]


class Stage(NamedTuple):
    kind: Kind
    step: int  # the merge or split that it belongs to; for the cut, their number
    part: int = 0  # the row of the old matrix that is filled in, or the round of the splinter

    @property
    def done(self) -> int:
        """How many merges or splits have been made."""
        return self.step + (self.kind in ("merge", "fill", "split"))


def stages(steps: Sequence[Merge | Split], unfold: bool) -> Iterator[Stage]:
    yield Stage("start", 0)
    for index, step in enumerate(steps):
        if isinstance(step, Split):
            yield from _of_split(index, step) if unfold and step.rounds else [Stage("split", index)]
        elif unfold and step.working and len(steps) < MOST_TABULATED:
            yield Stage("closest", index)
            yield Stage("merge", index)
            for row in range(len(step.working.clusters)):
                if row not in step.working.closest[0]:
                    yield Stage("fill", index, row)
        else:
            yield Stage("merge", index)
    yield Stage("cut", len(steps))


def has_rounds(split: Split) -> bool:
    """Whether its splinter group has to be worked out: two points simply part."""
    return len(split.rounds[0].staying) > 2


def _of_split(index: int, split: Split) -> Iterator[Stage]:
    yield Stage("widest", index)
    if has_rounds(split):
        for part in range(len(split.splinter)):
            yield Stage("move" if part else "splinter", index, part)
    yield Stage("split", index)
