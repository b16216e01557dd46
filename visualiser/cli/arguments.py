"""The command line's grammar."""

import argparse
import locale
import os
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from algorithms.refusal import Refused
from visualiser.cli.output import print_out
from visualiser.model.language import LANGUAGES, Message, tr

# Each is a module with `add_options`, and `run`, which gives what is to be printed.
COMMANDS = {
    "examples": Message("List the built-in examples."),
    "trace": Message("Print every step of a run."),
    "inspect": Message("Show how a data file is read."),
    "export": Message("Write a figure, an animation, slides or data."),
    "worksheet": Message("Write exercise sheets and their solutions."),
    "desktop": Message("Add Stepscope to the desktop’s menu, and open .stepscope files with it."),
}
# argparse looks these up through gettext; listing them gets them into our catalogue.
_ARGPARSE_MESSAGES = (
    Message("usage: "),
    Message("positional arguments"),
    Message("options"),
    Message("show this help message and exit"),
    Message("the following arguments are required: %s"),
    Message("unrecognized arguments: %s"),
    Message("expected one argument"),
    Message("argument %(argument_name)s: %(message)s"),
    Message("invalid choice: %(value)r (choose from %(choices)s)"),
    Message("invalid %(type)s value: %(value)r"),
)


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str = "", description: str = "", epilog: str = "") -> None:
        vars(argparse)["_"] = lambda text: tr(text) if text in _ARGPARSE_MESSAGES else text
        super().__init__(
            f"stepscope {command}".strip(),
            description=description,
            epilog=epilog,
            allow_abbrev=False,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        self.add_argument("--lang", choices=LANGUAGES, help=tr("the language of all text"))
        self.set_defaults(remarks=())  # what was assumed in reading a file
        self.set_defaults(opened=None)  # the source's work, where Python has read it already

    def print_help(self, file: object = None) -> None:
        print_out([self.format_help()])

    def error(self, message: str) -> NoReturn:
        raise Refused("{mistake}. See “{command} --help”.", mistake=message, command=self.prog)


def chosen_language(words: Sequence[str]) -> str | None:
    """Read before the rest, so that help and mistakes are in that language too."""
    options, _ = Parser().parse_known_args([w for w in words if w not in ("-h", "--help")])
    code: str | None = options.lang
    return code


def system_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    code = (next(filter(None, names), None) or locale.getlocale()[0] or "")[:2].lower()
    return code if code in LANGUAGES else "en"


def parse(words: Sequence[str]) -> tuple[str, argparse.Namespace]:
    """The command, which is empty for the window, and its options."""
    first = 2 if words and words[0] == "--lang" else 1 if words and "--lang=" in words[0] else 0
    if len(words) > first and (command := words[first]) in COMMANDS:
        module = import_module(f"visualiser.cli.{command}")  # only that one, to start quickly
        parser = Parser(command, tr(COMMANDS[command]))
        module.add_options(parser)
        parser.set_defaults(run=module.run)
        return command, parser.parse_args([*words[:first], *words[first + 1 :]])
    listing = "\n".join(f"  {name:<11}{tr(text)}" for name, text in COMMANDS.items())
    parser = Parser(
        description=tr("Open the window."),
        epilog=tr("Commands that need no display:") + "\n" + listing,
    )
    parser.add_argument("--version", action="store_true", help=tr("print the version"))
    add_source_options(parser, required=False)
    parser.add_argument("--step", default="", metavar="N", help=tr("a step from 0, or last"))
    untitled = tr("open a saved file as a copy, which has no name yet")
    parser.add_argument("--untitled", action="store_true", help=untitled)
    return "", parser.parse_args(words)


def add_reading_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--matrix", action="store_true", help=tr("read the file as a distance matrix"))
    add("--decimal", choices=(".", ","), metavar=".|,", help=tr("the file’s decimal separator"))
    add("--encoding", metavar="NAME", help=tr("the file’s encoding, such as cp1251 or gbk"))
    add("--similarities", action="store_true", help=tr("turn similarities into distances, 1 − s"))


def add_source_options(parser: Parser, required: bool = True) -> None:
    add = parser.add_argument
    add(
        "source",
        metavar="SOURCE",
        nargs=None if required else "?",
        help=tr(
            "an example, a lecture, a .stepscope file, a data file, an image, a PDF "
            "or a folder of texts"
        ),
    )
    names = "perceptron, network, kmeans, mixture, meanshift, dbscan, hierarchical"
    add("--algorithm", metavar="A", help=names)
    for option, purpose in (
        ("--set", tr("set a parameter; repeat it for several")),
        ("--compare", tr("add a second run that differs by this setting")),
    ):
        add(option, action="append", default=[], metavar="NAME=VALUE", help=purpose)
    marking = tr("ring the points that the two runs group differently")
    add("--disagreements", action=argparse.BooleanOptionalAction, help=marking)
    add("--scene", type=int, metavar="N", help=tr("a lecture’s scene, from 1"))
    add("--view", metavar="A,B", help=tr("the two columns on the canvas, components or 3d"))
    add("--columns", metavar="A,B", help=tr("the columns to use, by title or by place from 1"))
    add("--classes", metavar="COLUMN", help=tr("the class column: COLUMN or COLUMN=ONE,ZERO"))
    add("--sample", type=int, metavar="N", help=tr("use a seeded sample of N points"))
    add_reading_options(parser)
