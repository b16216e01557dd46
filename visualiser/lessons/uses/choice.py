"""Which uses a run has."""

from collections.abc import Iterator

from visualiser.lessons.run import Run
from visualiser.lessons.uses.anomalies import Anomalies
from visualiser.lessons.uses.documents import Documents
from visualiser.lessons.uses.fields import ANOMALIES, PREDICT, PROFILES
from visualiser.lessons.uses.pictures import Pictures
from visualiser.lessons.uses.prediction import Prediction
from visualiser.lessons.uses.profiles import Profiles
from visualiser.lessons.uses.use import Use
from visualiser.model.material import Photo, Texts


def uses_of(run: Run) -> Iterator[Use]:
    """Those that the material calls for, then those that are switched on."""
    data = run.space.data
    match data.material:
        case Photo():
            yield Pictures(run)
        case Texts() as texts:
            yield Documents(run, texts)
    if PROFILES.is_on(run.settings, data):
        yield Profiles(run)
    if PREDICT.is_on(run.settings, data):
        yield Prediction(run)
    if ANOMALIES.is_on(run.settings, data):
        yield Anomalies(run)
