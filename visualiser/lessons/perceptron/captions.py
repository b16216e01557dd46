"""What is said under the canvas."""

from collections.abc import Iterator

import numpy as np

from algorithms.perceptron import MOST_PASSES, Presented
from visualiser.lessons.api.run import Narration, Offer
from visualiser.lessons.kit.wording import sentences
from visualiser.lessons.perceptron.boundary import line_through
from visualiser.lessons.perceptron.notation import (
    Notation,
    extra_formula,
    rate_factor,
    short_vector,
)
from visualiser.lessons.perceptron.recording import Recording
from visualiser.lessons.perceptron.truth_table import is_truth_table
from visualiser.model.language import number, tr, tr_count
from visualiser.model.parameters.edit import Edit, Settings

_LONGEST = 175
_START, _COMPUTE, _CORRECT = 0, 4, 6  # lines of the pseudocode


def pseudocode(settings: Settings) -> list[str]:
    notation = Notation(settings)
    output = tr("  {o} = 1 if s {sign} 0, else 0", o=notation.output, sign=notation.signs[1])
    return [
        tr("Set w and b") if notation.bias_apart else tr("Set the weights w"),
        tr("Repeat:"),
        tr("  take an example (x, {c})", c=notation.target),
        f"  s = {notation.sum_formula}",
        tr("  {o} = the sign of s", o=notation.output) if notation.signed else output,
        tr("  if {test}:", test=notation.mistake),
        *(f"    {update}" for update in notation.updates(rate_factor(notation.rate))),
        tr("until all are right"),
    ]


def narration(recording: Recording, position: int) -> Narration:
    training, last = recording.training, recording.training.end.steps
    if position == 0:
        offers = list(_starting_offers(recording))
        return Narration(_opening(recording), _START, tr("First example"), tr("Start"), offers)
    if position > last:
        until = len(pseudocode(recording.settings)) - 1
        line = until if training.end.outcome == "converged" else None
        counter = tr_count("{n} step", "{n} steps", last)
        return Narration(_ending(recording), line, "", counter, list(_closing_offers(recording)))
    step = training.presented(position)
    return Narration(
        step_caption(recording, step),
        _CORRECT if step.error else _COMPUTE,
        tr("Conclude") if position == last else tr("Next example"),
        tr("Pass {p}, step {i} of {n}", p=step.pass_number, i=position, n=last),
    )


def step_caption(recording: Recording, step: Presented) -> str:
    """With as much of the working as fits."""
    notation, total = recording.notation, number(step.sum)
    worked_change = new_weights = ""
    if step.error:
        worked_change, new_weights = notation.correction(step), notation.weights(step.weights)
    attempts = [(total, worked_change), (total, new_weights)]
    if len(step.inputs) <= 5:
        attempts.insert(0, (f"{notation.products(step)} = {total}", worked_change))
    for working, change in attempts:
        caption = f"{_summed(recording, step, working)} {_verdict(notation, step, change)}"
        if len(caption) <= _LONGEST:
            break
    return caption


def _summed(recording: Recording, step: Presented, working: str) -> str:
    output = recording.notation.output_is(step.output, step.tie)
    values = {"name": recording.space.data.name(step.index), "sum": working, "output": output}
    if step.tie:
        return tr("Example {name}: s = {sum}, just on the threshold, so {output}.", **values)
    return tr("Example {name}: s = {sum}, so {output}.", **values)


def _verdict(notation: Notation, step: Presented, change: str) -> str:
    reason = notation.target_is(step.target)
    if notation.signed:
        reason = tr("{target} and {test}", target=reason, test=notation.mistake)
    if step.error > 0:
        return tr("But {reason}, so add the inputs: {change}.", reason=reason, change=change)
    if step.error < 0:
        return tr("But {reason}, so subtract the inputs: {change}.", reason=reason, change=change)
    if notation.signed:
        return tr(
            "That is its class, and {product} > 0, so the weights stay.", product=notation.agreement
        )
    return tr("That is its class, so the weights stay.")


def _opening(recording: Recording) -> str:
    """All that the first step needs."""
    notation, training, extra = (
        recording.notation,
        recording.training,
        recording.settings["extra_input"],
    )
    start = tr("The weights start at {weights}.", weights=notation.weights(training.weights(0)))
    step = training.presented(1)
    values = {
        "name": recording.space.data.name(step.index),
        "x": short_vector(notation.inputs(step)),
    }
    first = tr("Example {name} comes first: x = {x}.", **values)
    if notation.has_bias and not notation.bias_apart:
        first = tr("Example {name} comes first: x = {x}, as x₀ is always 1.", **values)
    last = tr(
        "Its output {o} should be its class, {target}.",
        o=notation.output,
        target=notation.target_is(step.target),
    )
    if extra != "none":
        formula = extra_formula(extra, recording.space.width)
        last = tr("The last input is {formula}.", formula=formula)
    return sentences(start, first, last)


def _ending(recording: Recording) -> str:
    end = recording.training.end
    weights = recording.notation.weights(end.weights)
    if end.outcome == "converged" and not end.updates:
        return tr(
            "Every example is right with {weights}: there is nothing to correct.", weights=weights
        )
    if end.outcome == "converged":
        return tr_count(
            "Converged on {weights} after {n} update: "
            "every example has since been presented, and was right.",
            "Converged on {weights} after {n} updates: "
            "every example has since been presented, and was right.",
            end.updates,
            weights=weights,
        )
    if end.outcome == "cycling":
        cycle = tr(
            "A cycle: {weights} is back at the same place in the pass, so steps {first} to "
            "{last} would repeat for ever.",
            weights=weights,
            first=(end.repeats or 0) + 1,
            last=end.steps,
        )
        return f"{cycle} {_obstacle(recording)}"
    if end.passes < recording.training.max_passes:
        stopped = tr("Stopped without an answer: a longer run cannot be recorded.")
    else:
        stopped = tr_count(
            "Stopped without an answer, at the limit of {n} pass.",
            "Stopped without an answer, at the limit of {n} passes.",
            end.passes,
        )
    if recording.has_margin:
        return stopped + " " + tr("The classes are separable, so it would converge in the end.")
    if not recording.settings["bias"]:
        return f"{stopped} {_obstacle(recording)}"
    return stopped + " " + tr("The classes are not linearly separable, so it would never converge.")


def _obstacle(recording: Recording) -> str:
    if recording.settings["bias"]:
        return tr("The classes are not linearly separable.")
    if recording.training.end.separable:
        return tr("The only weights that suit leave an example just on the threshold.")
    return tr("Without a bias, no weights suit every example.")


def _starting_offers(recording: Recording) -> Iterator[Offer]:
    if recording.straight and not recording.with_bias(recording.training.weights(0))[1:].any():
        area = recording.space.area
        weights = line_through(area.corners.mean(axis=0), np.array([1.0, 0.0]), recording, area)
        tip = tr("These weights draw no line. Start from one that you can drag.")
        yield Offer(tr("Place a line"), tip, Edit({"weights": weights}))


def _closing_offers(recording: Recording) -> Iterator[Offer]:
    end, allowed = recording.training.end, recording.training.max_passes
    if not end.separable and not recording.settings["proof"]:
        tip = tr("Show the proof that no weights can be right for every example.")
        yield Offer(tr("Show why"), tip, Edit({"proof": True}))
    if recording.needs_bias:
        tip = tr("With a bias, the classes are separable.")
        yield Offer(tr("Add a bias"), tip, Edit({"bias": True}, rewind=True))
    elif recording.way_out:
        formula = extra_formula(recording.way_out, recording.space.width)
        yield Offer(
            tr("Add the input {formula}", formula=formula),
            tr("With this extra input, the classes are separable."),
            Edit({"extra_input": recording.way_out}, rewind=True),
        )
    curves = recording.way_out or (not end.separable and is_truth_table(recording.space.data))
    if curves and not recording.needs_bias:  # classes that merely overlap have no way out
        tip = tr("Turn to the network, whose hidden units can learn what no line separates.")
        yield Offer(
            tr("Add a hidden layer"), tip, Edit({"hidden": [4]}, rewind=True, tab="network")
        )
    if end.separable and end.outcome == "limit" and end.passes == allowed < MOST_PASSES:
        more = min(10 * allowed, MOST_PASSES)
        tip = tr("Raise the limit to {most} passes.", most=more)
        yield Offer(tr("Allow more passes"), tip, Edit({"max_passes": more}))
