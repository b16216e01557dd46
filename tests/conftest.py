import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import pytest
from hypothesis import settings

from visualiser.model.language import set_language

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english():
    """Every test starts in English, whatever the one before it chose."""
    set_language("en")
