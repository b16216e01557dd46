"""`stepscope trace`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from visualiser.cli.source import work_from
from visualiser.export.tables import WRITERS, table_lines, titled_tables
from visualiser.lessons.run import Run
from visualiser.lessons.showing import Showing
from visualiser.lessons.side import Side


def trace(options: Namespace) -> None:
    scene = work_from(options).current
    if options.format == "json":  # which describes one run
        scene = replace(scene, document=replace(scene.document, rival=None))
    showing = Showing.of(scene)
    if options.format in WRITERS:
        sys.stdout.writelines(table_lines(titled_tables(showing), options.format))
        return
    for index, run in enumerate(showing.runs()):
        if showing.comparing:
            print(showing.title(index))
        lines = _as_json(run, showing.sides[index]) if options.format == "json" else _as_text(run)
        sys.stdout.writelines(lines)
    if showing.comparing:
        print(showing.narration(showing.last).caption)


def _as_text(run: Run) -> Iterator[str]:
    width = len(str(run.last))
    for position in range(run.last + 1):
        yield f"{position:>{width}}  {run.narration(position).caption}\n"


def _as_json(run: Run, side: Side) -> Iterator[str]:
    """A step a line, so that a long run is never whole in memory."""
    yield f'{{"outcome": "{run.outcome}", "steps": [\n'
    for position in range(1, run.last + 1):
        step = {**run.step_record(position), "text": run.narration(position).caption}
        yield json.dumps(step, ensure_ascii=False) + (",\n" if position < run.last else "\n")
    yield f'], "result": {json.dumps(run.result() | side.findings(), ensure_ascii=False)}}}\n'
