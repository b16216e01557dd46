import ast
import re
import string
from collections import defaultdict

import pytest

from tests.catalogues import (
    FRENCH,
    KEYWORDS,
    ROOT,
    catalogue_path,
    entries,
    source_folders,
    source_messages,
    update,
)

FOLDERS = pytest.mark.parametrize(
    "folder", source_folders(), ids=lambda folder: folder.relative_to(ROOT).as_posix()
)


def french(entry):
    return tuple(entry.msgstr_plural.values()) or (entry.msgstr,)


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@FOLDERS
def test_no_translation_is_missing_or_stale(folder):
    translated = {
        key for key, entry in entries(catalogue_path(folder)).items() if entry.translated()
    }
    assert translated == set(source_messages(folder)), "run: ./run translations"


@FOLDERS
def test_translations_keep_their_placeholders(folder):
    for (singular, plural), entry in entries(catalogue_path(folder)).items():
        assert placeholders(french(entry)[-1]) == placeholders(plural or singular), singular
        assert placeholders(french(entry)[0]) <= placeholders(singular) | {"n"}, singular


@FOLDERS
def test_a_lesson_spells_out_no_decimal_since_the_region_decides_its_mark(folder):
    for key, entry in entries(catalogue_path(folder)).items() if "lessons" in folder.parts else ():
        assert not re.search(r"(?<![\[\d])\d+[.,]\d", " ".join([*key, *french(entry)])), key


def test_one_sentence_has_one_translation():
    found = defaultdict(set)
    for folder in source_folders():
        for key, entry in entries(catalogue_path(folder)).items():
            found[key].add(french(entry))
    assert {key: forms for key, forms in found.items() if len(forms) > 1} == {}


@FOLDERS
def test_extraction_sees_every_sentence(folder):
    """On Python 3.11 it misses a call inside an f-string, which would silently stay English."""
    seen = {singular for singular, _ in source_messages(folder)}
    for module in folder.glob("*.py"):
        for call in ast.walk(ast.parse(module.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in KEYWORDS:
                assert not isinstance(call.args[0], ast.JoinedStr), module
                if isinstance(call.args[0], ast.Constant):
                    assert call.args[0].value in seen, module


def test_no_catalogue_outlives_its_folder():
    assert set((ROOT / FRENCH).iterdir()) <= set(map(catalogue_path, source_folders()))


@pytest.mark.parametrize("target", ["visualiser/a", "visualiser/z", "algorithms"])
def test_a_moved_module_keeps_its_french(tmp_path, target):
    old, new = tmp_path / "visualiser" / "m", tmp_path / target
    for folder in (old, new, tmp_path / FRENCH):
        folder.mkdir(parents=True)
    (old / "words.py").write_text('tr("Point")')
    catalogue = update(tmp_path)[catalogue_path(old, tmp_path)]
    catalogue[0].msgstr = "Le point"
    catalogue.save(str(catalogue_path(old, tmp_path)))

    (old / "words.py").rename(new / "words.py")
    update(tmp_path)

    assert list((tmp_path / FRENCH).iterdir()) == [catalogue_path(new, tmp_path)]
    assert entries(catalogue_path(new, tmp_path))["Point", ""].msgstr == "Le point"
