"""What an adapter left out, changed or could not read."""

from typing import Literal, NamedTuple, TypeAlias

WarningCode: TypeAlias = Literal[
    "CANONICAL_NORMALIZATION",
    "CONFIG_EXTRA_KEYS",
    "CONFIG_JSON_INVALID",
    "CONFIG_TOML_INVALID",
    "DUPLICATE_KEY",
    "EMPTY_CONFIG",
    "FILE_ENCODING",
    "FILE_TOO_LARGE",
    "FRONTMATTER_LINE_SKIPPED",
    "HOOK_ARG_REDACTED",
    "HOOK_COMMAND_PATH",
    "HOOK_ENTRY_SKIPPED",
    "HOOK_EVENT_UNMAPPED",
    "NAME_DERIVED_FROM_PATH",
    "NO_HARNESS_PROJECTION",
    "PROVIDER_ARG_REDACTED",
    "PROVIDER_CWD_DROPPED",
    "PROVIDER_ENTRY_INVALID",
    "PROVIDER_SHAPE_UNKNOWN",
    "PROVIDER_TRANSPORT_UNKNOWN",
    "PROVIDER_VALUES_STRIPPED",
    "SKILL_SHADOWED",
    "SOURCE_FILE_CHANGED",
    "SOURCE_FILE_MISSING",
    "UNRECOGNIZED_FILE",
]


class AdapterWarning(NamedTuple):
    code: WarningCode
    path: str
    detail: str
    """Paths, line numbers and key names: never a value or a line."""
