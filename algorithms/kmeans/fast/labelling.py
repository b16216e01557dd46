"""Every step's labels, kept as changes: 300 copies of a million would not fit in memory."""

from dataclasses import dataclass

from algorithms.numeric import Integers, frozen, looked_up


@dataclass(frozen=True, eq=False)
class Labelling:
    """A full copy of the labels at an earlier step, and what has changed since."""

    copy: Integers
    row_of: Integers | None  # where duplicate points share a row, each point's
    changes: tuple[tuple[Integers, Integers], ...] = ()
    count: int = 0  # of the rows in `changes`

    def after(self, changed: Integers, labels: Integers) -> "Labelling":
        """The next step's, given all its labels and the rows in which they differ from these."""
        count = self.count + len(changed)
        if count > len(labels) // 8:  # by now a new copy is as small, and quicker to unpack
            return Labelling(frozen(labels.copy()), self.row_of)
        change = frozen(changed), frozen(labels[changed])
        return Labelling(self.copy, self.row_of, (*self.changes, change), count)

    def unpacked(self) -> Integers:
        labels = self.copy.copy()
        for rows, joined in self.changes:
            labels[rows] = joined
        return frozen(labels if self.row_of is None else looked_up(labels, self.row_of))
