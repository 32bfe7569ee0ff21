from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Fix, Problem, Safety, Severity, quoted, rule
from harness_lint.spec.fields import split_names
from harness_lint.spec.schema import IGNORES_IT, ValueType
from harness_lint.syntax.changes import ValueChange
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import KeyPath, NumberWithText, Value, dotted, items, lookup
from harness_lint_rules._near_miss import near_miss
from harness_lint_rules._severity import severity_in
from harness_lint_rules._tool_names import is_a_tool, mistake_in
from harness_lint_rules.fields._suggest_key import ABOVE_THE_HEADERS, has_fallen_into_a_table, is_known
from harness_lint_rules.fields._tables import CheckedTable, tables_of

_DIGITS = regex(r"[1-9][0-9]{0,14}")
_ONE_WORD = regex(r"[^\s,]+")


@rule("FIELD_INVALID", Severity.ERROR, fixes=Safety.UNSAFE)
def field_invalid(file: File, context: Context) -> Iterator[Problem]:
    """A key has a value of the wrong type, or one that the harness does not take.

    One wrong type can cost the whole file: Claude Code then drops every hook and deny rule in it, and Codex
    and OpenCode do not start.

    It is a warning if the harness ignores only that key, and for a value or a tool's name that may be newer
    than this release of harness-lint.

    The fix adds or removes quotes or brackets, and corrects a near miss or another harness's name for a tool.

    Afterwards: the setting takes effect, and so does the rest of the file.

    Bad:
        # .claude/settings.json
        {"permissions": {"deny": "Read(.env)"}}

    Good:
        # .claude/settings.json
        {"permissions": {"deny": ["Read(.env)"]}}
    """
    for checked in tables_of(file):
        schema = checked.schema
        for key, value in checked.table.items():
            is_missing = value in (None, "") and (key in schema.required or key in schema.expected)
            if is_known(checked, key) and not is_missing and (value is not None or schema.refuses_null):
                yield from _problems(checked, (key,), value, schema.keys[key])


def _problems(
    checked: CheckedTable, steps: KeyPath, value: Value, value_type: ValueType
) -> Iterator[Problem]:
    if not value_type.accepts(value):
        advice, right = _conversion(value, value_type)
        if has_fallen_into_a_table(checked, str(steps[-1]), len(steps) - 1):
            advice, right = ABOVE_THE_HEADERS, None
        yield _problem(checked, steps, f"must be {value_type.what}", advice, right, effect=value_type.effect)
    elif isinstance(value, str) and value in value_type.unsupported_values:
        yield _problem(
            checked,
            steps,
            f'is "{value}"',
            value_type.unsupported_values[value],
            None,
            effect="does not take this value here",
        )
    elif value_type.words and isinstance(value, str) and value not in value_type.words:
        right = near_miss(value, value_type.words, {})
        advice = f'write "{right}"' if right else f"write one of {', '.join(value_type.words)}"
        yield _problem(checked, steps, "has an unknown value", advice, right, is_certain=bool(right))
    elif value_type.names_tools and value_type.fits(value):
        yield from _in_tool_names(checked, steps, value)
    elif value_type.members:
        for step, member in items(value):
            yield from _problems(checked, (*steps, step), member, value_type.members)
        yield from _repeated_names(checked, steps, value, value_type.named_by) if value_type.named_by else ()


def _repeated_names(checked: CheckedTable, steps: KeyPath, tables: Value, key: str) -> Iterator[Problem]:
    firsts: dict[str, str | int] = {}
    for step, table in items(tables):
        if isinstance(name := lookup(table, [key]), str) and firsts.setdefault(name, step) != step:
            fault, advice = "is the same as in an earlier entry", "give it another name, or delete it"
            yield _problem(checked, (*steps, step, key), fault, advice, None, effect="skips this entry")


def _conversion(value: Value, value_type: ValueType) -> tuple[str, Value]:
    """Return the advice, and the value that must have been meant.

    The advice never quotes a value, which may be a secret.
    """
    guesses: list[tuple[str, Value]] = []
    if isinstance(value, str):
        if value in ("true", "false") or _DIGITS.fullmatch(value):
            guesses.append(("delete the quotes", int(value) if value.isdigit() else value == "true"))
        if value_type.names_tools:
            guesses.append((f"write a list, such as {value_type.example}", split_names(value)))
        elif _ONE_WORD.fullmatch(value) or (value.endswith(")") and "," not in value):
            guesses.append(("put it in [ ]", [value]))
    elif isinstance(value, int | NumberWithText):
        guesses.append(("put it in quotes", canonical(value)))
    fitting = (guess for guess in guesses if value_type.fits(guess[1]))
    return next(fitting, (f"write it like this: {value_type.example}", None))


def _in_tool_names(checked: CheckedTable, steps: KeyPath, value: Value) -> Iterator[Problem]:
    """Give one finding for the whole list, which was most likely copied from another harness."""
    harness, is_strict = checked.load.harness, checked.schema.is_strict
    names = split_names(value)
    unknown = (name for name in names if not is_a_tool(name.partition("(")[0], harness.tools))
    wrong = {name: mistake_in(name, harness) for name in unknown}
    if not is_strict:  # a wrong name next to the right one is meant for another harness
        wrong = {name: each for name, each in wrong.items() if each and not set(each.right) <= set(names)}
    if not wrong:
        return
    meant = {name: mistake.right for name, mistake in wrong.items() if mistake and mistake.right}
    changes = ", ".join(
        f"{' and '.join(right)} for {quoted(name)}" for name, right in list(meant.items())[:8]
    )
    corrected = list(dict.fromkeys(each for name in names for each in meant.get(name, [name])))
    yield _problem(
        checked,
        steps,
        f"names {quoted(next(iter(wrong)))}, which is not one of its tools",
        f"write {changes}" if meant else f"use its own names: {', '.join(harness.tools.built_in)}",
        (", ".join(corrected) if isinstance(value, str) else corrected) if len(meant) == len(wrong) else None,
        is_certain=any(mistake and mistake.is_certain for mistake in wrong.values()),
        effect=None if is_strict else "cannot apply this list as written",
    )


def _problem(
    checked: CheckedTable,
    steps: KeyPath,
    fault: str,
    advice: str,
    right: Value,
    *,
    is_certain: bool = True,
    effect: str | None = None,
) -> Problem:
    load, schema, keys = checked.load, checked.schema, (*checked.keys, *steps)
    milder = None if steps[0] in schema.required else schema.on_wrong_value
    effect = effect or milder or schema.on_error or IGNORES_IT
    return Problem(
        load.document.key_span(keys),
        f"{load.harness.title} {effect}: {quoted(dotted(steps))} {fault}",
        advice,
        load.harness,
        severity_in(load.harness, is_certain=is_certain and effect == schema.on_error),
        identity=dotted(steps),
        fix=None if right is None else Fix(ValueChange(keys, right)),
    )
