"""Room on a worksheet for more steps than a run takes, so that it does not tell their number."""

from visualiser.model.language import tr


def with_spare(needed: int, least: int = 4) -> int:
    """The same for every short run; a longer one gets the next multiple of half of `least`."""
    unit = least // 2
    return least if needed <= least else (needed // unit + 1) * unit


def spare_notice() -> str:
    return tr("The tables may have more room than you need.")
