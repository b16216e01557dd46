"""The side views: the responsibilities, the components and the log-likelihood."""

from dataclasses import replace

import numpy as np

from algorithms.mixture import End, Expect, Maximise
from algorithms.numeric import Floats
from visualiser.lessons.api.run import Moment
from visualiser.lessons.kit.curves import curve_so_far
from visualiser.lessons.kit.tables import heading, headings
from visualiser.lessons.kit.wording import unbroken
from visualiser.lessons.mixture.captions import DECIMALS, likelihood, operand_decimals
from visualiser.lessons.mixture.recording import BY_PENCIL, Recording, component_name, most_moved
from visualiser.model.geometry import Area, between
from visualiser.model.language import decimals_for, listed, shown, tr, vector
from visualiser.model.picture.marks import Ink
from visualiser.model.picture.panel import Axes, Axis, Chart, Layer, Panel
from visualiser.model.picture.table import Cell, Row, Table

_MOST_DOTTED = 30  # rounds
_WEIGHT = 1.7


def table_panel(recording: Recording, position: int) -> Panel:
    """What the step finds; for the pencil, with what it is found from, where there is room."""
    event = recording.events[position]

    def shared_out(worked: bool) -> Panel:
        table = responsibilities_table(recording, position, worked)
        return Panel("table", tr("Responsibilities"), table, weight=_WEIGHT)

    told = most_moved(event) if isinstance(event, Maximise) else None
    table = components_table(recording, position, told)
    fitted = Panel("table", tr("Components"), table, weight=_WEIGHT)
    brief = shared_out(False) if isinstance(event, Expect) else fitted
    if len(recording.points) > BY_PENCIL or recording.k > 4 or position == 0:
        return brief
    if isinstance(event, Expect):
        return replace(shared_out(True), fallbacks=[brief])
    if isinstance(event, Maximise):
        return replace(shared_out(False), then=fitted, fallbacks=[brief])
    return replace(fitted, then=shared_out(False), fallbacks=[brief])


def _component_cells(k: int) -> list[Cell]:
    return [Cell(component_name(index), index, bold=True, given=True) for index in range(k)]


def responsibilities_table(recording: Recording, position: int, worked: bool) -> Table:
    """A row a point; `worked` adds the products that are scaled to add up to 1."""
    k, components = recording.k, recording.sharing(position)
    placed = recording.width <= (4 if len(recording.points) <= BY_PENCIL else 2)

    def products(point: int) -> list[Cell]:
        if (densities := recording.densities(position, point)) is None:
            return [Cell("–", Ink.MUTED)] * k
        values = components.shares * densities
        return [Cell.of(value, operand_decimals(values)) for value in values]

    def row(point: int) -> Row:
        (parts,) = recording.responsibilities(position, np.array([point]))
        own = components.are_likeliest(parts[:, None]).argmax()
        cells = [Cell(recording.data.name(point), bold=True, given=True)]
        cells += [Cell(vector(recording.points[point]), Ink.MUTED, given=True)] * placed
        cells += products(point) if worked else []
        cells += [
            Cell.of(part, DECIMALS, index, bold=True) if index == own else Cell.of(part, DECIMALS)
            for index, part in enumerate(parts)
        ]
        return Row(cells, frozenset({point}))

    given = headings(tr("Point"), "x")[: 1 + placed]
    header = [[*given, *_component_cells(k) * (1 + worked)]]
    if worked:
        groups = (heading(title)._replace(span=k) for title in ("π·f(x)", "r"))
        header.insert(0, [Cell("", span=len(given)), *groups])
    told = recording.most_divided(position) if recording.events[position].kind == "expect" else None
    return Table(header, len(recording.points), row, told, lambda point: point)


def components_table(recording: Recording, position: int, told: int | None = None) -> Table:
    """A column a component, the `told` one in bold. What is 0 by its shape is left out."""
    event, width = recording.events[position], recording.width
    components, shape = event.components, recording.parameters.covariance
    lines: list[tuple[str, Floats]] = [(tr("Share π"), components.shares)]
    if isinstance(event, Maximise):
        lines.insert(0, (tr("Total N"), event.totals))
    elif isinstance(event, End):
        sizes = np.bincount(event.labels, minlength=recording.k)
        lines.insert(0, (tr("Points"), sizes.astype(float)))
    across, down = np.triu_indices(width, 1)
    tilted = shape in ("full", "shared") or components.covariances[:, across, down].any()
    pairs = len(across) if tilted else 0

    def column(index: int) -> str:
        return shown(recording.data.columns[index])

    def line(index: int) -> tuple[str, Floats]:
        """The lines of the columns are made on demand, as there may be thousands."""
        if index < len(lines):
            return lines[index]
        index -= len(lines)
        if index < width:
            name = tr("Mean μ") if width == 1 else f"μ({column(index)})"
            return name, components.means[:, index]
        if index < 2 * width:
            name = tr("Variance σ²") if width == 1 else f"σ²({column(index - width)})"
            return name, components.variances[:, index - width]
        i, j = across[index - 2 * width], down[index - 2 * width]
        return f"cov({listed([column(i), column(j)])})", components.covariances[:, i, j]

    def row(index: int) -> Row:
        name, values = line(index)
        spread = 0 <= index - len(lines) - width < width
        decimals = decimals_for(values)
        cells = [
            Cell.of(
                value,
                None if spread and value < 10.0**-decimals else decimals,  # never as 0
                Ink.WARNING if spread and components.held[each] else Ink.TEXT,
                bold=each == told,
            )
            for each, value in enumerate(values)
        ]
        return Row([Cell(name, Ink.MUTED, given=True), *cells])

    return Table([[Cell(""), *_component_cells(recording.k)]], len(lines) + 2 * width + pairs, row)


def likelihood_panel(recording: Recording, moment: Moment) -> Panel:
    """It changes at an M step."""
    values = recording.log_likelihoods
    reached = min(moment.position // 2, len(values) - 1)
    curve = np.column_stack([np.arange(len(values)), values])
    drawn, value = curve[: reached + 1].copy(), values[reached]
    if recording.events[moment.position].kind == "maximise" and moment.fraction < 1:
        drawn[-1], value = between(drawn[-2], drawn[-1], moment.fraction), values[reached - 1]
    marks = list(curve_so_far(drawn, likelihood(value), _MOST_DOTTED))
    known = values[: reached + 1] if moment.secret else values
    low, high = float(known.min()), float(known.max())
    span = max(high - low, 1.0, 1e-6 * abs(low))
    right = max(len(known) - 1, 3) + moment.secret
    area = Area(0.0, low - 0.1 * span, 1.05 * right, low + 1.3 * span)
    axes = Axes(area, Axis(tr("Round"), whole=True, grid=False), Axis())
    return Panel("chart", tr("Log-likelihood"), Chart(axes, Layer(marks)))


def described(recording: Recording, position: int, index: int) -> str:
    """As in G₁: π = 0.5, μ = 2, σ² = 1, with every digit that was given."""
    components = recording.events[position].components
    covariance = components.covariances[index]

    def written(values: Floats) -> str:
        return vector(
            values, max(decimals_for(values), 0 if np.array_equal(values, values.round(3)) else 3)
        )

    terms = [
        f"π = {written(components.shares[[index]])}",
        f"μ = {written(components.means[index])}",
        f"σ² = {written(covariance.diagonal())}",
    ]
    if (pairs := covariance[np.triu_indices(len(covariance), 1)]).any():
        terms.append(f"cov = {written(pairs)}")
    return tr("{label}: {value}", label=component_name(index), value=listed(map(unbroken, terms)))
