from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Fix, Problem, Safety, Severity, quoted, rule
from harness_lint.formats.file_format import FileFormat
from harness_lint.secrets.secret import Secret
from harness_lint.secrets.variable_names import plain_name
from harness_lint_rules.secrets._moving import Move, move_of
from harness_lint_rules.secrets._variable_names import VariableNames


@rule("SECRET_LITERAL", Severity.ERROR, fixes=Safety.UNSAFE)
def secret_literal(file: File, context: Context) -> Iterator[Problem]:
    """A credential is written into the file.

    Everyone who can read the repository or its history has it, and so does the model.

    Some credentials are recognized by their format, wherever they are, even in a comment or in a file that
    does not parse: the tokens of some 70 providers, JSON Web Tokens, private keys with their bodies, and
    passwords in URLs. Others are recognized by their place: a random literal of at least 12 characters, or 8
    for a password, under a key such as `*_TOKEN` or `Authorization`, after `--api-key` or `Bearer`, in a
    URL's `?key=`, or as the default in `${X:-...}`.

    These pass: references in any syntax, `op://` and the like, placeholders, names of variables, paths to key
    files, stock passwords on a local host, and keys that are public by design (`pk_live_`, `phc_`, a web
    token with the role `anon`, a Sentry DSN, client ids). A password made of words is found only in a URL,
    and a token with no known prefix is not found in a URL's path.

    Output shows at most a provider's prefix. Excerpts hide more than this rule reports: every literal in a
    credential's place and every long random word, whether or not the rule is on.

    The fix replaces the secret with a reference to an environment variable, where the harness expands one.
    The secret is still in git's history, so rotate it.

    Afterwards: the old credential is worthless, and each person supplies their own from the environment.

    Bad:
        # .mcp.json
        {"mcpServers": {"code": {"command": "code-mcp", "env": {"TOKEN": "<a real token>"}}}}

    Good:
        # .mcp.json
        {"mcpServers": {"code": {"command": "code-mcp", "env": {"TOKEN": "${GITHUB_TOKEN}"}}}}
    """
    if not file.secrets:
        return
    if not file.loads:
        yield from (_problem(secret, FileFormat.secret_advice, None) for secret in file.secrets)
    for load in file.loads:
        names = VariableNames(load)
        for secret in file.secrets:
            yield _problem(secret, load.format.secret_advice, move_of(secret, load, names))


def _problem(secret: Secret, advice: str, move: Move | None) -> Problem:
    variable, reference, change = move or Move(plain_name(secret), None, None)
    if reference:
        advice = f"write {reference} in its place and export that variable"
    else:
        advice = advice.replace("NAME", variable)
    given_to = f" for {quoted(secret.label)}" if secret.label else ""
    note = (
        f"Rotate the {secret.kind}{given_to}, since git keeps its history, and set {variable} to the new one."
    )
    return Problem(
        secret.span,
        f"anyone who can read the repository can use this {secret.kind}{given_to}",
        f"rotate it, since git keeps its history; then {advice}",
        identity=f"{secret.kind} {secret.label}",
        fix=Fix(change, note) if change else None,
    )
