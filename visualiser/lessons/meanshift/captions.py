"""A sentence or two for each step of a run of all the windows."""

import numpy as np

from algorithms.meanshift import STILL, Shift
from visualiser.lessons.kit.wording import sentences
from visualiser.lessons.meanshift.notation import Writer, mode_name
from visualiser.lessons.meanshift.recording import MOST_CIRCLES, Ascent, farthest_window
from visualiser.model.language import tr, tr_count


def start(ascent: Ascent) -> str:
    count = len(ascent.starts)
    if ascent.parameters.start == "points":
        where = tr("A window starts on each point.")
    elif ascent.parameters.start == "random":
        where = tr_count(
            "{n} window starts at a random place.", "{n} windows start at random places.", count
        )
    else:
        where = tr_count(
            "{n} window starts where it was placed.",
            "{n} windows start where they were placed.",
            count,
        )
    said = [where, rule(ascent)]
    if count > MOST_CIRCLES:
        said.append(tr("Only some are drawn in full."))
    return " ".join(said)


def rule(ascent: Ascent) -> str:
    if ascent.flat:
        return tr(
            "A shift moves a window to the mean, or barycentre, of the points within h = {h} "
            "of its centre.",
            h=ascent.bandwidth,
        )
    return tr(
        "A shift moves a window to the mean of all points, weighted by a Gaussian with σ = {h}.",
        h=ascent.bandwidth,
    )


def shift(ascent: Ascent, write: Writer, event: Shift) -> str:
    row = int(event.lengths.argmax())
    empty = int(np.count_nonzero(event.weights[event.rows] == 0))
    if event.unfinished == 0:
        said = [
            tr(
                "No window moves as much as {still} × {h} = {least}, so all are finished.",
                still=STILL,
                h=ascent.bandwidth,
                least=STILL * ascent.bandwidth,
            )
        ]
    else:
        decimals = write.decimals(event.after[:2000])
        said = [
            tr(
                "Window {name} moves the most, by {length}, to its barycentre {mean}.",
                name=ascent.window_name(farthest_window(event)),
                length=write.move(event.lengths[row]),
                mean=write.mean(event.before[row], event.weights[row], event.after[row], decimals),
            ),
            _still_moving(event.unfinished, stopped=ascent.is_last(event)),
        ]
    if empty:
        said.append(
            tr_count("{n} window is empty, and stays.", "{n} windows are empty, and stay.", empty)
        )
    return " ".join(said)


def _still_moving(count: int, stopped: bool) -> str:
    if stopped:
        return tr_count(
            "The limit on shifts stops {n} unfinished window.",
            "The limit on shifts stops {n} unfinished windows.",
            count,
        )
    return tr_count("There is {n} unfinished window.", "There are {n} unfinished windows.", count)


def mode(ascent: Ascent, write: Writer, index: int) -> str:
    join = ascent.join
    end = int(join.kept[index])
    place, weight = write.place(join.ends[end]), write.weight(join.weights[end])
    if index == 0:
        said = [
            tr(
                "The densest end point, {place} ({weight}), is the first mode, {mode}.",
                place=place,
                weight=weight,
                mode=mode_name(index),
            )
        ]
    else:
        said = [
            tr(
                "The next densest, {place} ({weight}), is {gap} from the nearest mode, "
                "more than {h}: it becomes {mode}.",
                place=place,
                weight=weight,
                gap=join.clearance(index),
                h=ascent.bandwidth,
                mode=mode_name(index),
            )
        ]
    joining = join.mode_of_end == index
    if others := int(joining.sum()) - 1:
        said.append(
            tr_count(
                "It is joined by {n} end point, at {gap} ≤ {h}.",
                "It is joined by {n} end points, all within {h}.",
                others,
                gap=join.gaps[joining].max(),
                h=ascent.bandwidth,
            )
        )
    if join.gap_ties[joining].any():
        said.append(tr("A tie in distance goes to the earlier mode."))
    if join.weight_ties[end]:
        said.append(tr("A tie in weight goes to the earlier start."))
    return " ".join(said)


def all_modes(ascent: Ascent) -> str:
    join = ascent.join
    if len(join.ends) == 0:
        return tr("Every window is empty, and an empty window makes no mode.")
    caption = tr(
        "Densest first, each of the {ends} end points joins the nearest mode within {h}, "
        "or else becomes one: {modes} modes are kept.",
        ends=len(join.ends),
        h=ascent.bandwidth,
        modes=len(ascent.modes),
    )
    tie = tr("A tie in weight goes to the earlier start.") if join.weight_ties.any() else ""
    return sentences(caption, tie)


def end(ascent: Ascent) -> str:
    label, count = ascent.label, len(ascent.modes)
    if count == 0:
        return tr(
            "With no mode there is no cluster. Start nearer the points, or widen the windows."
        )
    if label.outcome == "limit":
        return tr_count(
            "Stopped at the limit of {n} shift, with windows still moving: "
            "these clusters are not the answer. Raise the limit.",
            "Stopped at the limit of {n} shifts, with windows still moving: "
            "these clusters are not the answer. Raise the limit.",
            len(ascent.shifts),
        )
    converged = tr_count(
        "Converged: {n} cluster with bandwidth {h}.",
        "Converged: {n} clusters with bandwidth {h}.",
        count,
        h=ascent.bandwidth,
    )
    if label.by_path:
        return sentences(
            converged, tr("Each point belongs to the mode that its own window reached.")
        )
    tie = tr("A tie in distance goes to the earlier mode.") if len(label.ties) else ""
    return sentences(converged, tr("Each point belongs to the nearest mode."), tie)
