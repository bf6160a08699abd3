"""Where the templates are, and the data files among them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent

# A wheel carries the folder inside the package; a checkout has it beside the package.
TEMPLATES = (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"


@cache
def table(name: str) -> dict[str, Any]:
    """A TOML file of the templates folder, such as `en/errors.toml`."""
    return tomllib.loads((TEMPLATES / name).read_text(encoding="utf-8"))


def languages() -> list[str]:
    return sorted(path.parent.name for path in TEMPLATES.glob("*/words.toml"))
