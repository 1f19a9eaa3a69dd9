"""`ottenok data`: the public corpora."""

from typing import Annotated

import typer

from ottenok.errors import OttenokError

app = typer.Typer(name="data", help="List and download the public corpora.", no_args_is_help=True)


@app.command("list")
def list_corpora() -> None:
    """Show each corpus, its makers and licence, and whether it is here."""
    from ottenok.corpora.catalogue import CORPORA, cache_folder

    for corpus in CORPORA.values():
        absent = "not fetched" if corpus.origin else "get it from its makers"
        state = "here" if (cache_folder() / corpus.name).is_dir() else absent
        typer.echo(f"{typer.style(corpus.name, bold=True)} ({state})")
        typer.echo(f"  {corpus.about}\n  by {corpus.makers}; licence: {corpus.licence}")
    typer.echo(f"\nKept in {cache_folder()}; set OTTENOK_DATA to use another folder.")


@app.command()
def fetch(
    names: Annotated[list[str] | None, typer.Argument(help="Corpora to fetch.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Fetch every corpus.")] = False,
    mirror: Annotated[
        str | None, typer.Option(help="An address to use in place of https://github.com.")
    ] = None,
) -> None:
    """Download corpora from their makers, verify them and keep them for later."""
    from ottenok.corpora import catalogue, download

    if not (names or everything):
        raise OttenokError("name a corpus or give --all; `ottenok data list` shows them")
    corpora = {name: catalogue.find(name) for name in names or ()}
    if everything:
        corpora |= {name: corpus for name, corpus in catalogue.CORPORA.items() if corpus.origin}
    failures = []
    for corpus in corpora.values():
        typer.echo(f"{corpus.name} by {corpus.makers}; licence: {corpus.licence}")
        try:
            typer.echo(f"  {download.fetch(corpus, mirror or download.GITHUB)}")
        except OttenokError as error:
            failures.append(str(error))
    if failures:
        raise OttenokError("\n".join(failures))
