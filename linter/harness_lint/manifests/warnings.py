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
    "HOOK_ENTRY_DROPPED_ON_EXPORT",
    "HOOK_ENTRY_SKIPPED",
    "HOOK_EVENT_UNMAPPED",
    "NAME_DERIVED_FROM_PATH",
    "NO_HARNESS_PROJECTION",
    "PERMISSION_NOT_EXPRESSIBLE",
    "PROVIDER_ARG_REDACTED",
    "PROVIDER_CWD_DROPPED",
    "PROVIDER_ENTRY_INVALID",
    "PROVIDER_SHAPE_UNKNOWN",
    "PROVIDER_TRANSPORT_UNKNOWN",
    "PROVIDER_VALUES_STRIPPED",
    "SECRET_PLACEHOLDER",
    "SKILL_SHADOWED",
    "SOURCE_FILE_CHANGED",
    "SOURCE_FILE_MISSING",
    "TOML_COMMENT_DROPPED",
    "UNRECOGNIZED_FILE",
]


class AdapterWarning(NamedTuple):
    code: WarningCode
    path: str
    detail: str
    """Paths, line numbers and key names: never a value or a line."""
