"""`derive examples`."""

import click

from derive import examples as built_in
from derive.cli.running import guarded


@click.command()
@click.argument("name", required=False)
@guarded
def examples(name: str | None) -> None:
    """List the built-in problems, or print one as a problem file."""
    if name is not None:
        click.echo(built_in.text(name), nl=False)
        return
    width = max(map(len, built_in.names()))
    for each in built_in.names():
        click.echo(f"{each:<{width}}  {built_in.summary(each)}")
