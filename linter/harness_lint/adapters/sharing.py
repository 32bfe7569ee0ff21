"""Redact an exported file so that it can be shared, and warn about what was removed."""

from harness_lint.adapters.importing import import_file, warn_of_fault
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.results import Exported
from harness_lint.manifests.redaction import redact_found
from harness_lint.manifests.warnings import WarningCode
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source

# Import gives these warnings about manifests, and they apply to a redacted file too.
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


def redacted(harness_file: HarnessFile, exported: Exported) -> Exported:
    shared = Exported(harness_file.found, list(exported.warnings))
    for path, content in exported.files.items():
        _redact_file(harness_file.with_source(Source(path, content)), shared)
    for path, source in exported.copies.items():
        _redact_copy(Source(path, source.content), shared)
    return shared


def _redact_file(built: HarnessFile, into: Exported) -> None:
    file_format, source, document = built.format, built.source, built.parse()
    if isinstance(document, Fault):
        warn_of_fault(built, document, into)
        return
    text = redact_found(file_format.shared(document))
    into.files[source.path] = source.encode(text, with_bom=not isinstance(file_format, ConfigFile))
    codes = _OF_REDACTION - {"HOOK_ENTRY_SKIPPED"} if file_format.shares_skipped_hooks else _OF_REDACTION
    into.warnings += [warning for warning in import_file(built).warnings if warning.code in codes]


def _redact_copy(source: Source, into: Exported) -> None:
    text = redact_found(source.text)
    if text == source.text:
        into.copies[source.path] = source
    elif source.is_utf8_text:
        into.copies[source.path] = source.with_text(text)
        into.warn("SECRET_PLACEHOLDER", "in place of a secret", source.path)
    else:
        into.warn(
            "SECRET_PLACEHOLDER", "it holds a secret and is not UTF-8 text, so it is left out", source.path
        )
