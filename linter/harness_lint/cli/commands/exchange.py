"""`harness-lint import`, `export` and `permissions`. They read and print JSON, and write no file."""

import base64
from pathlib import Path

import click

from harness_lint.adapters.importing import import_files
from harness_lint.adapters.own_export import ExportResult
from harness_lint.adapters.permissions import export_permission
from harness_lint.cli.jobs import config_and_rules
from harness_lint.cli.json_input import read_json
from harness_lint.cli.streams import write_data
from harness_lint.conversion.exporting import export_files
from harness_lint.discovery.graph import LoadGraph
from harness_lint.harnesses import HARNESSES
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.serialization import dump_manifests
from harness_lint.project.project import Project
from harness_lint.reports.terminal import printable_json
from harness_lint.secrets.masking import mask_shapes
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import Table, Value
from harness_lint.tree.disk import DiskTree

_HARNESS = click.Choice(list(HARNESSES))
_FOLDER = click.Path(path_type=Path)


@click.command("import")
@click.argument("folder", metavar="DIR", default=".", type=_FOLDER)
@click.option("--from", "harness", type=_HARNESS, required=True, help="The harness to read.")
def import_(folder: Path, harness: str) -> int:
    """Print one harness's files as JSON manifests."""
    manifests, warnings = import_files(harness, _graph_of(folder).harness_files)
    _print({"manifests": dump_manifests(manifests), "warnings": [each._asdict() for each in warnings]})
    return 0


@click.command()
@click.argument("file", metavar="MANIFESTS.json")
@click.option("--to", "harness", type=_HARNESS, required=True, help="The harness to write for.")
@click.option(
    "--dir", "folder", metavar="DIR", default=".", type=_FOLDER, help="The folder that was imported."
)
@click.option("--no-redact", is_flag=True, help="Keep every value, secrets too.")
def export(file: str, harness: str, folder: Path, no_redact: bool) -> int:
    """Print the files that manifests describe, as JSON.

    MANIFESTS.json holds what `import` printed, or a bare list. `-` is standard input.
    """
    with read_json(file) as data:
        manifests = data.get("manifests") if isinstance(data, dict) else data
        if not isinstance(manifests, list):
            raise InvalidInputError("`manifests` should be a list")
        graph = _graph_of(folder)
        result = export_files(
            harness, manifests, graph.tree, graph.harness_files, graph.admits, redact=not no_redact
        )
    _print(_as_data(result), masks=not no_redact)
    return 0


@click.command()
@click.argument("file", metavar="POLICY.json")
@click.option("--to", "harness", type=_HARNESS, required=True, help="The harness to write for.")
@click.option("--role", required=True, help="One of the policy's roles.")
def permissions(file: str, harness: str, role: str) -> int:
    """Print one role's permissions in a harness's format, as JSON.

    `-` is standard input.
    """
    with read_json(file) as policy:
        _print(_as_data(export_permission(harness, policy, role)))
    return 0


def _graph_of(folder: Path) -> LoadGraph:
    if not folder.is_dir():
        raise click.ClickException(f"{folder} is not a folder")
    root = folder.resolve()
    tree = DiskTree(root)
    return Project(tree, config_and_rules(root, tree)[0]).shared.graph


def _as_data(result: ExportResult) -> Table:
    files = {path: _text_or_base64(Source(path, content)) for path, content in result.files.items()}
    return {"files": files, "warnings": [each._asdict() for each in result.warnings]}


def _text_or_base64(source: Source) -> Value:
    return source.data.decode() if source.is_utf8_text else {"base64": base64.b64encode(source.data).decode()}


def _print(data: Table, *, masks: bool = True) -> None:
    # Export finds a file by its path, so a manifest keeps the whole path even if a token is part of it.
    text = canonical(data)
    write_data(printable_json(mask_shapes(text) if masks else text) + "\n")
