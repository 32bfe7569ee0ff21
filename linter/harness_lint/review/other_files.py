"""Find the files that run code or allow something, although no format of a harness describes them."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from harness_lint.discovery.candidates import holding
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.scripts import is_code
from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses.harness import Harness
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.yaml_document import YAML
from harness_lint.tree.tree import Tree

_BY_ENDING = {
    ending: ConfigFile(syntax=syntax, access_keys=["*"])
    for syntax, endings in (
        (JSON_WITH_COMMENTS_AND_TRAILING_COMMAS, ".json .jsonc"),
        (TOML, ".toml"),
        (YAML, ".yaml .yml"),
    )
    for ending in endings.split()
}
_TELLING_KEY = regex(
    r"""(?im)(?:^[ \t\[-]{0,40}|["'.])(?!description)[\w-]{0,30}"""
    r"(?:servers|hooks|command|cmd|script|permission|allow|deny|approve|sandbox)"
    r"""[\w-]{0,30}["']?[ \t]{0,10}[:=\].]"""
)
_OF_TESTS = regex(r"(?:^|/)(?:tests?|__tests__|node_modules)/|[._]test\.\w+$|(?:^|/)test_[^/]*$")


def parsed_as_settings(path: str) -> ConfigFile | None:
    """Return a format in which any change of a value widens, if the file's name tells its syntax."""
    return _BY_ENDING.get(posixpath.splitext(path)[1])


def seems_to_hold_settings(source: Source) -> bool:
    return bool(parsed_as_settings(source.path) and _TELLING_KEY.search(source.searchable.text))


def other_settings(harness: Harness, tree: Tree) -> Iterator[tuple[str, ConfigFile]]:
    """Yield the harness's `other_settings`, in the root and in every project below it."""
    for start, file_format in harness.other_settings.items():
        yield from ((path, file_format) for path in holding(re.compile(re.escape("/" + start)), tree.paths))


def code_of_plugin(harness: Harness, root: str, files: Sequence[HarnessFile], tree: Tree) -> Iterator[str]:
    """Yield a plugin's `other_code`, and all its code if one of its commands may run any of that.

    A plugin in the root shares its folder with a whole repository, so there a command has to name the folder.
    """
    assert harness.plugins
    yield from (path for start in harness.plugins.other_code for path in tree.under(root + start))
    own = (each for each in files if each.project == root and isinstance(each.format, ConfigFile))
    words = [word.text for each in own for command in each.contents.commands for word in command.words]
    variable = harness.plugins.root
    if any(variable in word if root else word.rstrip("/") == variable for word in words):
        for path in tree.under(root):
            source = None if _OF_TESTS.search(path.removeprefix(root)) else tree.get(path)
            if source and is_code(source):
                yield path
