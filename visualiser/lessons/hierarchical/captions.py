"""What each stage did, in a sentence or two with its numbers."""

from algorithms.hierarchical import Linkage, Merge, Split
from visualiser.lessons.hierarchical.hierarchy import Hierarchy, bracketed
from visualiser.lessons.hierarchical.stages import Stage
from visualiser.lessons.kit.wording import sentences
from visualiser.model.language import listed, number, tr, tr_count, typed_number


def caption(hierarchy: Hierarchy, stage: Stage) -> str:
    return sentences(*_SENTENCES[stage.kind](hierarchy, stage))


def _start(hierarchy: Hierarchy, stage: Stage) -> list[str]:
    if hierarchy.count == 1:
        return [tr("One point is one cluster. Add points to build a tree.")]
    return [all_together(hierarchy.count) if hierarchy.divisive else all_apart()]


def all_together(count: int) -> str:
    return tr(
        "All {n} points start as one cluster. The widest cluster will be split, again and again.",
        n=count,
    )


def all_apart() -> str:
    return tr("Each point starts as its own cluster. The closest two will merge, again and again.")


def closest(hierarchy: Hierarchy, stage: Stage) -> list[str]:
    a, b = hierarchy.tree.parts(hierarchy.node(stage.step))
    found = tr(
        "The closest pair is {a} and {b}, at {distance}.",
        a=hierarchy.name(a),
        b=hierarchy.name(b),
        distance=_measured(hierarchy, stage, a, b),
    )
    return [found, tie(hierarchy.merges[stage.step])]


def _measured(hierarchy: Hierarchy, stage: Stage, a: int, b: int) -> str:
    """A merge's height, worked out from the points where that is short."""
    decimals = hierarchy.decimals(stage)
    height = number(hierarchy.merges[stage.step].height, decimals)
    these, those = hierarchy.tree.members(a), hierarchy.tree.members(b)
    pairs = len(these) * len(those)
    if not 1 < pairs <= 4 or hierarchy.linkage not in ("single", "complete", "average"):
        return height
    lengths = [
        number(length, decimals) for length in hierarchy.tree.source.between(these, those).flat
    ]
    if hierarchy.linkage == "average":
        exact = number(sum(map(typed_number, lengths)) / pairs, decimals) == height
        return f"({' + '.join(lengths)}) / {pairs} {'=' if exact else '≈'} {height}"
    return f"{'min' if hierarchy.linkage == 'single' else 'max'}({listed(lengths)}) = {height}"


def tie(merge: Merge) -> str:
    """The other pair goes unnamed: it may well be the answer to a student's next question."""
    return tr("It is a tie: the first pair in reading order wins.") if merge.tie else ""


def closest_merge(a: str, b: str, height: str, size: int) -> str:
    return tr_count(
        "{a} and {b} are the closest, at {height}: they merge into a cluster of {n} point.",
        "{a} and {b} are the closest, at {height}: they merge into a cluster of {n} points.",
        size,
        a=a,
        b=b,
        height=height,
    )


def _merge(hierarchy: Hierarchy, stage: Stage) -> list[str]:
    node = hierarchy.node(stage.step)
    a, b = hierarchy.tree.parts(node)
    names = {"a": hierarchy.name(a), "b": hierarchy.name(b)}
    height = number(hierarchy.merges[stage.step].height, hierarchy.decimals(stage))
    if hierarchy.unfolded:
        merged = tr(
            "{a} and {b} merge into {new}, at height {height}.",
            new=hierarchy.name(node),
            height=height,
            **names,
        )
    else:
        merged = closest_merge(**names, height=height, size=hierarchy.tree.sizes[node])
    if hierarchy.tree.is_inversion(node):
        sequel = tr("That is lower than an earlier merge inside it: an inversion.")
    elif stage.done == hierarchy.count - 1:
        sequel = tr("One cluster is left.")
    else:
        sequel = tr("Its row of the matrix is still blank.") if hierarchy.unfolded else ""
    return [merged, "" if hierarchy.unfolded else tie(hierarchy.merges[stage.step]), sequel]


def cell_name(hierarchy: Hierarchy, stage: Stage) -> str:
    other = hierarchy.rows(stage.step)[stage.part]
    return "d" + bracketed(map(hierarchy.name, (other, hierarchy.node(stage.step))))


def _filled(hierarchy: Hierarchy, stage: Stage) -> list[str]:
    return [tr("Fill in the new row: {equation}.", equation=cell_working(hierarchy, stage))]


def cell_working(hierarchy: Hierarchy, stage: Stage) -> str:
    working, decimals = hierarchy.working(stage.step), hierarchy.decimals(stage)
    i, j = working.closest[0]
    old = working.distances[[i, j, i], [stage.part, stage.part, j]]
    x, y, apart = (number(cell, decimals) for cell in old)
    a, b, c = working.sizes[[i, j, stage.part]].tolist()
    formula = _formula(hierarchy.linkage, x, y, apart, a, b, c)
    result = number(working.new_row[stage.part], decimals)
    equals = "=" if number(hierarchy.cell_as_read(stage), decimals) == result else "≈"
    return f"{cell_name(hierarchy, stage)} = {formula} {equals} {result}"


def _formula(linkage: Linkage, x: str, y: str, apart: str, a: int, b: int, c: int) -> str:
    def times(factor: int, term: str) -> str:
        return term if factor == 1 else f"{factor} × {term}"

    if linkage in ("weighted", "median"):
        a = b = 1
    if linkage in ("single", "complete"):
        return f"{'min' if linkage == 'single' else 'max'}({listed([x, y])})"
    if linkage in ("average", "weighted"):
        return f"({times(a, x)} + {times(b, y)}) / {a + b}"
    if linkage == "ward":
        squares = f"{times(a + c, x)}² + {times(b + c, y)}² − {times(c, apart)}²"
        return f"√(({squares}) / {a + b + c})"
    mean = f"({times(a, x)}² + {times(b, y)}²) / {a + b}"
    return f"√({mean} − {times(a * b, apart)}² / {(a + b) ** 2})"


def _widest(hierarchy: Hierarchy, stage: Stage) -> list[str]:
    split = hierarchy.splits[stage.step]
    a, b = map(hierarchy.name, sorted(split.ends))
    found = tr(
        "The widest cluster is {cluster}: its diameter is d({a},{b}) = {height}.",
        cluster=hierarchy.name(hierarchy.node(stage.step)),
        a=a,
        b=b,
        height=split.height,
    )
    return [
        found,
        tr("It is a tie: the lowest-numbered cluster wins.") if split.cluster_tie else "",
    ]


def leaving(hierarchy: Hierarchy, stage: Stage) -> list[str]:
    search, decimals = hierarchy.search(stage), hierarchy.decimals(stage)
    point = search.best[0]
    row = search.staying.searchsorted(point)
    mean = number(search.to_staying[row], decimals)
    if stage.kind == "splinter":
        leaves = tr(
            "{point} is the farthest from the others, {mean} on average: "
            "it starts the splinter group.",
            point=hierarchy.name(point),
            mean=mean,
        )
    else:
        leaves = tr(
            "{point} gains the most by joining the splinter group: {mean} − {near} = {gain}, "
            "which is above 0.",
            point=hierarchy.name(point),
            mean=mean,
            near=number(search.to_splinter[row], decimals),
            gain=number(search.gains[row], decimals),
        )
    tied = tr("It is a tie: the lowest-numbered point wins.") if len(search.best) > 1 else ""
    return [leaves, tied]


def widest_split(split: Split, cluster: str, a: str, b: str) -> list[str]:
    divided = tr(
        "The widest cluster, {cluster}, splits into {a} and {b}, at its diameter of {height}.",
        cluster=cluster,
        a=a,
        b=b,
        height=split.height,
    )
    return [divided, tr("There was a tie: the lowest number wins.") if split.tie else ""]


def _split(hierarchy: Hierarchy, stage: Stage) -> list[str]:
    split, node = hierarchy.splits[stage.step], hierarchy.node(stage.step)
    a, b = map(hierarchy.name, hierarchy.tree.parts(node))
    if not hierarchy.unfolded:
        return widest_split(split, hierarchy.name(node), a, b)
    divided = tr(
        "The cluster splits into {a} and {b}, at height {height}.", a=a, b=b, height=split.height
    )
    search = hierarchy.search(stage)
    if hierarchy.tree.sizes[node] == 2:
        return [divided]
    if search.best:
        return [tr("Only one point stays."), divided]
    gain = number(search.gains.max(), hierarchy.gain_decimals)
    return [tr("No other point gains by leaving: the best gain is {gain}.", gain=gain), divided]


def _cut(hierarchy: Hierarchy, stage: Stage) -> list[str]:
    cut = hierarchy.cut
    if hierarchy.count == 1:
        return _start(hierarchy, stage)
    if not cut.level:
        return [
            tr("The tree is complete."),
            tr_count(
                "Because of a tie or an inversion, no line gives {n} cluster: "
                "the order of the steps decides.",
                "Because of a tie or an inversion, no line gives {n} clusters: "
                "the order of the steps decides.",
                cut.clusters,
            ),
        ]
    if names := clusters_in_full(hierarchy):
        result = tr_count(
            "A cut at height {height} gives {n} cluster: {names}.",
            "A cut at height {height} gives {n} clusters: {names}.",
            cut.clusters,
            height=hierarchy.cut_height(),
            names=names,
        )
    else:
        result = tr_count(
            "A cut at height {height} gives {n} cluster.",
            "A cut at height {height} gives {n} clusters.",
            cut.clusters,
            height=hierarchy.cut_height(),
        )
    return [tr("The tree is complete."), result]


def clusters_in_full(hierarchy: Hierarchy) -> str:
    """Nothing where they are too many or too long for a caption."""
    if hierarchy.count > 12 or not 1 < hierarchy.cut.clusters <= 5:
        return ""
    nodes = sorted(hierarchy.cut.nodes, key=hierarchy.tree.lowest.item)
    names = " ".join(hierarchy.set_name(hierarchy.tree.members(node), whole=True) for node in nodes)
    return names if len(names) <= 100 else ""


_SENTENCES = {
    "start": _start,
    "closest": closest,
    "merge": _merge,
    "fill": _filled,
    "widest": _widest,
    "splinter": leaving,
    "move": leaving,
    "split": _split,
    "cut": _cut,
}
