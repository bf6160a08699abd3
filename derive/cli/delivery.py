"""Send a document to a file or to standard output."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from derive.cli.running import showing_progress
from derive.documents import document, saving

_INPUTS = ("source", "test", "answer_file")


def deliver(make: Callable[[], Any], options: dict[str, Any]) -> Any:
    """Check the destination first, so that no long work is lost to a mistyped name."""
    target = None if options["output"] == Path("-") else options["output"]
    chosen = options["format"] or (document.format_of(target) if target else "text")
    looks = {"lang": options["lang"], "fragment": options["fragment"]}
    if target:
        saving.check_target(target, [Path(options[key]) for key in _INPUTS if options.get(key)])
    with showing_progress(options["lang"]):
        made = make()
        text = made.save(target, chosen, **looks) if target else made.render(chosen, **looks)
    if text is not None:
        click.echo(text, nl=False)
    return made
