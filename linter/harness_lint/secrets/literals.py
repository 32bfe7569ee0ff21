"""Tell a literal in a credential's place from the prose, the code and the settings that also stand there.

A conversion replaces each such literal with a variable, so `Auth: use the CLI` and `token = args.token` must
not count.
"""

from harness_lint.secrets.innocent import is_reference, is_variable_name
from harness_lint.secrets.names import QUOTES, credential_kind, is_name_of_a_credential
from harness_lint.secrets.randomness import looks_random
from harness_lint.secrets.secret import Secret
from harness_lint.syntax.regex import regex

# The effect in a rule such as `"*.secret": "deny"`, a switch, ports, another flag, or a placeholder.
_STAND_IN = regex(
    r"allow|ask|deny|(?i:true|false|null|none|undefined)|\d{2,5}:\d{2,5}|--[a-zA-Z-]+|\.{1,2}/[\w./-]+"
    r"|\$[A-Za-z_]*|\W{1,2}|\+\.?[a-z\d]{1,12}"
    r"|(?i:[a-z_-]{0,20}(?:your[_-][a-z_-]+|x{3,}|\.{3})|\[redacted\]|\*{3,})"
)
_WORDS = regex(r"[A-Za-z_/][A-Za-z_./ -]{0,100}[:=]?|\d{1,3}")
_CODE = regex(r"[A-Za-z_$][\w$]{0,40}(?:\??\.[A-Za-z_$][\w$]{0,40}){1,20}[!=]?")
_STARTS_CODE = regex(r"(?:self|this|args|config|settings|process|os|req|request|env|z)\.")
_IS_CALLED = regex(r"[(\[<\"']")
_ENDS_A_VALUE = regex(rf"[ \t]*(?:[\r\n#]|\Z)|[&\\{QUOTES}]")
_NO_CREDENTIAL = regex(
    r"(?i:str|string|bytes|the|an?|use|see|set|must|is|not?|required|optional|your|from|via|at|in|password"
    r"|or|as|to|and|option|argument|flag)"
)
_TELLING_NAME = regex(r"(?i:(?!.*keys?\Z).*|.*(?:api|access|secret|private|auth|license)[_.-]?key|-.*)")
_SETS_A_VARIABLE = regex(r"\w(?:=|:-)\Z")
_SPACED_ASSIGNMENT = regex(r" =[=>]? \Z")


def is_a_stand_in(value: str) -> bool:
    is_substituted = value.startswith(("$", "{", "<", "%")) and is_reference(value)
    return is_substituted or bool(_STAND_IN.fullmatch(value[:200]))


def may_be_a_credential(place: Secret, text: str) -> bool:
    value, label = place.span.of(text), place.label
    is_quoted = text[place.span.start - 1] in QUOTES
    names_a_variable = is_variable_name(value) and (credential_kind(value) or "env" in label.lower())
    if names_a_variable or is_a_stand_in(value):
        return False
    if not is_quoted and _CODE.fullmatch(value) and _is_in_code(place, text):
        return False
    if looks_random(value):
        return True
    if not label and place.kind == "credential":
        return False  # a sentence or a URL is only weak evidence
    if place.kind != "password" and (" " in value or "://" in value):
        return False
    if not _WORDS.fullmatch(value):
        return not (value.isdigit() and label and not is_name_of_a_credential(label))
    return (not label or _says_so_plainly(label)) and (is_quoted or _is_a_value(place, text))


def _is_a_value(place: Secret, text: str) -> bool:
    """Whether a plain word without quotes is a value, and not a part of a sentence or of code."""
    value, label, (start, end) = place.span.of(text), place.label, place.span
    if _SETS_A_VARIABLE.search(text, max(start - 3, 0), start) and not label.islower():
        return True
    if _NO_CREDENTIAL.fullmatch(value) or value.lower() == label.lower() or _is_in_code(place, text):
        return False
    if label.startswith("-"):
        return not text.endswith(("` ", ", "), 0, start)  # in a sentence about the flag, or in code
    return place.kind == "password" or bool(_ENDS_A_VALUE.match(text, end) and not credential_kind(value))


def _says_so_plainly(name: str) -> bool:
    """Whether even a plain word under this name is a credential: not under `PASS` or `icon_key`."""
    if name.lower() == "pass" or not (is_name_of_a_credential(name) or "password" in name.lower().split("_")):
        return False
    return name.isupper() or bool(_TELLING_NAME.fullmatch(name))


def _is_in_code(place: Secret, text: str) -> bool:
    start, end = place.span
    is_assigned = _SPACED_ASSIGNMENT.search(text, max(start - 4, 0), start)
    has_parts = "." in text[start:end] or "_" in text[start:end]
    is_called = _IS_CALLED.match(text, end) and (is_assigned or text[end] not in QUOTES)
    return bool(_STARTS_CODE.match(text, start) or is_called or (is_assigned and has_parts))
