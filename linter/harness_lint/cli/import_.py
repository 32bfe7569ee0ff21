"""`harness-lint import`."""

from pathlib import Path

import click

from harness_lint.adapters.importing import import_matches
from harness_lint.cli.streams import write_data
from harness_lint.engine.config_loader import load_config
from harness_lint.engine.discovery import Discovery
from harness_lint.engine.scope import Scope
from harness_lint.harnesses import HARNESSES
from harness_lint.secrets.masking import mask_shapes
from harness_lint.syntax.json_canonical import canonical
from harness_lint_rules import CODES


@click.command("import")
@click.argument("folder", metavar="DIR", default=".", type=click.Path(path_type=Path))
@click.option(
    "--from", "harness", type=click.Choice(list(HARNESSES)), required=True, help="The harness to read."
)
def import_(folder: Path, harness: str) -> int:
    """Print one harness's files as JSON manifests."""
    from harness_lint.manifests.serialization import dump_manifests

    if not folder.is_dir():
        raise click.ClickException(f"{folder} is not a folder")
    root = folder.resolve()
    manifests, warnings = import_matches(harness, Discovery(Scope(root), load_config(root, CODES)).matches)
    printed = {
        "manifests": dump_manifests(manifests),
        "warnings": [warning._asdict() for warning in warnings],
    }
    # Export finds a file by its path, so a manifest keeps that whole, even with a token in it.
    write_data(mask_shapes(canonical(printed)) + "\n")
    return 0
