"""Where Prettier is used, ask for its layout in the JSON files that it leaves out too."""

from harness_lint.project.config_loader import find_config
from harness_lint.project.formatters import uses_prettier
from harness_lint.project.own_files import CONFIG_FILE
from harness_lint.setup.additions import with_value
from harness_lint.setup.step import Step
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
    changed = with_value(source, TOML, (*keys, _KEY), _VALUE, f'{_KEY} = "{_VALUE}"')
    return Step.writing(source.path, source, changed, outcome)
