import re
from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, quoted, rule
from harness_lint.primitives.located import SHELL_REFERENCE
from harness_lint.primitives.place import Place
from harness_lint.secrets.secret import Secret
from harness_lint.syntax.text import Span


@rule("SECRET_LITERAL", Severity.ERROR)
def secret_literal(file: File, context: Context) -> Iterator[Problem]:
    """A credential is written into the file.

    Everyone who can read the repository or its history has it, and so does the model.
    """
    if not file.secrets:
        return
    shell_lines = {
        load.document.value_span(command.words[0].keys)
        for load in file.loads
        for command in load.imported.commands
        if command.is_hook and command.words
    }
    place = file.loads[0].place if file.loads else Place
    for secret in file.secrets:
        reference = (
            SHELL_REFERENCE if any(_holds(line, secret.span) for line in shell_lines) else place.reference
        )
        advice = (
            f"write {reference} in its place and export that variable" if reference else place.secret_advice
        )
        given_to = f" for {quoted(secret.label)}" if secret.label else ""
        yield Problem(
            secret.span,
            f"anyone who can read the repository can use this {secret.kind}{given_to}",
            f"rotate it, since git keeps its history; then {advice.replace('NAME', _variable(secret))}",
            identity=f"{secret.kind} {secret.label}",
        )


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start < outer.end


def _variable(secret: Secret) -> str:
    """A name for the variable: the one that the secret has, or one made from its key or its kind."""
    if re.fullmatch(r"[A-Z][A-Z0-9_]*", secret.label):
        return secret.label
    if secret.shown or not secret.label or secret.label.lower() == "authorization":
        words = secret.kind
    else:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", secret.label)
    return "_".join(re.findall(r"[A-Z][A-Z0-9]*", words.upper()))
