"""Use Prettier's layout for JSON where Prettier is used, or each tool would undo the other's work."""

from harness_lint.errors import RunError
from harness_lint.project.config_loader import find_config
from harness_lint.project.own_files import CONFIG_FILE
from harness_lint.project.required_files import parse_or_stop
from harness_lint.setup.pre_commit import hook_ids
from harness_lint.setup.step import Step
from harness_lint.syntax.changes import TableChange, leads_to
from harness_lint.syntax.document import Document
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import splice
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import lookup
from harness_lint.tree.tree import Tree

_KEY, _VALUE = "json-style", "prettier"
_CONFIG_PREFIXES = (".prettierrc", "prettier.config.", ".prettierignore")
_IN_PACKAGE = (("prettier",), ("devDependencies", "prettier"), ("dependencies", "prettier"))
_OTHER_LAYOUT = regex(r"""\b(?:useTabs\W+true|tabWidth\W+(?!2\b)\d|printWidth\W+(?!80\b)\d)""")


def agree_with_prettier(tree: Tree) -> Step | None:
    """Return the step that sets `json-style`, or None if the repository does not use Prettier."""
    files = [path for prefix in _CONFIG_PREFIXES for path in tree.under(prefix)]
    package = tree.get_even_if_ignored("package.json")
    if not (files or (package and _names_prettier(package)) or "prettier" in hook_ids(tree)):
        return None
    outcome = f'set {_KEY} = "{_VALUE}", since Prettier is used here'
    settings = [package, *(tree.get_even_if_ignored(name) for name in files)]
    if any(each and _OTHER_LAYOUT.search(each.text) for each in settings):
        outcome += (
            ". Its width or indent is not the default: where the two disagree, list the file in"
            " .prettierignore, or ignore CANONICAL_NORMALIZATION"
        )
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


def _names_prettier(package: Source) -> bool:
    document = package.parse(STRICT_JSON)
    return isinstance(document, Document) and any(lookup(document.value, k) is not None for k in _IN_PACKAGE)
