"""What to export, and how it should look. Nothing here needs Qt."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from algorithms.refusal import Refused
from visualiser.model.language import Message
from visualiser.model.theme import GREYSCALE, LIGHT, SCREEN_THEMES, Theme

Kind = Literal[
    "figure", "sequence", "storyboard", "animation", "slides", "lecture", "tables", "data"
]

FORMATS: dict[Kind, tuple[str, ...]] = {
    "figure": ("png", "svg", "pdf"),
    "sequence": ("pdf", "png", "svg"),
    "storyboard": ("pdf", "png", "svg"),
    "animation": ("gif", "mp4"),
    "slides": ("pptx",),
    "lecture": ("pdf", "pptx"),
    "tables": ("tex", "md", "csv"),
    "data": ("csv",),
}
THEMES = {**SCREEN_THEMES, "greyscale": GREYSCALE}

SHORTEST_SIDE, LONGEST_SIDE = 100, 8192
MOST_ELONGATED = 5
MOST_MOVING_PIXELS = 2560 * 1440  # a video encoder's memory grows with the frame
STEP_SECONDS, FEWEST_SECONDS, MOST_SECONDS = 2.0, 0.1, 30.0
_FIGURE_AREA = 1280 * 720  # in figure pixels, which is why proportions hold at any size


class Size(NamedTuple):
    width: int
    height: int
    dpi: int = 96
    zoom: float = 1.0  # enlarges text and marks, for a page that is printed small

    @property
    def scale(self) -> float:
        """Pixels to a figure pixel."""
        return self.zoom * math.sqrt(self.width * self.height / _FIGURE_AREA)


PRESETS = {
    "16:9": (Message("Slide, 16:9"), Size(1920, 1080, dpi=144)),
    "4:3": (Message("Slide, 4:3"), Size(1440, 1080, dpi=144)),
    "column": (Message("Printed column, 89 mm"), Size(1050, 1400, dpi=300, zoom=1.6)),
}
SLIDE = PRESETS["16:9"][1]


def usual_size(form: str) -> Size:
    return Size(1280, 720) if form == "gif" else SLIDE


@dataclass(frozen=True)
class Request:
    kind: Kind = "figure"
    form: str = "png"  # the file's suffix
    steps: str = ""  # as `steps.chosen_steps` reads them; empty for what suits the kind
    size: Size = SLIDE
    theme: Theme = LIGHT
    transparent: bool = False
    parts: Collection[str] | None = None  # None for what suits the kind
    seconds: float = STEP_SECONDS  # that a step lasts in an animation

    def __post_init__(self) -> None:
        shorter, longer = sorted(self.size[:2])
        if shorter < SHORTEST_SIDE or longer > LONGEST_SIDE:
            raise Refused(
                "The width and the height must be from {least} to {most} pixels.",
                least=SHORTEST_SIDE,
                most=LONGEST_SIDE,
            )
        if longer > MOST_ELONGATED * shorter:
            raise Refused("One side can be at most {most} times the other.", most=MOST_ELONGATED)
        if self.kind == "animation":
            self._check_animation()

    def _check_animation(self) -> None:
        if self.size.width * self.size.height > MOST_MOVING_PIXELS:
            raise Refused("An animation can have as many pixels as 2560×1440, and no more.")
        if self.transparent:
            raise Refused("An animation cannot have a transparent background.")
        if not FEWEST_SECONDS <= self.seconds <= MOST_SECONDS:
            raise Refused(
                "A step must last from {least} to {most} seconds.",
                least=FEWEST_SECONDS,
                most=MOST_SECONDS,
            )
