"""What the uses ask of an edit."""

from algorithms.refusal import Refused
from visualiser.lessons.lesson import Lesson
from visualiser.lessons.uses.fields import NEW_POINT, POSITION, THRESHOLD
from visualiser.model.dataset import Dataset
from visualiser.model.edit import Settings


def not_editable() -> Refused:
    return Refused("Pixels and documents cannot be edited. Clear the points to draw your own.")


def check_edit(before: Dataset, after: Dataset) -> None:
    """Points must stay true to their material. Documents can still be renamed or given a class."""
    if after.photo or (after.material and after.points is not before.points):
        raise not_editable()


def in_old_units(settings: Settings) -> Settings:
    """The changes that drop what was given in columns that are gone."""
    return {field.name: None for field in (THRESHOLD, NEW_POINT) if field.name in settings}


def outdated(lesson: Lesson, data: Dataset, settings: Settings, changes: Settings) -> Settings:
    """The further changes that drop what these ones make meaningless."""
    after = {**settings, **changes}
    dropped: dict[str, object] = {}
    if after.get("scaling") != settings.get("scaling") and THRESHOLD.name in settings:
        dropped[THRESHOLD.name] = None
    if data.photo and bool(after.get(POSITION.name)) != bool(settings.get(POSITION.name)):
        columns = data.photo.columns(placed=bool(after[POSITION.name]))
        dropped |= lesson.refitted(settings, Dataset.of([[0] * len(columns)], columns=columns))
    return {name: value for name, value in dropped.items() if name not in changes}
