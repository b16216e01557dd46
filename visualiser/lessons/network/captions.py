"""What is said under the canvas."""

from collections.abc import Iterator

import numpy as np

from algorithms.network import MOST_PASSES, Working
from algorithms.numeric import rounded
from visualiser.lessons.api.run import Narration, Offer
from visualiser.lessons.kit.wording import sentences
from visualiser.lessons.network.notation import (
    factor,
    figure,
    figures,
    products,
    weighted_sum,
)
from visualiser.lessons.network.recording import Recording, Step
from visualiser.model.language import Message, tr, tr_count
from visualiser.model.parameters.edit import Edit, Settings

_LONGEST = 170
_CRAWLING = 0.01  # a rate that only large inputs call for
_LINES = {"forward": 3, "backward": 4, "update": 5}  # of the pseudocode
_ACTIONS = {
    "forward": Message("Send an example forward"),
    "backward": Message("Send the error back"),
    "update": Message("Update the weights"),
}


def pseudocode(settings: Settings) -> list[str]:
    alone = settings["batch"] == 1
    return [
        tr("Set the weights w"),
        tr("Repeat:"),
        tr("  take an example (x, {c})", c="c") if alone else tr("  take a batch"),
        tr("  forward: each s, h, o") if settings["hidden"] else tr("  forward: s, then o"),
        tr("  backward: each δ") if settings["hidden"] else tr("  backward: δ"),
        tr("  w ← w + rate·δ·input") if alone else tr("  w ← w + mean move"),
        tr("until the loss is low"),
    ]


def narration(recording: Recording, position: int) -> Narration:
    end, step, following = recording.end, recording.step(position), recording.kind(position + 1)
    action = tr(_ACTIONS[following]) if following else tr("Conclude")
    if position == 0:
        offers = list(_standardising(recording)) if end.rate < _CRAWLING else []
        return Narration(_opening(recording), 0, action, tr("Start"), offers)
    if step is None:
        line = 6 if end.outcome == "converged" else None
        counter = tr_count("{n} pass", "{n} passes", end.passes)
        return Narration(_ending(recording), line, "", counter, list(_offers(recording)))
    caption = {"forward": _forward, "backward": _backward, "update": _update}[step.kind]
    counter = tr("Pass {p} of {n}", p=step.working.pass_number, n=end.passes)
    return Narration(caption(recording, step), _LINES[step.kind], action, counter)


def _opening(recording: Recording) -> str:
    settings, count = recording.settings, sum(w.size for w in recording.training.start)
    if settings["weights"] is None:
        start = tr("The {count} weights start at random.", count=count)
    else:
        start = tr("The {count} weights start as they were set.", count=count)
    if settings["hidden"]:
        plan = tr("Each example will flow forward to the output, and its error backward.")
    elif settings["loss"] == "squared":
        plan = tr("With no hidden layer and the squared error, this is the delta rule.")
    else:
        plan = tr("With no hidden layer and cross-entropy, this is logistic regression.")
    return sentences(start, plan)


def sum_worked(working: Working, layer: int, unit: int) -> str:
    terms = weighted_sum(working.before[layer][unit], working.signals.inputs[layer][:, 0])
    return f"{terms} = {figure(working.signals.sums[layer].item(unit))}"


def _forward(recording: Recording, step: Step) -> str:
    working, network = step.working, recording.network
    signals, point = working.signals, int(working.indices[0])
    c = int(recording.training.c[point])
    if network.answers(working.before, signals).item() == c:
        verdict = tr("That is right for class {c}.", c=c)
    else:
        verdict = tr("That is wrong for class {c}.", c=c)
    if network.ties(working.before, signals).item():
        verdict = sentences(tr("Exactly ½ reads as class 0."), verdict)
    fed = f"{'h' if recording.settings['hidden'] else 'x'} = {figures(signals.inputs[-1][1:, 0])}"
    for total in (sum_worked(working, -1, 0), figure(signals.sums[-1].item())):
        flow = tr(
            "Example {name} gives {inputs}, then sₒ = {sum} and o = {o}.",
            name=recording.space.data.name(point),
            inputs=fed,
            sum=total,
            o=figure(signals.values[-1].item()),
        )
        if len(flow + verdict) < _LONGEST:
            break
    return sentences(flow, verdict)


def delta_worked(recording: Recording, working: Working, layer: int, unit: int) -> str:
    """Of the output unit, or of a unit that feeds it."""
    names, value = recording.notation, working.signals.values[layer].item(unit)
    if layer == len(working.before) - 1:
        terms = f"{figure(recording.training.c[working.indices[0]])} − {factor(value)}"
        if names.squashed:
            terms = f"({terms})×{figure(value)}×(1 − {figure(value)})"
    else:
        fed = products(working.before[-1][:, unit + 1], working.deltas[-1][:, 0])
        terms = f"{names.slope_worked(value)}×({fed})"
    return f"{names.deltas[layer][unit]} = {terms} = {figure(working.deltas[layer].item(unit))}"


def _backward(recording: Recording, step: Step) -> str:
    working, hidden = step.working, len(recording.settings["hidden"])
    first = tr("At the output, {delta}.", delta=delta_worked(recording, working, hidden, 0))
    if not working.deltas[-1].item():
        return sentences(first, tr("There is no error to send back."))
    if not hidden:
        rises = working.deltas[-1].item() > 0
        return sentences(first, tr("The sum must rise.") if rises else tr("The sum must fall."))
    unit = int(np.abs(working.deltas[-2]).argmax())
    worked = delta_worked(recording, working, hidden - 1, unit)
    return sentences(first, tr("It flows back to each unit, as in {delta}.", delta=worked))


def largest_move(working: Working) -> tuple[int, int, int]:
    """The layer, the unit, and which of its weights."""
    moves = [np.abs(new - old) for old, new in zip(working.before, working.after, strict=True)]
    layer = int(np.argmax([each.max() for each in moves]))
    unit, index = divmod(int(moves[layer].argmax()), moves[layer].shape[1])
    return layer, unit, index


def _update(recording: Recording, step: Step) -> str:
    training, working = recording.training, step.working
    layer, unit, index = largest_move(working)
    old, new = (w[layer].item(unit, index) for w in (working.before, working.after))
    deltas, inputs = working.deltas[layer][unit], working.signals.inputs[layer][index]
    rate, name = figure(training.rate), recording.notation.weight(layer, unit, index)
    if old == new:
        move = tr("No weight moves.")
    elif step.example is None:
        worked = f"{figure(old)} + {rate}×{factor((deltas * inputs).mean())} = {figure(new)}"
        move = tr_count(
            "Over {n} example, the largest move is for {weight}: {worked}.",
            "Over {n} examples, the largest move is for {weight}: {worked}.",
            len(deltas),
            weight=name,
            worked=worked,
        )
    else:
        worked = f"{figure(old)} + {rate}×{factor(deltas[0])}×{factor(inputs[0])} = {figure(new)}"
        move = tr("The largest move is for {weight}: {worked}.", weight=name, worked=worked)
    if (step.update + 1) % training.per_pass == 0:
        loss = figure(training.losses[working.pass_number])
        return sentences(move, tr("The pass ends with a mean loss of {loss}.", loss=loss))
    if step.example is None or old == new:
        return move
    after = recording.signals(working.after, recording.space.points[working.indices])
    was, now = (figure(signals.values[-1].item()) for signals in (working.signals, after))
    return sentences(move, tr("For this example, o goes from {old} to {new}.", old=was, new=now))


def _ending(recording: Recording) -> str:
    end, training = recording.end, recording.training
    if end.diverged:
        return tr(
            "Stopped without an answer: the weights explode, as each update overshoots by more "
            "than the last. The rate {rate} is too large for this data.",
            rate=figure(end.rate),
        )
    if end.outcome == "converged":
        return tr_count(
            "Converged after {n} pass: every example is right, and the mean loss is below "
            "{tolerance}.",
            "Converged after {n} passes: every example is right, and the mean loss is below "
            "{tolerance}.",
            end.passes,
            tolerance=recording.settings["tolerance"],
        )
    stopped = tr_count(
        "Stopped at the limit of {n} pass, before converging.",
        "Stopped at the limit of {n} passes, before converging.",
        end.passes,
    )
    losses = {"first": figure(training.losses[0]), "last": figure(end.loss)}
    wrong = tr_count("{n} example is still wrong.", "{n} examples are still wrong.", end.errors)
    return sentences(
        stopped,
        tr("The mean loss went from {first} to {last}.", **losses),
        wrong if end.errors else tr("Every example is right."),
        tr("The rate may be too large.") if _overshoots(recording) else "",
    )


def _overshoots(recording: Recording) -> bool:
    return recording.end.diverged or recording.end.loss > recording.training.losses[0]


def _standardising(recording: Recording) -> Iterator[Offer]:
    settings, sizes = recording.settings, np.abs(recording.training.x).mean(axis=1)
    unwieldy = sizes.max() > 3 or sizes.min() < 0.1
    if unwieldy and settings["scaling"] == "raw" and settings["weights"] is None:
        tip = tr("A network learns best from inputs around 0 that spread by about 1.")
        edit = Edit({"scaling": "standardised"}, rewind=True)
        yield Offer(tr("Standardise the columns"), tip, edit)


def _offers(recording: Recording) -> Iterator[Offer]:
    end, settings = recording.end, recording.settings
    if end.outcome == "converged":
        return
    yield from _standardising(recording)
    if _overshoots(recording):
        rate = rounded(end.rate / 10, 12)
        tip = tr("Start again with a rate of {rate}.", rate=figure(rate))
        yield Offer(tr("Lower the rate"), tip, Edit({"rate": rate}, rewind=True))
    if end.diverged:
        return
    if end.errors and end.passes > 1 and sum(settings["hidden"]) < 8:
        hidden = [2 * units for units in settings["hidden"]] or [4]
        tip = tr("More units draw more lines, and are less often stuck.")
        yield Offer(tr("Add hidden units"), tip, Edit({"hidden": hidden}, rewind=True))
    if end.passes == recording.training.max_passes < MOST_PASSES:
        more = min(10 * end.passes, MOST_PASSES)
        tip = tr("Raise the limit to {most} passes.", most=more)
        yield Offer(tr("Allow more passes"), tip, Edit({"max_passes": more}))
