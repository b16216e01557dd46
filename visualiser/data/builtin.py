"""The two real data sets that come with the program. See resources/data/CREDITS.md."""

import csv
from dataclasses import replace
from functools import cache

from visualiser.data.files import bundled_text
from visualiser.model.dataset import Dataset
from visualiser.model.language import Message


def _rows(name: str) -> list[list[str]]:
    """Without the first line, which is a header."""
    return list(csv.reader(bundled_text(name).splitlines()))[1:]


@cache
def penguins() -> Dataset:
    """The 342 birds that were measured; Gentoo against the other two species."""
    rows = [row for row in _rows("penguins.csv") if "NA" not in row[2:6]]
    data = Dataset.of(
        [list(map(float, row[2:6])) for row in rows],
        [row[0] == "Gentoo" for row in rows],
        [
            Message("Bill length (mm)"),
            Message("Bill depth (mm)"),
            Message("Flipper length (mm)"),
            Message("Body mass (g)"),
        ],
    )
    return replace(
        data,
        class_names=(Message("Adélie or chinstrap"), Message("Gentoo")),
        credit=Message(
            "Palmer penguins: collected by Kristen Gorman and Palmer Station LTER, published by "
            "Allison Horst, Alison Hill and Kristen Gorman (CC0)."
        ),
    )


@cache
def iris() -> Dataset:
    """Setosa against the other two species, from which a line separates it."""
    rows = _rows("iris.csv")
    data = Dataset.of(
        [list(map(float, row[:4])) for row in rows],
        [row[4] == "0" for row in rows],
        [
            Message("Sepal length (cm)"),
            Message("Sepal width (cm)"),
            Message("Petal length (cm)"),
            Message("Petal width (cm)"),
        ],
    )
    return replace(
        data,
        class_names=(Message("Versicolor or virginica"), "Setosa"),
        credit=Message("Iris: R. A. Fisher (1936), as shipped by scikit-learn (BSD 3-Clause)."),
    )
