"""The parameters and the overlays."""

import re
from dataclasses import dataclass, replace
from typing import Any

from algorithms.network import (
    MOST_LAYERS,
    MOST_PASSES,
    MOST_POINTS,
    MOST_UNITS,
    Parameters,
    checked_weights,
)
from visualiser.lessons.api.fields import SCALING, overlay
from visualiser.lessons.kit.classifying import MISTAKES, ORDER, STEPS_TABLE
from visualiser.lessons.kit.fields import limit, seed
from visualiser.model.language import Message, listed, tr
from visualiser.model.parameters.fields import Choice, Field, Numbers, Real, Worded


@dataclass(frozen=True, kw_only=True)
class Sizes(Worded):
    def checked(self, value: Any) -> tuple[int, ...]:
        words = re.findall(r"[^][(),;\s]+", str(value))
        if words in (["0"], ["none"], [tr("none")]):
            return ()
        if len(words) > MOST_LAYERS or not all(_is_count(word, MOST_UNITS) for word in words):
            allowed = Message(
                "{name} must be up to {layers} layer sizes from 1 to {units}, like [4,2], or 0 for "
                "no hidden layer, not “{value}”."
            )
            raise self._refusal(value, allowed, layers=MOST_LAYERS, units=MOST_UNITS)
        return tuple(map(int, words))

    def written(self, value: Any) -> str:
        return listed(map(str, value)) or tr("none")


@dataclass(frozen=True, kw_only=True)
class Batch(Worded):
    def checked(self, value: Any) -> int | str:
        if value in ("all", tr("all")):
            return "all"
        if not _is_count(str(value), MOST_POINTS):
            allowed = Message("{name} must be “all” or a number from 1 to {most}, not “{value}”.")
            raise self._refusal(value, allowed, most=MOST_POINTS)
        return int(value)

    def written(self, value: Any) -> str:
        return tr("all") if value == "all" else str(value)


@dataclass(frozen=True, kw_only=True)
class Weights(Numbers):
    depth: int = 3

    def checked(self, value: Any) -> tuple[Any, ...] | None:
        return None if value is None else checked_weights(value)


def _is_count(word: str, most: int) -> bool:
    return bool(re.fullmatch("[0-9]{1,9}", word)) and 1 <= int(word) <= most


FIELDS: tuple[Field, ...] = (
    Sizes(
        name="hidden",
        label=Message("Hidden units"),
        tip=Message("How many in each hidden layer: “4” is one layer, “4 2” two, and “0” none."),
        default=Parameters.hidden,
    ),
    Choice(
        name="activation",
        label=Message("Activation"),
        tip=Message("The function that a hidden unit applies to its sum."),
        default=Parameters.activation,
        applies=lambda settings: bool(settings["hidden"]),
        options={"tanh": Message("tanh"), "sigmoid": Message("Sigmoid"), "relu": Message("ReLU")},
    ),
    Real(
        name="rate",
        label=Message("Learning rate"),
        tip=Message("How far an update moves the weights. Left empty, it suits the inputs’ size."),
        default=None,
    ),
    seed(
        Message("Draw again"),
        Message("The same seed gives the same starting weights and shuffles."),
        applies=lambda settings: settings["weights"] is None or settings["order"] == "shuffled",
    ),
    Choice(
        name="output",
        label=Message("Output"),
        tip=Message("Squeeze the output unit’s sum between 0 and 1, or leave it as it is."),
        default=Parameters.output,
        place="more",
        options={"sigmoid": Message("Sigmoid"), "linear": Message("Linear")},
    ),
    Choice(
        name="loss",
        label=Message("Loss"),
        tip=Message("What the updates bring down. Cross-entropy needs a sigmoid output."),
        default=Parameters.loss,
        place="more",
        options={"cross-entropy": Message("Cross-entropy"), "squared": Message("Squared error")},
    ),
    Batch(
        name="batch",
        label=Message("Examples per update"),
        tip=Message("A number, or “all”. A batch moves by the mean of its examples’ changes."),
        default=Parameters.batch,
        place="more",
    ),
    replace(ORDER, place="more"),
    Weights(
        name="weights",
        label=Message("Starting weights"),
        tip=Message("Each layer in brackets, and each of its units in brackets, with w₀ first."),
        default=None,
        place="more",
        told="never",
        measures="place",
    ),
    Real(
        name="tolerance",
        label=Message("Tolerance"),
        tip=Message("It stops once every example is right and the mean loss is below this."),
        default=Parameters.tolerance,
        place="more",
        sign="not negative",
    ),
    replace(
        limit(
            "max_passes",
            Message("Pass limit"),
            Message("By default 5000, or fewer where the passes are long."),
            None,
            MOST_PASSES,
        ),
        told="never",  # the counter tells it
    ),
    SCALING,
    overlay(
        "diagram",
        Message("Diagram"),
        Message("Every unit with its weights, its numbers and a map of its values."),
        default=True,
    ),
    overlay(
        "lines",
        Message("Lines of the first layer"),
        Message("Draw where the sum of each unit of the first hidden layer is 0."),
        default=True,
        applies=lambda settings: bool(settings["hidden"]),
    ),
    replace(MISTAKES, default=True),
    overlay(
        "hidden_space",
        Message("Hidden space"),
        Message("Place the points by the values of the last two hidden units."),
        default=True,
        applies=lambda settings: settings["hidden"][-1:] == (2,),
    ),
    overlay(
        "losses",
        Message("Mean loss"),
        Message("Chart the mean loss after each pass."),
        default=True,
    ),
    STEPS_TABLE,
    overlay("updates", Message("Table of weights"), Message("A row for each update.")),
)
