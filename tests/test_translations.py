import ast
import string
from collections import defaultdict

import pytest

from tests.catalogues import KEYWORDS, ROOT, entries, source_folders, source_messages

FOLDERS = pytest.mark.parametrize(
    "folder", source_folders(), ids=lambda folder: folder.relative_to(ROOT).as_posix()
)


def french(entry):
    return tuple(entry.msgstr_plural.values()) or (entry.msgstr,)


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@FOLDERS
def test_no_translation_is_missing_or_stale(folder):
    translated = {key for key, entry in entries(folder).items() if entry.translated()}
    assert translated == set(source_messages(folder)), "run: ./run translations"


@FOLDERS
def test_translations_keep_their_placeholders(folder):
    for (singular, plural), entry in entries(folder).items():
        assert placeholders(french(entry)[-1]) == placeholders(plural or singular), singular
        assert placeholders(french(entry)[0]) <= placeholders(singular) | {"n"}, singular


def test_one_sentence_has_one_translation():
    found = defaultdict(set)
    for folder in source_folders():
        for key, entry in entries(folder).items():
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
