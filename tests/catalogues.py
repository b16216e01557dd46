"""Keeps the French catalogues, one for each source folder, in step with the source.

`./run translations [FOLDER…]` adds new sentences, drops old ones, and counts what is left to do.
"""

import sys
from pathlib import Path

import polib
from babel.messages.extract import extract_from_file

ROOT = Path(__file__).parent.parent
KEYWORDS = {"tr": (1,), "Message": (1,), "Refused": (1,), "tr_count": (1, 2), "counted": (1, 2)}
METADATA = {
    "Content-Type": "text/plain; charset=UTF-8",
    "Language": "fr",
    "Plural-Forms": "nplurals=2; plural=(n > 1);",
}


def source_folders():
    modules = [*ROOT.glob("algorithms/**/*.py"), *ROOT.glob("visualiser/**/*.py")]
    return sorted({module.parent for module in modules})


def catalogue_path(folder):
    name = ".".join(folder.relative_to(ROOT).parts)
    return ROOT / "resources" / "translations" / "fr" / f"{name}.po"


def source_messages(folder):
    """Each sentence as (singular, plural or ""), in the order of the source."""
    found = (
        message if isinstance(message, tuple) else (message, "")
        for module in sorted(folder.glob("*.py"))
        for _, message, _, _ in extract_from_file("python", module, KEYWORDS)
    )
    return list(dict.fromkeys(found))


def entries(folder):
    path = catalogue_path(folder)
    catalogue = polib.pofile(str(path)) if path.exists() else []
    return {(entry.msgid, entry.msgid_plural): entry for entry in catalogue}


def update(folder):
    """Rewrite a folder's catalogue, taking over what any other has translated already."""
    known = {
        key: entry
        for other in [*source_folders(), folder]
        for key, entry in entries(other).items()
        if entry.translated()
    }
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = METADATA
    for singular, plural in source_messages(folder):
        forms = {0: "", 1: ""} if plural else {}
        blank = polib.POEntry(msgid=singular, msgid_plural=plural, msgstr_plural=forms)
        catalogue.append(known.get((singular, plural), blank))
    if catalogue:
        catalogue.save(str(catalogue_path(folder)))
    else:
        catalogue_path(folder).unlink(missing_ok=True)
    return catalogue


if __name__ == "__main__":
    for source in [Path(word).resolve() for word in sys.argv[1:]] or source_folders():
        if missing := update(source).untranslated_entries():
            print(f"{catalogue_path(source).relative_to(ROOT)}: {len(missing)} to translate")
