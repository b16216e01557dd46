"""`stepscope export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from visualiser.cli.source import work_from
from visualiser.lessons.run import Moment
from visualiser.lessons.showing import Showing


def add_export_options(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True)
    parser.add_argument("--step", default="last")
    parser.add_argument("--size", default="1920x1080")


def export(options: Namespace) -> None:
    from visualiser.drawing.figure import Figure
    from visualiser.drawing.style import start_without_display
    from visualiser.export.stills import image_of

    scene = work_from(options).current
    showing = Showing.of(scene)
    showing.runs()
    start_without_display()
    position = showing.last if options.step == "last" else min(int(options.step), showing.last)
    width, height = map(int, options.size.split("x"))
    image_of(Figure(scene, showing), Moment(position), width, height).save(str(options.output))
