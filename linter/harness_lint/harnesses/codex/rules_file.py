"""Read a `.rules` file, which says what commands may run, and find what stops Codex in it.

The file is Starlark, whose syntax is a part of Python's. Only calls with literal arguments are judged.
"""

import ast
import math
import shlex
import warnings
from collections.abc import Iterator
from itertools import islice, product

from harness_lint.spec.schema import TEXT, TEXTS, ValueType, either, list_of, matching
from harness_lint.syntax.document import Document, Node
from harness_lint.syntax.faults import Fault, FaultKind
from harness_lint.syntax.text import START_OF_FILE, Lines
from harness_lint.syntax.values import Table, Value


def _filled(value_type: ValueType) -> ValueType:
    return value_type._replace(accepts=lambda value: value_type.accepts(value) and bool(value))


_WORDS = either(TEXT, _filled(TEXTS))
_EXAMPLES = list_of(_WORDS, "commands")._replace(example='["git push origin"]')
_REASON = matching(r"(?s).*\S.*", "a string that is not empty", '"..."')
_FUNCTIONS: dict[str, tuple[int, dict[str, ValueType]]] = {
    "prefix_rule": (
        1,
        {
            "pattern": _filled(list_of(_WORDS, "words"))._replace(example='["git", "push"]'),
            "decision": matching("allow|prompt|forbidden", "allow, prompt or forbidden", '"forbidden"'),
            "match": _EXAMPLES,
            "not_match": _EXAMPLES,
            "justification": _REASON,
        },
    ),
    "network_rule": (3, {"host": TEXT, "protocol": TEXT, "decision": TEXT, "justification": _REASON}),
    "host_executable": (2, {"name": TEXT, "paths": TEXTS}),
}
"""For each function, how many of its parameters are required, and their types in order."""
_LONGEST = 128 << 10
"""A longer file is not judged: a long enough expression crashes the parser of Python 3.10."""
_MOST_COMMANDS = 100
_OF_STARLARK = ("load", "print", "fail")
_Mistake = tuple[int, str, str]
"""A line, the cause and the remedy."""


def first_fault(document: Document) -> Fault | None:
    if len(document.text) > _LONGEST or not (mistake := _first_mistake(document.text)):
        return None
    number, cause, remedy = mistake
    line = next(islice(Lines(document.text), number - 1, None), START_OF_FILE)
    return Fault(FaultKind.PERMISSION_RULES, line, cause, remedy)


def by_decision(document: Document) -> Document | None:
    """Return the file as a list of commands under each decision, if it holds only literal `prefix_rule`s."""
    try:
        module = _parse(document.text) if len(document.text) <= _LONGEST else None
    except (RecursionError, MemoryError, SyntaxError, ValueError):
        return None
    if not module or any(_in_module(module)):
        return None
    lists: dict[str, list[str]] = {}
    root, lines = Node(START_OF_FILE), list(Lines(document.text))
    for statement in module.body:
        if not (rule := _literal_prefix_rule(statement)):
            return None
        decision = rule.get("decision", "allow")
        node = root.children.setdefault(decision, Node(lines[statement.lineno - 1]))
        for words in product(*_options(rule["pattern"])):
            node.children[len(node.children)] = Node(lines[statement.lineno - 1])
            lists.setdefault(decision, []).append(shlex.join(words))
    return Document(document.text, lists, root)


def _literal_prefix_rule(statement: ast.stmt) -> Table | None:
    match statement:
        case ast.Expr(ast.Call(ast.Name("prefix_rule")) as call):
            rule = {name: _literal(node) for name, node in _arguments(call, "prefix_rule").items()}
            if None not in rule.values() and "**" not in rule:
                return rule if math.prod(map(len, _options(rule["pattern"]))) <= _MOST_COMMANDS else None
    return None


def _parse(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text)


def _first_mistake(text: str) -> _Mistake | None:
    try:
        module = _parse(text)
    except (RecursionError, MemoryError):  # too deep for Python's parser, which says nothing about Codex's
        return None
    except (SyntaxError, ValueError) as error:
        remedy = 'write each rule as prefix_rule(pattern = ["git", "push"], decision = "prompt")'
        return getattr(error, "lineno", None) or 1, "this is not Starlark", remedy
    return next(_in_module(module), None)


def _in_module(module: ast.Module) -> Iterator[_Mistake]:
    calls = [
        each.value for each in module.body if isinstance(each, ast.Expr) and isinstance(each.value, ast.Call)
    ]
    names = {call: call.func.id for call in calls if isinstance(call.func, ast.Name)}
    defines_names = len(calls) < len(module.body) or "load" in names.values()
    for call, name in names.items():
        if name in _FUNCTIONS:
            yield from _in_call(call, name, defines_names=defines_names)
        elif not defines_names and name not in _OF_STARLARK:
            yield call.lineno, "there is no function of this name", f"call one of {', '.join(_FUNCTIONS)}"


def _in_call(call: ast.Call, function: str, *, defines_names: bool) -> Iterator[_Mistake]:
    required, types = _FUNCTIONS[function]
    given = _arguments(call, function)
    if "**" in given or any(isinstance(each, ast.Starred) for each in call.args):
        return
    for name in (name for name in list(types)[:required] if name not in given):
        yield call.lineno, f'this rule has no "{name}"', f"add {name} = {types[name].example}"
    values: Table = {}
    for name, node in given.items():
        if name not in types:
            yield node.lineno, f"{function} has no such argument", f"use only {', '.join(types)}"
        elif isinstance(node, ast.Name) and not defines_names:
            yield node.lineno, f'the value of "{name}" is a name that nothing defines', "put it in quotes"
        elif (value := _literal(node)) is not None and types[name].fits(value):
            values[name] = value
        elif value is not None:
            yield node.lineno, f'"{name}" must be {types[name].what}', f"write {name} = {types[name].example}"
    for name, should_match in (("match", True), ("not_match", False)) if "pattern" in values else ():
        # Codex tries the examples on the rule when it loads the file.
        if any(_matches(values["pattern"], each) is (not should_match) for each in values.get(name, ())):
            cause = f'an example under "{name}" {"does not fit" if should_match else "fits"} the pattern'
            yield given[name].lineno, cause, "correct the example or the pattern"


def _arguments(call: ast.Call, function: str) -> dict[str, ast.expr]:
    by_position = dict(zip(_FUNCTIONS[function][1], call.args, strict=False))
    return by_position | {each.arg or "**": each.value for each in call.keywords}


def _options(pattern: list[Value]) -> list[list[str]]:
    """Return the words that may stand at each place of a command."""
    return [[each] if isinstance(each, str) else each for each in pattern]


def _literal(node: ast.expr) -> Value:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return None


def _matches(pattern: list[Value], example: Value) -> bool | None:
    """Return None if the answer depends on more than this rule."""
    try:
        words = shlex.split(example) if isinstance(example, str) else example
    except ValueError:
        return None
    if words[:1] and "/" in words[0]:  # `host_executable` may map a path to a program's name
        return None
    return len(words) >= len(pattern) and all(
        word in each for word, each in zip(words, _options(pattern), strict=False)
    )
