"""Redact an exported file, and say what that took out of it."""

from harness_lint.adapters.catalog import Match
from harness_lint.adapters.importing import import_file
from harness_lint.manifests.redaction import redact_secrets
from harness_lint.manifests.warnings import WarningCode
from harness_lint.primitives.config_file import ConfigFile
from harness_lint.primitives.exchange import Exported
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source

# Import says these of the manifests, and they are as true of a redacted file.
_OF_REDACTION: frozenset[WarningCode] = frozenset(
    {
        "CONFIG_EXTRA_KEYS",
        "HOOK_ARG_REDACTED",
        "HOOK_COMMAND_PATH",
        "HOOK_ENTRY_SKIPPED",
        "PROVIDER_ARG_REDACTED",
        "PROVIDER_CWD_DROPPED",
        "PROVIDER_ENTRY_INVALID",
    }
)


def redacted(match: Match, exported: Exported) -> Exported:
    shared = Exported(match.site, list(exported.warnings))
    for path, content in exported.files.items():
        built = match._replace(site=match.site._replace(source=Source(path, content)))
        if not isinstance(document := built.parse(), Fault):
            text = redact_secrets(match.place.shared(document))
            shared.files[path] = built.site.source.encode(
                text, with_bom=not isinstance(match.place, ConfigFile)
            )
            shared.warnings += filter(
                lambda each: _is_of_redaction(each.code, match), import_file(built).warnings
            )
    for path, content in exported.copies.items():
        source = Source(path, content)
        if (text := redact_secrets(source.text)) == source.text:
            shared.copies[path] = content
        elif source.is_utf8_text:
            shared.copies[path] = source.encode(text)
            shared.warn("SECRET_PLACEHOLDER", "in place of a secret", path)
        else:
            shared.warn(
                "SECRET_PLACEHOLDER", "the file is left out: it holds a secret, and is no UTF-8 text", path
            )
    return shared


def _is_of_redaction(code: WarningCode, match: Match) -> bool:
    return code in _OF_REDACTION and not (code == "HOOK_ENTRY_SKIPPED" and match.place.shares_skipped_hooks)
