"""Recognize values that are in a credential's place but are not credentials."""

from harness_lint.syntax.regex import regex

_REFERENCE = regex(
    r"\$[{(]|\{\{|<%|\{(?:env|file):|\{[\w.\[\]'\"]*\}|<[^<>]*>"  # a substitution anywhere in it
    # A variable of Windows, but not what lies between two escapes such as `%2B` and `%3D`.
    r"|%(?![0-9A-Fa-f]{2}\w*%[0-9A-Fa-f]{2})(?:[A-Z_][A-Z0-9_]+|[A-Za-z][a-z_]{2,}(?:[A-Z][a-z]+){0,4})%"
    r"|\A\$(?:[A-Z_][A-Z0-9_]*\b|[a-z_]+\b|env:|\d\Z)|\A%s\Z|\A`"  # a variable
    r"|\A[a-z][a-z0-9+-]*://|\Aarn:|\A(?:env|file|keychain|secret|ssm|vault):"  # op:// and the like
)
_SAMPLE = regex(
    r"EXAMPLE|[Ee]xample|YOUR|[Yy]our|PLACEHOLDER|[Pp]laceholder|REDACTED|[Rr]edacted|REPLACE|[Rr]eplace"
    r"|CHANGE_?ME|[Cc]hange[-_]?[Mm]e|DUMMY|[Dd]ummy|FAKE|[Ff]ake|SAMPLE|[Ss]ample"
    r"|x{5}|X{5}|\*{3}|\.{3}|\u2026|123456|abcdef|ABCDEF|\[(?:0-9|a-z|A-Z)"
    r"|4eC39HqLyjWD|Eby8vdM02xNO"  # the keys that Stripe and the Azure Storage emulator publish
)
_PATH = regex(r"(?:~|\.{1,2}|[A-Za-z]:)[/\\]|/[a-z._-]+/|/Users/|.*\.(?:pem|key|json|p8|p12|txt|env)\Z")
_VARIABLE_NAME = regex(r"[A-Z][A-Z0-9]{0,15}(?:_[A-Z0-9]{1,16})+")
_CODE = regex(r"[A-Za-z_$][\w$]{0,23}(?:\??\.[A-Za-z_$][\w$]{0,23}){1,2000}")
_PUBLIC = regex(
    r"pk_(?:live|test)_|pk[.-]|sb_publishable_|phc_|pub[0-9a-f]{32}|age1|ssh-|AAAA[BCE][23]|sha\d+[:-]"
    r"|eyJ"  # a JSON Web Token that was not reported by its shape is public, cut short or a sample
    r"|0x[0-9a-fA-F]{40}\Z|.*\.apps\.googleusercontent\.com\Z|\$2[aby]\$|\$argon2"
)


def is_reference(value: str) -> bool:
    """Whether the value is fetched from elsewhere, in any syntax."""
    return bool(_REFERENCE.search(value[:200]))


def is_sample(value: str) -> bool:
    """Whether the value shows that it is made up, or cut short."""
    return bool(_SAMPLE.search(value))


def is_variable_name(value: str) -> bool:
    return bool(_VARIABLE_NAME.fullmatch(value))


def is_innocent(value: str) -> bool:
    return bool(
        is_reference(value)
        or is_sample(value)
        or _PATH.match(value)
        or _PUBLIC.match(value)
        or is_variable_name(value)
        or _CODE.fullmatch(value)
    )
