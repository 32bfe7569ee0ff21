"""What every fix of every case must do: parse, converge, and change nothing else.

The files are read here with other parsers than the product's, so that one bug cannot pass on both sides.
"""

import codecs
import json
import re
from difflib import SequenceMatcher

import tomli

from tests.support.projects import harness_lint, snapshot

_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|//[^\r\n]*|/\*.*?\*/|[^\s",:{}\[\]]+|\S', re.DOTALL)
_KEEP_EVERY_VALUE = ("CANONICAL_NORMALIZATION", "CONFIG_JSON_INVALID")
# These point at a key, and may rebuild the table or the list that it stands for.
_RESHAPE = """FIELD_INVALID FIELD_MISSING FRONTMATTER_INVALID HOOK_MATCHER_INVALID HOOK_SHAPE_INVALID
    PERMISSION_RULE_INVALID PROVIDER_ENTRY_INVALID""".split()
_FIX = ("--fix", "--unsafe-fixes")


def check_fixes(root, outputs):
    """Fix the project one rule at a time, and yield what is wrong. Each output is added to `outputs`."""

    def run(*arguments):
        done = harness_lint(root, "--no-baseline", *arguments)
        outputs.append(done.output)
        return done

    def fixable(*arguments):
        done = run("--format", "json", *arguments)
        findings = done.json["findings"] if done.stdout else []
        found = (first | each for first in findings for each in (first, *first["repeats"]))
        return [each for each in found if each["fixable"]]

    if not (findings := fixable()):
        return
    before = snapshot(root)
    run("--diff", "--unsafe-fixes")
    if snapshot(root) != before:
        yield "--diff wrote to a file"
    refused = set()
    for _ in range(20):
        code = next((each["code"] for each in findings if each["code"] not in refused), None)
        if code is None:
            break
        if f"Left {code}" in run(*_FIX, "--select", code).stderr:
            refused.add(code)
        after = snapshot(root)
        yield from judge(code, [each for each in findings if each["code"] == code], before, after)
        before, findings = after, fixable()
    else:
        yield "the fixes do not converge"
    run(*_FIX)
    if snapshot(root) != before:
        yield "a second run changed a file"


def judge(code, findings, before, after):
    if before.keys() != after.keys():
        yield f"{code} added or removed a file"
    for path in (path for path in before if before[path] != after.get(path, before[path])):
        (old_mode, old), (new_mode, new) = before[path], after[path]
        own = [each for each in findings if each["path"] == path]
        if own and code == "FILE_ENCODING" and (old_mode, _plain(old)) == (new_mode, _plain(new)):
            continue
        if not own or old_mode != new_mode or _saved_as(old) != _saved_as(new):
            yield f"{code} changed {path}, its mode, its BOM or its line endings without cause"
            continue
        lines = {line for each in own for line in range(each["line"], each["endLine"] + 1)}
        try:
            old_parts, new_parts = (_parts(path, data.decode("utf-8-sig")) for data in (old, new))
        except ValueError:
            yield f"{path} does not parse after {code}"
            continue
        if code in _RESHAPE:
            yield from _lost(code, path, old_parts, new_parts, lines)
        else:
            yield from _beyond(
                code, path, old_parts, new_parts, set() if code in _KEEP_EVERY_VALUE else lines
            )


def _lost(code, path, old, new, lines):
    """Every word away from the findings is still there. A list may take in `args`, or have tools renamed."""
    kept = {word for _, part in new for word in re.findall(r"\w+", part)} | {"args"}
    for line, part in old:
        if line not in lines and not part.lstrip().startswith("- ") and set(re.findall(r"\w+", part)) - kept:
            yield f"{code} lost a word of line {line} of {path}, where it found nothing"


def _plain(data):
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


def _beyond(code, path, old, new, lines):
    matcher = SequenceMatcher(None, [part for _, part in old], [part for _, part in new], autojunk=False)
    added = 0
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            added += (new_end - new_start) - (end - start)
            if stray := [line for line, _ in old[start:end] if line not in lines]:
                yield f"{code} changed line {stray[0]} of {path}, where it found nothing"
    if added > len(lines):
        yield f"{code} added to {path}"


def _saved_as(data):
    return data.startswith(codecs.BOM_UTF8), data.partition(b"\n")[0].endswith(b"\r")


def _parts(path, text):
    """Each with its line: the tokens of JSON less its commas, or else the lines that say something."""
    if not path.endswith((".json", ".jsonc")):
        is_toml = path.endswith(".toml") and tomli.loads(text) is not None
        lines = enumerate(re.split(r"\r\n?|\n", text), start=1)
        return [(n, line) for n, line in lines if not is_toml or (line.strip() and line.strip()[0] != "[")]
    tokens = list(_JSON_TOKEN.finditer(text))
    bare = [token[0] for token in tokens if not token[0].startswith("/")]
    json.loads(" ".join(a for a, b in zip(bare, [*bare[1:], ""], strict=True) if a != "," or b not in "]}"))
    return [
        (
            text.count("\n", 0, token.start()) + 1,
            json.dumps(json.loads(token[0])) if token[0][0] == '"' else token[0],
        )
        for token in tokens
        if token[0] != ","
    ]
