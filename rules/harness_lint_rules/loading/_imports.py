"""Tell an `@` that is meant as an import from one that starts a package's name or a handle."""

from harness_lint.engine.rule import Load
from harness_lint.formats.imports import named_from
from harness_lint.syntax.regex import regex
from harness_lint_rules._severity import is_placeholder

_SURELY_A_FILE = regex(r"\.\.?/.*\w|.+\.(?:md|mdc|mdx|txt|rst)")
_PERHAPS_A_PACKAGE = regex(r".+\.(?:jsonc?|ya?ml|toml|[cm]?[jt]sx?|py|rb|go|rs|sh|sql)")


def is_meant_as_a_file(name: str, load: Load) -> bool:
    """Whether the name after `@` is meant as a file.

    `@vue/runtime.js` is a package, unless there is such a folder.
    """
    if is_placeholder(name):
        return False
    folder = named_from(load.path, name.partition("/")[0]) + "/"
    return bool(
        _SURELY_A_FILE.fullmatch(name)
        or (_PERHAPS_A_PACKAGE.fullmatch(name) and load.found.tree.has_folder(folder))
    )
