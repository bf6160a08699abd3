"""`derive serve`."""

from typing import Any

import click

from derive.cli.options import language
from derive.cli.running import guarded


@click.command()
@click.option("--host", default="127.0.0.1", help="Default: 127.0.0.1, this machine only.")
@click.option("--port", type=click.IntRange(0, 65535), default=8720, help="Default: 8720.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@language
@guarded
def serve(**options: Any) -> None:
    """Open a page to place points, read the solution and check an answer."""
    from derive.web.server import run

    run(options["host"], options["port"], options["lang"], not options["no_browser"])
