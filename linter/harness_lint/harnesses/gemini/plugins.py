"""Gemini CLI's plugins, which it calls extensions: their files, and the keys of their manifest."""

from collections.abc import Iterator
from dataclasses import replace

from harness_lint.formats.config_file import ConfigFile
from harness_lint.harnesses.gemini import access, formats, keys
from harness_lint.harnesses.plugin_format import MISNAMED_SKILLS, Part, PluginFormat
from harness_lint.harnesses.plugin_paths import CANNOT_START, PluginPaths
from harness_lint.harnesses.search_path import FOR_OTHERS, SearchPath, WrongPath, published
from harness_lint.manifests.types import InstructionManifest
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.quirks import NamedPath, Quirks
from harness_lint.spec.schema import (
    ANYTHING,
    IGNORES_IT,
    LIST,
    TABLE,
    TEXT_OR_TEXTS,
    IgnoredKey,
    Schema,
    each,
    matching,
)
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table

_MANIFEST_PATH = "gemini-extension.json"
_ROOT, _ROOT_PATTERN = "${extensionPath}", r"\$\{extensionPath\}"
_CONTEXT = "contextFileName"
_PATHS = PluginPaths(manifests=[_MANIFEST_PATH], keys=lambda _: [_CONTEXT], root=_ROOT_PATTERN)


def _in_manifest(manifest: Table, found_file: FoundFile) -> Iterator[NamedPath]:
    for named in _PATHS.in_manifest(manifest, found_file):
        yield named._replace(holds=InstructionManifest) if named.keys[0] == _CONTEXT else named


_MANIFEST_KEYS = Schema(
    {
        "name": matching("[A-Za-z0-9-]+", 'made of letters, digits and "-"', '"shop-tools"'),
        "version": ANYTHING._replace(example='"1.0.0"'),
        "settings": LIST,
        "mcpServers": TABLE._replace(effect=IGNORES_IT),
        _CONTEXT: TEXT_OR_TEXTS._replace(effect=IGNORES_IT),
        **each(ANYTHING, "description excludeTools themes plan migratedTo"),
    },
    "refuses this extension",
    required=("name", "version"),
    ignored={"hooks": IgnoredKey("move them to hooks/hooks.json")},
)
_SERVER = keys.SERVER._replace(
    keys={key: kind for key, kind in keys.SERVER.keys.items() if key != "trust"},
    on_wrong_value=CANNOT_START,
    is_strict=False,
    ignored={"trust": IgnoredKey("delete it: only a user's own settings can trust a server", (False,))},
)
_VARIABLES = formats.SETTINGS.references
_MANIFEST = ConfigFile(
    syntax=STRICT_JSON,
    sections=[replace(formats.SERVERS, schema=_SERVER, may_name_files=True)],
    sections_are_optional=True,
    quirks=Quirks(_MANIFEST_KEYS, named_paths=_in_manifest, rejects_bom=True),
    settings=access.MANIFEST,
    reference=formats.SETTINGS.reference,
    # No environment has the variables that other harnesses set to a plugin's folder.
    references=_VARIABLES._replace(pattern=rf"(?!\W+\w*PLUGIN_ROOT)(?:{_VARIABLES.pattern})"),
    root_in_servers=_ROOT,
)
_HOOKS = replace(
    formats.HOOKS,
    dialect=formats.HOOKS.dialect._replace(
        root_pattern=_ROOT_PATTERN,
        own_variables=f"{formats.ROOT_NAMES}|{formats.HOOKS.dialect.own_variables}",
    ),
)
_HOOK_FILE = ConfigFile(
    syntax=STRICT_JSON, sections=[_HOOKS], quirks=Quirks(Schema({"hooks": ANYTHING}), rejects_bom=True)
)
_SKILLS = published("skills/<name>/SKILL.md", formats.SKILL)
_AGENTS = SearchPath("agents/<name>.md", formats.AGENT, FOR_OTHERS, published=True, unless_name_starts="_")

FORMAT = PluginFormat(
    manifests=[published(_MANIFEST_PATH, _MANIFEST)],
    paths=_PATHS,
    parts=(
        Part("skills", _SKILLS),
        Part("commands", published("commands/<path>.toml", formats.COMMAND)),
        Part("agents", _AGENTS),
        Part("hooks", published("hooks/hooks.json", _HOOK_FILE)),
    ),
    root=_ROOT,
    wrong_paths=(
        *MISNAMED_SKILLS,
        WrongPath("skills/*/**/<name>/SKILL.md", _SKILLS.location.pattern),
        WrongPath("commands/<path>.md", "commands/<path>.toml"),
    ),
    other_files=("hooks/", "policies/"),
    other_code=["policies/"],
)
