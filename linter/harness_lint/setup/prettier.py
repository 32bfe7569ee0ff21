"""Where Prettier is used, ask for its layout in the JSON files that it leaves out too."""

from harness_lint.errors import RunError
from harness_lint.project.config_loader import find_config
from harness_lint.project.formatters import uses_prettier
from harness_lint.project.own_files import CONFIG_FILE
from harness_lint.project.required_files import parse_or_stop
from harness_lint.setup.step import Step
from harness_lint.syntax.changes import TableChange, leads_to
from harness_lint.syntax.text import splice
from harness_lint.syntax.toml_document import TOML
from harness_lint.tree.tree import Tree

_KEY, _VALUE = "json-style", "prettier"


def agree_with_prettier(tree: Tree) -> Step | None:
    """Return the step that sets `json-style`, or None if the repository does not use Prettier."""
    if not uses_prettier("", tree):
        return None
    outcome = f'set {_KEY} = "{_VALUE}", since Prettier is used here'
    config = find_config(tree)
    if config is None:
        return Step.writing(CONFIG_FILE, None, f'{_KEY} = "{_VALUE}"\n', outcome)
    source, keys = config
    if _KEY in config.table:
        return Step(source.path, f"sets {_KEY} already")
    document, change = parse_or_stop(source, TOML), TableChange(keys, config.table | {_KEY: _VALUE})
    changed = source.with_text(splice(source.text, change.edits_to(document)))
    if not leads_to(document.value, [change], parse_or_stop(changed, TOML).value):
        raise RunError(f'{source.path}: its layout has no safe place for {_KEY} = "{_VALUE}"; add it by hand')
    return Step.writing(source.path, source, changed.text, outcome)
