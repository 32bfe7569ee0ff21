"""Why a hook, a server or the like has no form that another harness could use."""

from collections.abc import Iterable

from harness_lint.manifests.redaction import redact_name


class NotConvertibleError(Exception):
    """Raised to leave a primitive out of a conversion. The message says why, and never quotes a value."""


def key_list(names: Iterable[str]) -> str:
    """Join keys or names from the user's file into a short, masked list for a message."""
    return ", ".join(f"`{redact_name(name)}`" for name in dict.fromkeys(names))
