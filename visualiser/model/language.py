"""The current language: sentences, plurals and numbers."""

import gettext
import io
import math
import sys
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from algorithms.numeric import Floats
from algorithms.progress import report
from algorithms.refusal import Refused
from visualiser.model.region import Region

LANGUAGES = {"en": "English", "fr": "Français"}

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RECENT = 256  # numbers, which a step and the next write again and again
_ENGLISH = gettext.NullTranslations()
_language, _region = "en", Region.usual(decimal_comma=False)
_known: dict[str, dict[tuple[str, str], gettext.NullTranslations]] = {}  # by language


class Message(str):
    """English text of ours that is translated when shown, unlike a user's text."""

    __slots__ = ()

    def translated(self) -> str:
        return tr(self)


class Bilingual(Message):
    """Text of ours that comes with its translations, as a lecture's does. It equals its English."""

    versions: Mapping[str, str]

    def __new__(cls, versions: Mapping[str, str]) -> Self:
        text = super().__new__(cls, versions["en"])
        text.versions = versions
        return text

    def translated(self) -> str:
        return self.versions[_language]


def language() -> str:
    return _language


def region() -> Region:
    return _region


def set_language(code: str, where: Region | None = None) -> None:
    """With no region, numbers are written as the language writes them."""
    global _language, _region
    _language, _region = code, where or Region.usual(decimal_comma=code == "fr")


def _translations(singular: str, plural: str = "") -> gettext.NullTranslations:
    """A folder's catalogue is read once its code is loaded and a sentence is missed."""
    if _language == "en":
        return _ENGLISH
    known = _known.setdefault(_language, {})
    if (singular, plural) not in known:
        for name in _catalogue_names(_language):
            if name.removesuffix(".po") in sys.modules:
                known.update(_catalogue(_language, name))
    return known.get((singular, plural), _ENGLISH)


def read_catalogues() -> None:
    """All of them, ahead of need."""
    for code in LANGUAGES.keys() - {"en"}:
        for name in _catalogue_names(code):
            report()
            _catalogue(code, name)


def _catalogue_names(code: str) -> list[str]:
    return [path.name for path in files("resources").joinpath("translations", code).iterdir()]


@cache
def _catalogue(code: str, name: str) -> dict[tuple[str, str], gettext.NullTranslations]:
    import polib

    # Compiled here, so that no binary catalogue can go stale or be left out of a wheel.
    path = files("resources").joinpath("translations", code, name)
    entries = polib.pofile(path.read_text(encoding="utf-8"))
    compiled = gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
    return {(entry.msgid, entry.msgid_plural): compiled for entry in entries}


def tr(message: str, /, **values: object) -> str:
    """Translate a sentence and fill in its `{names}`; numbers are written as the region does."""
    return _filled(_translations(message).gettext(message), values)


def tr_count(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Like `tr`, for a sentence whose wording depends on the number `{n}`."""
    template = _translations(singular, plural).ngettext(singular, plural, int(n))
    return _filled(template, {"n": n, **values})


def shown(text: str) -> str:
    """Our text in the current language, and a user's text as typed."""
    return text.translated() if isinstance(text, Message) else text


def encodable(text: str) -> str:
    """Without the lone surrogates that a file's name or JSON can hold, and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def explain(refusal: Refused) -> str:
    if refusal.plural is None:
        return tr(refusal.template, **refusal.values)
    count = int(str(refusal.values["n"]))
    return tr_count(refusal.template, refusal.plural, count, **refusal.values)


def _filled(template: str, values: dict[str, object]) -> str:
    for name, value in values.items():
        if type(value) is not str:
            values[name] = _written(value)
    return template.format_map(values)


def _written(value: object) -> str:
    if isinstance(value, str):
        return shown(value)
    if isinstance(value, int | np.integer):
        return localised(f"{value:,}")
    if isinstance(value, float | np.floating):
        return number(float(value))
    return explain(value) if isinstance(value, Refused) else str(value)


def localised(digits: str) -> str:
    """Give a number formatted by Python the region's marks and a true minus sign."""
    if _region.decimal_comma or _language == "fr":
        digits = digits.replace(",", "\N{NARROW NO-BREAK SPACE}")
    return (digits.replace(".", ",") if _region.decimal_comma else digits).replace("-", "−")


def decimals_for(values: ArrayLike) -> int:
    """How many decimals suit numbers that stand together.

    Short numbers are given exactly (4, 11.5, 0.125). Others get two decimals, or three
    significant digits of the largest where that is more.
    """
    sizes = np.abs(np.asarray(values, dtype=float)).ravel()
    sizes = sizes[np.isfinite(sizes)]
    return _decimals(sizes.data, float(sizes.max(initial=0.0)))


def _decimals(sizes: Collection[float], largest: float) -> int:
    """In plain Python: numpy is slow on a few numbers, and of many, the first mostly decides."""
    if largest == 0:
        return 0
    enough, slack = max(2, 2 - math.floor(math.log10(largest))), largest * 1e-13
    for decimals in range(max(enough - 3, 0), min(enough + 2, 300)):
        scale = 10.0**decimals
        for size in sizes:
            if abs(size - round(size * scale) / scale) > slack:
                break
        else:
            return decimals
    return enough


@lru_cache(_RECENT)
def _decimals_of(*values: float) -> int:
    sizes = [abs(float(value)) for value in values if math.isfinite(value)]
    return _decimals(sizes, max(sizes, default=0.0))


def number(value: float, decimals: int | None = None) -> str:
    """Write a number; give `decimals` (see `decimals_for`) to align it with its neighbours."""
    return localised(_digits(value, decimals))


@lru_cache(_RECENT, typed=True)
def _digits(value: float, decimals: int | None) -> str:
    if decimals is None:
        decimals = 0 if float(value).is_integer() else _decimals_of(value)
    if value != 0 and (decimals > 7 or not abs(value) < 1e15):
        return f"{value:.3g}"
    value += math.copysign(2 * math.ulp(value), value) if abs(value) < 1e12 else 0  # halves go up
    return f"{value:z.{decimals if decimals <= 7 else 0}f}"


def listed(items: Iterable[str]) -> str:
    """Separate written numbers so that a decimal comma stays readable."""
    semicolon = "\N{NO-BREAK SPACE}; " if _language == "fr" else "; "
    return (semicolon if _region.decimal_comma else ", ").join(items)


def _coordinates(values: Iterable[float], decimals: int | None) -> list[str]:
    values = list(values)
    if decimals is not None:
        return [number(value, decimals) for value in values]
    shared = _decimals_of(*values)  # so that 5.125 does not stand beside a rounded 5.33
    return [number(v, shared if abs(v) >= 1 and _decimals_of(v) > shared else None) for v in values]


def vector(values: Iterable[float], decimals: int | None = None) -> str:
    """Write a point as (2, 3.5); with one coordinate, just the number."""
    written = _coordinates(values, decimals)
    return written[0] if len(written) == 1 else f"({listed(written)})"


def as_read(rows: ArrayLike, decimals: int | None = None) -> Floats:
    """These points as a student reads them, once `vector` has written each."""
    written = (_coordinates(row, decimals) for row in np.atleast_2d(rows))
    return np.array([list(map(typed_number, row)) for row in written])


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def typed_number(text: str) -> float:
    """Read what a user typed: a decimal with either separator, or a fraction."""
    plain = "".join(text.split()).replace("−", "-").replace(",", ".")
    numerator, slash, denominator = plain.partition("/")
    try:
        value = float(numerator) / (float(denominator) if slash else 1.0)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not math.isfinite(value):
        raise Refused("“{text}” is not a number.", text=text.strip())
    return value
