"""Loading a large CSV, against `csv.reader` listing its rows."""

import csv

import numpy as np

import derive
from tests.benchmarks.measure import ratio


def written(folder, size):
    rng, path = np.random.default_rng(0), folder / f"{size}.csv"
    table = np.column_stack([rng.normal(size=(size, 10)), rng.choice([-1, 1], size)])
    np.savetxt(path, table, fmt=["%.4f"] * 10 + ["%d"], delimiter=",")
    return path


def listed(path):
    with path.open(newline="") as file:
        return list(csv.reader(file))


def figures(folder):
    small, large = written(folder, 10_000), written(folder, 100_000)
    yield (
        "load 100,000 × 10 ÷ csv.reader",
        ratio(lambda: derive.load(large), lambda: listed(large)),
        10,
    )
    yield (
        "load 100,000 ÷ 10,000 rows",
        ratio(lambda: derive.load(large), lambda: derive.load(small)),
        12,
    )
