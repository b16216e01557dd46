"""The `stepscope` command."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from algorithms.refusal import Refused
from visualiser.cli.arguments import chosen_language, parse, system_language
from visualiser.model.language import explain, set_language, shown


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe has no ₁
    try:
        set_language(chosen_language(words) or system_language())
        return _run(*parse(words))
    except Refused as refusal:
        print("stepscope:", *explain(refusal).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as with `| head`; without this, Python complains as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(command: str, options: Namespace) -> int:
    """Each command imports only what it needs, to start quickly."""
    if command == "examples":
        from visualiser.lessons.sources import example_groups

        for _, _, examples in example_groups():
            for example in examples:
                print(example.name, shown(example.title), sep="\t")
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
    else:
        from visualiser.cli.window import open_window

        return open_window(options)
    # What was assumed in reading a file comes last, so that a mistake stays one line.
    for remark in getattr(options, "remarks", ()):
        print(remark, file=sys.stderr)
    return 0
