"""The examples of the mean shift tab."""

from functools import partial

import numpy as np

from visualiser.data.samples.generators import generate
from visualiser.lessons.api.lesson import Example
from visualiser.lessons.kit.worksheets import five_numbers
from visualiser.lessons.meanshift.edits import with_noise
from visualiser.model.dataset import Dataset
from visualiser.model.language import Message

_HILLS = {"density": True, "bandwidth_chart": True, "table": False}
_blobs = partial(generate, "blobs", 120, 0.35, 1)


def _crescents() -> Dataset:
    """Two interlocked arcs, each densest in its middle, so that a window can climb along it."""
    half = 1 - np.sqrt((np.arange(45) + 0.5) / 45)
    angles = np.pi / 2 + 1.65 * np.concatenate([-half, half[::-1]])
    arc = 3 * np.column_stack([np.cos(angles), np.sin(angles)]) - [1.5, 0.6]
    points = np.concatenate([arc, -arc]) + np.random.default_rng(1).normal(0, 0.13, (180, 2))
    return Dataset.of((points + np.array([5, 4])).round(2), np.repeat([0, 1], 90))


EXAMPLES = (
    Example(
        "one-window",
        Message("Follow one window"),
        Message("The barycentre always lies on the denser side, so the window climbs the hill."),
        partial(generate, "blobs", 60, 0.6, 8),
        {"bandwidth": 1.5, "follow": [7.5, 6.5], "density": True},
    ),
    Example(
        "five-windows",
        Message("Five numbers, five bandwidths"),
        Message("Bandwidths 2, 4, 7½, 9 and 14 give 5, 4, 3, 2 and 1 clusters."),
        partial(five_numbers, ["x"]),
        {"bandwidth": 9, "bandwidth_chart": True},
    ),
    Example(
        "bandwidth-small",
        Message("Bandwidth too small"),
        Message("Every chance clump is a hill of its own, and the three groups fall to pieces."),
        _blobs,
        {"bandwidth": 0.4, **_HILLS},
    ),
    Example(
        "bandwidth-right",
        Message("Bandwidth just right"),
        Message("Three hills and three modes, over a wide range of bandwidths, with no k given."),
        _blobs,
        {"bandwidth": 1.8, **_HILLS},
    ),
    Example(
        "bandwidth-large",
        Message("Bandwidth too large"),
        Message("The three hills melt into one, whose top lies where there are no points."),
        _blobs,
        {"bandwidth": 5, **_HILLS},
    ),
    Example(
        "basins",
        Message("Basins of attraction"),
        Message("Wherever a window starts, it ends at the mode whose colour it started on."),
        _blobs,
        {
            "bandwidth": 0.9,
            "kernel": "gaussian",
            "start": "random",
            "density": True,
            "basins": True,
            "table": False,
        },
    ),
    Example(
        "crescents",
        Message("Crescents: mean shift against k-means"),
        Message("Windows climb along each crescent, while k-means cuts straight across both."),
        _crescents,
        {"bandwidth": 1.6},
        rival=("kmeans", {"k": 2}),
    ),
    Example(
        "noise-columns",
        Message("Too many dimensions"),
        Message("Each column of noise pushes the points apart, until many are left alone."),
        lambda: with_noise(_blobs(), 7),
        {"bandwidth": 1.8, "noise_chart": True, "table": False},
    ),
)
