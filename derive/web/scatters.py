"""The points of a text as the grid has them, even where they do not yet make a problem."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from derive import limits, resources
from derive.errors import DeriveError
from derive.exact import Number
from derive.exact.linear import Vector
from derive.reading.dataset import Dataset
from derive.reading.labels import key_of, label_list, polarity, read_labels
from derive.reading.problem_files import as_toml, as_toml_value
from derive.reading.values import read_number, read_points
from derive.web.requests import dataset_of

_NAMED = r"x(\d+)=\(([-\d./e]+(?:, [-\d./e]+)?)\)"


class Scatter(NamedTuple):
    """A regression's `rows` end with the target, and it has no `labels`."""

    rows: Sequence[Vector]
    labels: Sequence[Any]
    dataset: Dataset
    is_decimal: bool = False

    @property
    def has_targets(self) -> bool:
        return self.dataset.targets is not None

    @property
    def classes(self) -> list[Any]:
        """A label for each. Of two, the positive one is first."""
        known = {key_of(label): label for label in reversed(self.labels)}
        if len(known) < 2 and all(label in (1, -1) for label in known):
            return [] if self.has_targets else [known.get(Fraction(y), y) for y in (1, -1)]
        if len(known) < 2:
            return list(known.values())
        code_of = read_labels(
            self.labels, len(self.labels), self.dataset.options.get("positive_class")
        ).code_of
        is_binary = len(set(code_of.values())) == 2
        return [known[key] for key in sorted(known, key=lambda k: code_of[k] * (1 - 2 * is_binary))]

    @property
    def meaning(self) -> object:
        """All that an edit must leave as it was meant."""
        options = {key: str(value) for key, value in self.dataset.options.items()}
        parts = [str(getattr(each, "fields", each)) for each in self.dataset.parts]
        return list(self.rows), list(map(key_of, self.labels)), options, parts


def scatter_of(text: str) -> Scatter:
    return _of_the_grid(text) or scatter_from(dataset_of(text))


def scatter_from(dataset: Dataset) -> Scatter:
    if dataset.points is None or (
        "vary" in dataset.options and not re.search(r"\bC\b", str(dataset.options["vary"]))
    ):
        raise DeriveError("not_on_the_grid")
    points = read_points(dataset.points)
    limits.WEB_POINTS.check(len(points))
    if dataset.targets is None:
        return Scatter(
            list(points), label_list(dataset.labels, len(points)), dataset, points.decimal
        )
    targets = read_points(dataset.targets)
    rows = [(*x, *y) for x, y in zip(points, targets, strict=False)]
    return Scatter(rows, [], dataset, points.decimal or targets.decimal)


def _of_the_grid(text: str) -> Scatter | None:
    """What `as_statement` wrote, in any language. It may lack a class, or have no point at all."""
    lines = text.split("\n") if text.strip() else []
    words = [resources.table(f"{lang}/web.toml") for lang in resources.languages()]
    found = []
    for line, side, y in zip(lines, ("positive", "negative"), (1, -1), strict=False):
        lead = "|".join(each[side] for each in words)
        if len(lines) != 2 or not re.fullmatch(rf"(?:{lead}):(?: {_NAMED},?)* *", line):
            return None
        found += [
            (int(k), tuple(map(read_number, x.split(", "))), y) for k, x in re.findall(_NAMED, line)
        ]
    found.sort(key=lambda each: each[0])
    if [k for k, *_ in found] != [*range(1, len(found) + 1)] or len(
        {len(x) for _, x, _ in found}
    ) > 1:
        return None
    return Scatter(
        [x for _, x, _ in found], [y for *_, y in found], Dataset(None, None), "." in text
    )


def spelt(value: Number, is_decimal: bool) -> str:
    if is_decimal and isinstance(value, Fraction) and 10**60 % value.denominator == 0:
        places = next(k for k in range(61) if 10**k % value.denominator == 0)
        return f"{Decimal(f'{int(value * 10**places)}E-{places}'):f}"
    return str(value)


def as_statement(scatter: Scatter, lang: str) -> str:
    words = resources.table(f"{lang}/web.toml")

    def named(y: int) -> str:
        rows = (
            (k, x) for k, x in enumerate(scatter.rows) if polarity(key_of(scatter.labels[k])) == y
        )
        return ", ".join(
            f"x{k + 1}=({', '.join(spelt(a, scatter.is_decimal) for a in x)})" for k, x in rows
        )

    return f"{words['positive']}: {named(1)}\n{words['negative']}: {named(-1)}"


def data_values(scatter: Scatter) -> dict[str, str]:
    """Its `points` and its `labels` or `targets`, as a problem file spells them in TOML or JSON."""

    def number(value: Number) -> str:
        text = spelt(value, scatter.is_decimal)
        return text if re.fullmatch(r"-?[\d.]{1,17}", text) else f'"{text}"'

    width = len(scatter.rows[0]) - scatter.has_targets
    points = ", ".join(f"[{', '.join(map(number, x[:width]))}]" for x in scatter.rows)
    if scatter.has_targets:
        return {
            "points": f"[{points}]",
            "targets": f"[{', '.join(number(x[-1]) for x in scatter.rows)}]",
        }
    labels = [int(y) if re.fullmatch(r"[+-]?[1-9]\d{0,8}|0", str(y)) else y for y in scatter.labels]
    return {"points": f"[{points}]", "labels": as_toml_value(labels)}


def as_file(scatter: Scatter) -> str:
    options = {key: value for key, value in scatter.dataset.options.items() if value is not None}
    parts = [getattr(each, "fields", each) for each in scatter.dataset.parts]
    data = "".join(f"{key} = {value}\n" for key, value in data_values(scatter).items())
    return data + as_toml(options | ({"parts": parts} if parts else {}))
