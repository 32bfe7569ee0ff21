"""Find out whether the repository's own formatter lays out a JSON file."""

from collections.abc import Callable

from harness_lint.syntax.document import Document
from harness_lint.syntax.globs import glob_matcher
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Table, lookup, strings_at
from harness_lint.tree.patterns import Patterns
from harness_lint.tree.tree import Tree, folders_down_to

_PRETTIER_CONFIGS = (".prettierrc", "prettier.config.", ".prettierignore")
_PRETTIER_IN_A_PACKAGE = (("prettier",), ("devDependencies", "prettier"), ("dependencies", "prettier"))
_PRETTIER_IN_PRE_COMMIT = regex(r"""\bid["']?: *["']?prettier\b""")
_BIOME_CONFIGS = ("biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc")
_DPRINT_CONFIGS = ("dprint.json", "dprint.jsonc", ".dprint.json", ".dprint.jsonc")
_DPRINT_PLUGIN_FOR_JSON = regex(r"\b(?:json|prettier|biome)\b(?!@|$)")
_OXFMT_CONFIGS = (".oxfmtrc.json", ".oxfmtrc.jsonc")


def is_formatted(path: str, tree: Tree) -> bool:
    """Whether Prettier, Biome, dprint or Oxfmt is set up in a folder above the file, and takes it."""
    formatters: tuple[Callable[[str, str, Tree], bool], ...] = (_prettier, _biome, _dprint, _oxfmt)
    return any(
        formats(folder, path.removeprefix(folder), tree)
        for folder in folders_down_to(path)
        for formats in formatters
    )


def uses_prettier(folder: str, tree: Tree) -> bool:
    package = _table_in(folder, ("package.json",), tree) or {}
    hooks = tree.get(folder + ".pre-commit-config.yaml")
    return (
        any(tree.under(folder + start) for start in _PRETTIER_CONFIGS)
        or any(lookup(package, keys) is not None for keys in _PRETTIER_IN_A_PACKAGE)
        or bool(hooks and _PRETTIER_IN_PRE_COMMIT.search(hooks.searchable.text))
    )


def _prettier(folder: str, name: str, tree: Tree) -> bool:
    ignored = tree.get(folder + ".prettierignore")
    return uses_prettier(folder, tree) and not (
        ignored and Patterns.of_gitignore(ignored.searchable.text).match(name)
    )


def _biome(folder: str, name: str, tree: Tree) -> bool:
    if (config := _table_in(folder, _BIOME_CONFIGS, tree)) is None:
        return False
    switches = (lookup(config, keys) for keys in (("json", "formatter", "enabled"), ("formatter", "enabled")))
    if next((each for each in switches if each is not None), True) is False:
        return False
    for section in ("files", "formatter"):
        # Version 1 has `include` and `ignore`, and version 2 `includes`.
        globs, old, ignored = (
            list(strings_at(config, f"{section}.{key}")) for key in ("includes", "include", "ignore")
        )
        if not _is_included(name, globs) or _is_listed(name, ignored) or (old and not _is_listed(name, old)):
            return False
    return True


def _dprint(folder: str, name: str, tree: Tree) -> bool:
    config = _table_in(folder, _DPRINT_CONFIGS, tree) or {}
    has_a_plugin = "extends" in config or any(
        map(_DPRINT_PLUGIN_FOR_JSON.search, strings_at(config, "plugins"))
    )
    included = _is_included(name, list(strings_at(config, "includes")))
    return has_a_plugin and included and not _is_listed(name, list(strings_at(config, "excludes")))


def _oxfmt(folder: str, name: str, tree: Tree) -> bool:
    config = _table_in(folder, _OXFMT_CONFIGS, tree)
    return config is not None and not _is_listed(name, list(strings_at(config, "ignorePatterns")))


def _is_included(name: str, globs: list[str]) -> bool:
    """The last glob that matches the file, or a folder above it, decides. One with `!` leaves it out."""
    paths = [name, *(folder[:-1] for folder in folders_down_to(name) if folder)]
    for glob in reversed(globs):
        if any(map(glob_matcher(glob.lstrip("!").removeprefix("./").rstrip("/")), paths)):
            return not glob.startswith("!")
    return all(glob.startswith("!") for glob in globs)


def _is_listed(name: str, patterns: list[str]) -> bool:
    return bool(Patterns.of_gitignore("\n".join(each.removeprefix("./") for each in patterns)).match(name))


def _table_in(folder: str, names: tuple[str, ...], tree: Tree) -> Table | None:
    source = next(filter(None, (tree.get(folder + name) for name in names)), None)
    document = source and source.parse(JSON_WITH_COMMENTS_AND_TRAILING_COMMAS)
    return document.value if isinstance(document, Document) else None
