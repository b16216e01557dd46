"""The tab's settings and tools, and the recording of a run."""

from collections.abc import Mapping, Sequence

from algorithms.meanshift import MOST_POINTS, MOST_SHIFTS, Parameters
from visualiser.lessons.api.capabilities import Clustering, SetsProblems
from visualiser.lessons.api.fields import SCALING, overlay
from visualiser.lessons.api.lesson import Tool
from visualiser.lessons.api.run import Run
from visualiser.lessons.kit.fields import limit, parameters_from, seed
from visualiser.lessons.kit.rims import halved
from visualiser.lessons.meanshift import worksheet
from visualiser.lessons.meanshift.all_windows import AllWindows
from visualiser.lessons.meanshift.edits import follow_click, place_click
from visualiser.lessons.meanshift.examples import EXAMPLES
from visualiser.lessons.meanshift.explanation import EXPLANATION
from visualiser.lessons.meanshift.one_window import OneWindow
from visualiser.lessons.meanshift.recording import Ascent, Trail, ascent_of, bandwidth_range
from visualiser.model.dataset import Dataset
from visualiser.model.language import Message, tr
from visualiser.model.parameters.edit import Settings
from visualiser.model.parameters.fields import (
    Choice,
    ChoiceOrPlaces,
    InUse,
    Numbers,
    Real,
    Whole,
)
from visualiser.model.space import Space


def _starts_at_random(settings: Settings) -> bool:
    return bool(settings["start"] == "random")


FIELDS = (
    Real(
        name="bandwidth",
        label=Message("Bandwidth"),
        tip=Message(
            "The radius of a window, or σ for the Gaussian kernel. Or drag a window’s rim."
        ),
        default="auto",
        slider=True,
        measures="length",
    ),
    Choice(
        name="kernel",
        label=Message("Kernel"),
        tip=Message("Count the points in the window equally, or weigh all by their nearness."),
        default="flat",
        options={"flat": Message("Flat"), "gaussian": Message("Gaussian")},
    ),
    ChoiceOrPlaces(
        name="start",
        label=Message("Windows start"),
        tip=Message("Where the windows are before the first shift."),
        default="points",
        told="changed",
        options={"points": Message("On the points"), "random": Message("At random")},
        placed=Message("Placed by hand"),
        measures="place",
    ),
    seed(
        Message("New start"),
        Message("Start the windows at other random places."),
        applies=_starts_at_random,
    ),
    Whole(
        name="windows",
        label=Message("Windows"),
        tip=Message("How many windows start at random places."),
        default=Parameters.windows,
        least=1,
        most=MOST_POINTS,
        place="more",
        applies=_starts_at_random,
    ),
    SCALING,
    limit(
        "max_shifts",
        Message("Limit on shifts"),
        Message("Stop after this many shifts, even if windows are still moving."),
        Parameters.max_shifts,
        MOST_SHIFTS,
    ),
    Numbers(
        name="follow",
        label=Message("Followed window"),
        tip=Message("Where the one window that is followed starts."),
        default=None,
        place="hidden",
        measures="place",
    ),
    overlay(
        "paths", Message("Paths"), Message("Draw the way that each window has come."), default=True
    ),
    overlay(
        "table",
        Message("Table of windows"),
        Message("Each shift in numbers, then the modes and the clusters."),
        default=True,
        applies=lambda settings: settings["follow"] is None,
    ),
    overlay(
        "density",
        Message("Density"),
        Message("Draw the hills that the windows climb. For one or two columns."),
    ),
    overlay(
        "basins",
        Message("Basins of attraction"),
        Message("Colour each place by the mode that it leads to. For one or two columns."),
    ),
    overlay(
        "bandwidth_chart",
        Message("Clusters against bandwidth"),
        Message("Chart the number of clusters that each bandwidth gives."),
    ),
    overlay(
        "noise_chart",
        Message("Clusters against noise"),
        Message("Chart the number of clusters as columns of pure noise are added."),
    ),
)
_STUDIES = "density", "basins", "bandwidth_chart", "noise_chart"


class MeanShiftLesson(Clustering, SetsProblems):
    name = "meanshift"
    title = Message("Mean shift")
    fields = FIELDS
    most_pixels = 10_000
    explanation = EXPLANATION
    examples = EXAMPLES
    draft_problem = staticmethod(worksheet.draft)
    tools = (
        Tool(
            Message("Place windows"),
            Message("Click to start a window there; click a start to remove it."),
            place_click,
        ),
        Tool(Message("Follow"), Message("Click anywhere to follow one window."), follow_click),
    )

    def pseudocode(self, settings: Settings) -> Sequence[str]:
        return [
            tr("Place the windows"),
            tr("Repeat:"),
            tr("  find each barycentre"),
            tr("  move the window there"),
            tr("until none moves"),
            tr("Join ends into modes"),
            tr("Label the points"),
        ]

    def opening_settings(self, data: Dataset) -> Settings:
        return {"paths": False, "table": False} if data.material else {}

    def most_points(self, settings: Settings, columns: int) -> int:
        return MOST_POINTS

    def record(self, space: Space, settings: Settings) -> Run:
        ascent = ascent_of(space.scaled, _parameters(space, settings))
        if settings["follow"] is None:
            return AllWindows(space, settings, ascent)
        return OneWindow(
            space, settings, ascent, Trail(ascent, _rescaled(space, settings["follow"]))
        )

    def opening(self, space: Space, settings: Settings) -> Run | None:
        short = {**settings, **dict.fromkeys(_STUDIES, False)}
        if settings["follow"]:  # its steps name the mode that it will reach
            return self.record(space, short)
        run = AllWindows(space, short, Ascent(space.scaled, _parameters(space, short), whole=False))
        run.last = 2
        return run

    def contrasting(self, settings: Settings, in_use: Mapping[str, InUse]) -> Settings:
        return halved("bandwidth", in_use)

    def reconciled(self, settings: Settings, changes: Settings) -> Settings:
        """A new start is for watching."""
        restarted = changes.get("start", settings["start"]) != settings["start"]
        return {"follow": None, **changes} if restarted else changes


def _parameters(space: Space, settings: Settings) -> Parameters:
    bandwidth, start = settings["bandwidth"], settings["start"]
    if bandwidth == "auto":
        bandwidth = bandwidth_range(space.scaled, settings["kernel"]).value
    if isinstance(start, tuple):
        start = [_rescaled(space, place) for place in start]
    return parameters_from(Parameters, settings, bandwidth=bandwidth, start=start)


def _rescaled(space: Space, raw: Sequence[float]) -> tuple[float, ...]:
    """A place of the wrong width is left as it is, for the algorithm to refuse."""
    return tuple(space.scaled.from_raw(raw).tolist() if len(raw) == space.width else raw)
