"""TOML and JSON problems, whose keys are the options' names."""

import json
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from derive import limits
from derive.errors import DeriveError, phrase
from derive.reading.dataset import Dataset
from derive.reading.task import OPTIONS, PROGRAM_OPTIONS
from derive.reading.values import is_sequence

FORMAT_VERSION = 1
_OPTIONS = (*OPTIONS, *PROGRAM_OPTIONS, "require")
_KEYS = ("points", "labels", "targets", *_OPTIONS, "parts", "format_version")


def read_problem_file(text: str, suffix: str) -> Dataset:
    # Counted first, since parsing a file of millions of points would take many seconds.
    limits.POINTS.check_early(text.count("["), beyond=limits.POINTS.most + 100)
    table = read_table(text, suffix)
    check_keys(table, _KEYS)
    if table.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise DeriveError("newer_format", version=str(table["format_version"]))
    for key in ("points", "targets" if "targets" in table else "labels"):
        if key not in table and not table.keys() & set(PROGRAM_OPTIONS):
            raise DeriveError("missing_key", key=key)
    options = {key: value for key, value in table.items() if key in _OPTIONS}
    points, labels, targets = (table.get(key) for key in ("points", "labels", "targets"))
    return Dataset(points, labels, options, targets=targets, parts=table.get("parts", ()))


def read_table(text: str, suffix: str) -> dict[str, Any]:
    """Decimals are kept as they were typed, so that none of their digits is lost."""
    try:
        if suffix == ".toml":
            table = tomllib.loads(text, parse_float=lambda numeral: numeral.replace("_", ""))
        else:
            table = json.loads(text, parse_float=str, parse_constant=str, object_pairs_hook=_once)
    except json.JSONDecodeError as error:
        place = phrase("line_column", line=error.lineno, column=error.colno)
        raise DeriveError("bad_syntax", kind="JSON", why=error.msg).at(place) from None
    except tomllib.TOMLDecodeError as error:
        raise DeriveError("bad_syntax", kind="TOML", why=str(error)) from None
    except RecursionError:
        raise DeriveError("limit_nesting", most=limits.NESTING.most) from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise DeriveError("limit_digits", most=limits.DIGITS.most) from None
    if not isinstance(table, dict):
        raise DeriveError("missing_key", key="points")
    return table


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise DeriveError("repeated_key", key=key)
        table[key] = value
    return table


def check_keys(table: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            lowered = {name.lower(): name for name in known}
            close = [lowered[name] for name in get_close_matches(key.lower(), lowered, n=1)]
            if close:
                raise DeriveError("misspelt_key", key=key, close=close[0])
            raise DeriveError("unknown_key", key=key, known=", ".join(known))


def as_toml(table: Mapping[str, Any]) -> str:
    """A table that `read_table` reads back. A number that is not whole is written as a string."""
    return "".join(f"{key} = {as_toml_value(value)}\n" for key, value in table.items())


def as_toml_value(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = (
            f"{as_toml_value(str(key))} = {as_toml_value(each)}" for key, each in value.items()
        )
        return f"{{{', '.join(pairs)}}}"
    if is_sequence(value):
        return f"[{', '.join(map(as_toml_value, value))}]"
    return json.dumps(value if isinstance(value, int) else str(value), ensure_ascii=False)
