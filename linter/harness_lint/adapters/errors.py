"""Why a hook, a server or the like has no form that another harness could use."""

from collections.abc import Iterable

from harness_lint.manifests.redaction import redact_name


class NotConvertibleError(Exception):
    """The primitive is left out. The sentence says why, and holds no value."""


def key_list(names: Iterable[str]) -> str:
    """Keys or names from the user's file, fit for a note."""
    return ", ".join(f"`{redact_name(name)}`" for name in dict.fromkeys(names))
