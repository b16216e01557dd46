"""`./run benchmark [TOPIC…]` prints a Markdown table for each topic, from a process of its own."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

TOPICS = sorted(
    path.stem for path in Path(__file__).parent.glob("[a-z]*.py") if path.stem != "measure"
)


def written(value, unit):
    if unit != "s":
        return f"{value:,.0f} {unit}"
    return f"{value:.3g} s" if value >= 1 else f"{1000 * value:.3g} ms"


def print_table(topic):
    print(f"\n### {topic}\n\n| job | ours | peer | peer's time | peer ÷ ours |\n|{'---|' * 5}")
    for row in import_module(f"tests.benchmarks.{topic}").rows():
        theirs = ["", ""]
        if row.peer_seconds is not None:
            theirs = [written(row.peer_seconds, "s"), f"{row.peer_seconds / row.seconds:.3g}"]
        cells = [row.job, written(row.seconds, row.unit), row.peer, *theirs]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    topics = sys.argv[1:] or TOPICS
    if not set(topics) <= set(TOPICS):
        sys.exit(f"The topics are: {', '.join(TOPICS)}")
    if len(topics) == 1:
        print_table(topics[0])
    else:
        for topic in topics:
            subprocess.run([sys.executable, "-m", "tests.benchmarks", topic], check=True)
