"""What stands beside the canvas."""

from dataclasses import dataclass
from typing import Literal

from visualiser.model.picture import Chart, Gallery
from visualiser.model.table import Table


@dataclass(frozen=True, eq=False)
class Panel:
    part: Literal["table", "dendrogram", "chart", "buttons"]  # in an export; buttons never are
    title: str
    content: Table | Chart | Gallery | None
    note: str = ""  # a sentence or two, wrapped under the content
    weight: float = 1.0  # its share of the column's height
    hint: str = ""  # what the mouse can do here: on screen only, after the note
