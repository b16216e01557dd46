"""The `stepscope` command."""

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from algorithms.refusal import Refused
from visualiser.cli.arguments import chosen_language, parse, system_language
from visualiser.cli.display import missing_library
from visualiser.model.language import explain, set_language, shown, tr


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe has no ₁
    try:
        set_language(chosen_language(words) or system_language())
        return _run(*parse(words))
    except Refused as refusal:
        return _refuse(refusal)
    except ImportError as error:
        if "cannot open shared object file" not in str(error):
            raise
        return _refuse(missing_library(error))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as with `| head`; without this, Python complains as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _refuse(refusal: Refused) -> int:
    lines = explain(refusal).splitlines()
    if most := refusal.values.get("most_points"):
        lines.append(tr("Add --sample {size} to the command.", size=str(most)))
    print("stepscope:", *lines, file=sys.stderr)
    return 2


def _run(command: str, options: Namespace) -> int:
    """Each command imports only what it needs, to start quickly."""
    if command == "examples":
        from visualiser.lessons.lectures import LECTURES
        from visualiser.lessons.sources import example_groups

        listed = [(e.name, e.title) for _, _, examples in example_groups() for e in examples]
        for name, title in (*listed, *((lecture.name, lecture.title) for lecture in LECTURES)):
            print(name, shown(title), sep="\t")
    elif command == "inspect":
        from visualiser.cli.inspect import inspect

        as_json = options.format == "json"
        print(inspect(options.file, as_json, options.matrix or None, options.decimal))
    elif command == "trace":
        from visualiser.cli.trace import trace

        trace(options)
    elif command == "export":
        from visualiser.cli.export import export

        export(options)
    elif command == "worksheet":
        from visualiser.cli.worksheet import worksheet

        worksheet(options)
    elif options.version:
        from importlib.metadata import version

        print("Stepscope", version("stepscope"))
    else:
        gc.disable()  # it only slows the imports, and the window collects on a timer
        from visualiser.cli.window import open_window

        return open_window(options)
    # What was assumed in reading a file comes last, so that a mistake stays one line.
    for remark in getattr(options, "remarks", ()):
        print(remark, file=sys.stderr)
    return 0
