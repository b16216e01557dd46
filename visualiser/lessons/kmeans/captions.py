"""What each step did, in a sentence or two."""

import numpy as np

from algorithms.kmeans import Assign, End, Pick, Start, Update, Weigh
from visualiser.lessons.kit.wording import sentences
from visualiser.lessons.kmeans.notation import Measure, amount, centre_name, centre_names
from visualiser.lessons.kmeans.recording import Recording
from visualiser.model.language import decimals_for, listed, number, tr, tr_count, vector


def caption(recording: Recording, measure: Measure, position: int) -> str:
    match recording.events[position]:
        case Start():
            said = _start(recording)
        case Weigh() as weigh:
            said = _weigh(recording, weigh)
        case Pick() as pick:
            said = _pick(recording, pick)
        case Assign() as assign:
            said = _assign(recording, measure, position, assign)
        case Update() as update:
            said = _update(recording, position, update)
        case End() as end:
            said = [_end(end)]
    return sentences(*said)


def _start(recording: Recording) -> list[str]:
    k = recording.parameters.k
    match recording.parameters.start:
        case "kmeans++":
            return [tr("k-means++ draws the centres one at a time, favouring distant points.")]
        case "farthest":
            return [
                tr("The centres are picked one at a time, each as far as can be from the rest.")
            ]
        case "random":
            placing = tr_count(
                "{n} centre starts on a point drawn at random.",
                "{n} centres start on points drawn at random.",
                k,
            )
        case "first":
            placing = tr_count(
                "{n} centre starts on the first row of the data.",
                "{n} centres start on the first distinct rows of the data.",
                k,
            )
        case "last":
            placing = tr_count(
                "{n} centre starts on the last row of the data.",
                "{n} centres start on the last distinct rows of the data.",
                k,
            )
        case _:
            placing = tr_count(
                "{n} centre starts where it was placed.",
                "{n} centres start where they were placed.",
                k,
            )
    return [placing, tr("Next, each point joins the nearest centre.")]


def _weigh(recording: Recording, weigh: Weigh) -> list[str]:
    discs = tr("Each point’s disc shows D², its squared distance to the nearest centre so far.")
    if recording.parameters.start == "farthest":
        return [discs, tr("The largest is {largest}.", largest=amount(weigh.largest))]
    return [discs, tr("Its chance of being drawn is D² / {total}.", total=amount(weigh.total))]


def _pick(recording: Recording, pick: Pick) -> list[str]:
    who = {"point": recording.data.name(pick.point), "centre": centre_name(len(pick.centres) - 1)}
    if pick.weight is None:
        return [tr("Point {point} is drawn at random, and becomes {centre}.", **who)]
    who["weight"] = amount(pick.weight)
    if recording.parameters.start == "farthest":
        taken = tr(
            "Point {point} is the farthest, with D² = {weight}, and becomes {centre}.", **who
        )
        return [taken, tr("Tie: another is as far, and the first row wins.")][: 1 + pick.tie]
    return [
        tr(
            "Point {point} is drawn, and becomes {centre}. With D² = {weight}, "
            "its chance was {chance}%.",
            chance=100 * pick.chance,
            **who,
        )
    ]


def _assign(recording: Recording, measure: Measure, position: int, assign: Assign) -> list[str]:
    detail = _inertia(recording, position)
    if assign.iteration == 1:
        main = tr("Each point joins the nearest centre.")
        if measure.kind != "manhattan":
            inertia = amount(recording.inertias[0])
            detail = tr("The inertia, the sum of their d², is {inertia}.", inertia=inertia)
        if 1 < len(assign.sizes) <= 6:
            sizes = listed(map(str, assign.sizes))  # “2,455, 1,961” would read as four
            detail += " " + tr("Cluster sizes: {sizes}.", sizes=sizes)
    elif assign.changed == 0:
        main, detail = tr("No point changes cluster: each is already with its nearest centre."), ""
    elif assign.changed == 1 and assign.tie is None:
        main = _one_change(recording, measure, position)
    else:
        main = tr_count(
            "{n} point changes cluster to join the nearest centre.",
            "{n} points change cluster to join the nearest centre.",
            assign.changed,
        )
    if assign.tie is None:
        return [main, detail]
    tie = tr(
        "Tie: point {point} is equally near {centres}; the lowest number, {centre}, takes it.",
        point=recording.data.name(assign.tie.point),
        centres=centre_names(assign.tie.centres),
        centre=centre_name(assign.tie.centres[0]),
    )
    more = tr_count("{n} other point is tied.", "{n} other points are tied.", assign.tied - 1)
    return [main, tie, more] if assign.tied > 1 else [main, tie]


def _one_change(recording: Recording, measure: Measure, position: int) -> str:
    (point,) = recording.changed(position)
    old, new = (int(recording.labels(at)[point]) for at in (position - 1, position))
    centres = recording.events[position].centres[[new, old]]
    costs = measure.of(recording.ruler.compared(centres, recording.points[[point]])[0][0])
    near, far = (number(cost, decimals_for(costs)) for cost in costs)
    return tr(
        "Point {point} leaves {old} for {new}, which is now nearer: {d} = {near} against {far}.",
        point=recording.data.name(point),
        old=centre_name(old),
        new=centre_name(new),
        d=measure.symbol,
        near=near,
        far=far,
    )


def _update(recording: Recording, position: int, update: Update) -> list[str]:
    empty = np.flatnonzero(update.sizes == 0).tolist()
    stays = tr_count(
        "{centres} has no point, and stays where it is.",
        "{centres} have no point, and stay where they are.",
        len(empty),
        centres=centre_names(empty),
    )
    if not update.shifts.any():
        still = tr("The means are where the centres already stand, so no centre moves.")
        return [still, stays] if empty else [still]
    mover = int(update.shifts.argmax())
    if update.centres.shape[1] <= 2:
        moved = tr(
            "Each centre moves to the mean of its points: {centre} goes from {old} to {new}.",
            centre=centre_name(mover),
            old=vector(update.before[mover]),
            new=vector(update.centres[mover]),
        )
    else:
        moved = tr(
            "Each centre moves to the mean of its points: {centre} goes farthest, by {shift}.",
            centre=centre_name(mover),
            shift=update.shifts[mover],
        )
    return [moved, stays if empty else _inertia(recording, position)]


def _inertia(recording: Recording, position: int) -> str:
    index = position - recording.ready - 1
    old, new = recording.inertias[[max(index - 1, 0), index]]
    if amount(old) == amount(new):
        return tr("The inertia is {new}.", new=amount(new))
    if new < old:
        return tr("The inertia falls from {old} to {new}.", old=amount(old), new=amount(new))
    return tr("The inertia rises from {old} to {new}.", old=amount(old), new=amount(new))


def _end(end: End) -> str:
    if end.outcome == "converged":
        return tr_count(
            "No centre moves any more: k-means has converged after {n} iteration, "
            "with an inertia of {inertia}.",
            "No centre moves any more: k-means has converged after {n} iterations, "
            "with an inertia of {inertia}.",
            end.iteration,
            inertia=amount(end.inertia),
        )
    if end.repeats is not None:
        return tr(
            "The centres are back where they stood {n} iterations ago, so the run cycles for "
            "ever: the mean does not minimise Manhattan distances.",
            n=end.iteration - end.repeats,
        )
    return tr_count(
        "Stopped at the limit of {n} iteration while the centres were still moving. "
        "These clusters are not final.",
        "Stopped at the limit of {n} iterations while the centres were still moving. "
        "These clusters are not final.",
        end.iteration,
    )
