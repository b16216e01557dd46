"""Questions on the next example, and problems for worksheets."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from algorithms.perceptron import Presented
from visualiser.lessons.perceptron.canvas import example_ring
from visualiser.lessons.perceptron.notation import (
    MOST_WRITTEN,
    correction,
    extra_formula,
    firing_signs,
    products,
    symbols,
)
from visualiser.lessons.perceptron.record import Record
from visualiser.lessons.spare import spare_notice
from visualiser.model.dataset import Dataset
from visualiser.model.edit import Settings
from visualiser.model.language import decimals_for, listed, localised, number, tr, tr_count, vector
from visualiser.model.picture import Mark
from visualiser.model.question import AskNumbers, AskOne, Mistake, Question


class Level(NamedTuple):
    points: int
    coordinates: range
    rate: int
    updates: range
    most_steps: int


LEVELS = {
    1: Level(3, range(-2, 4), 1, range(1, 3), 8),
    2: Level(4, range(-3, 4), 1, range(2, 5), 12),
    3: Level(6, range(-5, 6), 2, range(3, 9), 20),
}


def questions(record: Record, step: Presented) -> list[Question]:
    marks = [example_ring(record, step.index)]
    output = _ask_output(record, step, marks)
    if len(step.inputs) > MOST_WRITTEN:
        return [output]
    return [_ask_sum(record, step, marks), output, _ask_weights(record, step, marks)]


def _ask_sum(record: Record, step: Presented, marks: Sequence[Mark]) -> AskNumbers:
    forgot = tr("You left out x₀ = 1: its weight w₀ counts too.")
    return AskNumbers(
        prompt=tr(
            "Example {name} has x = {inputs}, and w = {weights}. What is the weighted sum?",
            name=record.space.data.name(step.index),
            inputs=_in_full(step.inputs),
            weights=_in_full(step.before),
        ),
        hint=tr("Multiply each input by its weight, then add everything up."),
        worked=f"s = {products(step)} = {number(step.sum)}",
        marks=marks,
        labels=["s"],
        right=[step.sum],
        decimals=decimals_for(step.sum),
        mistakes=_unlike([step.sum], [([step.sum_without_bias], forgot)]),
    )


def _ask_output(record: Record, step: Presented, marks: Sequence[Mark]) -> AskOne:
    signs = firing_signs(record.settings["fires_at_zero"])
    mistakes = []
    if step.tie:
        hint = tr("The sum is exactly 0, and the output is 1 only when s {sign} 0.", sign=signs[1])
        mistakes.append(Mistake(1 - step.output, hint))
    elif step.error:
        hint = tr("That is the class that we want. The output depends only on the sum.")
        mistakes.append(Mistake(step.target, hint))
    return AskOne(
        prompt=tr("The sum is s = {sum}. What is the output?", sum=step.sum),
        hint=tr("The output is 1 when s {sign} 0, and 0 otherwise.", sign=signs[1]),
        worked=tr(
            "s = {sum} {sign} 0, so o = {o}.", sum=step.sum, sign=signs[step.output], o=step.output
        ),
        marks=marks,
        options=["o = 0", "o = 1"],
        right=[step.output],
        mistakes=mistakes,
    )


def _ask_weights(record: Record, step: Presented, marks: Sequence[Mark]) -> AskNumbers:
    rate, before, x = record.settings["rate"], np.array(step.before), np.array(step.inputs)
    if step.error:
        worked = f"w = {correction(step, rate)}"
        slips = [
            (before - step.change, tr("The sign is reversed: the factor is c − o, not o − c.")),
            ([step.before[0], *step.weights[1:]], tr("w₀ changes too, since x₀ = 1.")),
            (before + step.error * x, tr("Multiply the inputs by the learning rate.")),
            (before, tr("The output is not the class, so the weights must change.")),
        ]
    else:
        worked = tr("c − o = 0, so w stays at {weights}.", weights=vector(step.weights))
        needless = tr("The output is right, so c − o = 0: there is nothing to correct.")
        slips = [(before + sign * rate * x, needless) for sign in (1, -1)]
    return AskNumbers(
        prompt=tr(
            "With w = {weights}, x = {inputs}, o = {o}, c = {c} and a rate of {rate}, "
            "what are the new weights?",
            weights=_in_full(step.before),
            inputs=_in_full(step.inputs),
            o=step.output,
            c=step.target,
            rate=rate,
        ),
        hint=tr("Add rate × (c − o) × xᵢ to each weight wᵢ."),
        worked=worked,
        marks=marks,
        labels=symbols("w", len(x)),
        right=step.weights,
        decimals=decimals_for(step.weights),
        mistakes=_unlike(step.weights, [(list(map(float, w)), hint) for w, hint in slips]),
    )


def _unlike(
    right: Sequence[float], slips: list[tuple[list[float], str]]
) -> list[Mistake[Sequence[float]]]:
    """A slip that happens to give the right answer is no mistake."""
    return [Mistake(*slip) for slip in slips if not np.allclose(slip[0], right, 1e-12, 0)]


def _in_full(values: Sequence[float]) -> str:
    """Rounded operands would lead a careful student to a wrong answer."""
    return f"({listed(localised(f'{value:z.12g}') for value in values)})"


def statement(record: Record) -> list[str]:
    settings, training = record.settings, record.training
    paragraphs = [
        tr(
            "A perceptron has the input x₀ = 1 and computes s = Σ wᵢxᵢ. Its output is o = 1 if "
            "s {sign} 0, and 0 otherwise. After each example of class c, every weight becomes "
            "wᵢ + r·(c − o)·xᵢ, with the rate r = {rate}.",
            sign=firing_signs(settings["fires_at_zero"])[1],
            rate=settings["rate"],
        ),
    ]
    if settings["extra_input"] != "none":
        formula = extra_formula(settings["extra_input"], record.space.width)
        paragraphs.append(tr("The last input is {formula}.", formula=formula))
    task = tr(
        "Start from w = {weights}, and fill in the table of steps. Stop as soon as every example "
        "has been presented since the last update.",
        weights=_in_full(training.weights(0)),
    )
    stops = []
    if settings["order"] == "fixed":
        stops.append(tr("Stop too if the same weights come back at the same place in a pass."))
    if settings["max_passes"] or training.end.outcome == "limit":
        passes = training.max_passes
        stops.append(tr_count("Make at most {n} pass.", "Make at most {n} passes.", passes))
    verdict = tr("Say whether the perceptron has converged, and give its last weights.")
    drawing = [tr("Draw the final boundary on the grid.")] if record.straight else []
    return [*paragraphs, " ".join([task, *stops]), " ".join([verdict, *drawing, spare_notice()])]


def draft_problem(rng: np.random.Generator, level: int) -> tuple[Dataset, Settings]:
    """Distinct points split by some line, and weights that are not zero, which would tie."""
    size, coordinates, rate, *_ = LEVELS[level]
    cells = rng.choice(len(coordinates) ** 2, size, replace=False)
    points = np.column_stack(np.divmod(cells, len(coordinates))) + coordinates.start
    normal = rng.normal(size=2)
    ranks = (points @ normal).argsort().argsort()
    classes = ranks >= rng.integers(size // 2, (size + 1) // 2 + 1)
    weights = rng.choice([-3, -2, -1, 1, 2, 3], 3).astype(float)
    settings = {"weights": tuple(weights.tolist()), "rate": float(rate)}
    return Dataset.of(points, classes, names=ascii_uppercase[:size]), settings


def suits_pencil(record: Record, level: int) -> bool:
    training, end = record.training, record.training.end
    if end.outcome != "converged" or end.steps > LEVELS[level].most_steps:
        return False
    ties = (training.presented(step + 1).tie for step in range(end.steps))
    return end.updates in LEVELS[level].updates and not any(ties)
