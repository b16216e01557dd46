"""Opening a CSV file, from its bytes to a data set, beside numpy's reader for tidy numbers."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from tests.benchmarks.measure import Row, fresh_blobs, timed
from visualiser.data.reading import read_file
from visualiser.data.selection import dataset_from, suggested


def opened(path):
    sheet = read_file(path)
    return dataset_from(sheet, suggested(sheet))


def rows():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points.csv"
        for size, repeats in ((100_000, 3), (1_000_000, 1)):
            points = fresh_blobs(size, columns=3)
            np.savetxt(path, points, "%.5f", ",", header="a,b,c", comments="")
            ours = timed(partial(opened, path), repeats)
            peer = timed(partial(np.genfromtxt, path, delimiter=",", names=True), repeats)
            yield Row(f"Open a CSV of {size:,} rows × 3", ours, "numpy.genfromtxt", peer)
        lines = (
            f"Élève {i};{x:.4f};{y:.4f};{'oui' if x > y else 'non'}\n".replace(".", ",")
            for i, (x, y) in enumerate(fresh_blobs(100_000))
        )
        path.write_text("Nom;Taille;Poids;Reçu\n" + "".join(lines), encoding="cp1252")
        yield Row(
            "Open a French CSV of 100,000 rows, with names and classes",
            timed(partial(opened, path)),
        )
