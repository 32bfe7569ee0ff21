"""Find hooks that use another harness's variable for the project's folder."""

import re
from collections.abc import Iterator
from functools import cache

from harness_lint.engine.rule import File, Load, Problem
from harness_lint.formats.hooks import HookSection
from harness_lint.harnesses import FILE_FORMATS
from harness_lint.spec.matchers import EVERYTHING
from harness_lint.syntax.changes import StringChange
from harness_lint.syntax.shell_edits import is_in_text, with_expansion
from harness_lint.syntax.text import Span
from harness_lint.syntax.values import value_at
from harness_lint_rules._fixes import fix_unless_shared
from harness_lint_rules._severity import severity_in


def problems_in_hooks(file: File, load: Load) -> Iterator[Problem]:
    """A line passes if it also uses the right variable or sets the other: it is then for both harnesses."""
    document, harness = load.document, load.harness
    holder = "plugin" if load.search_path.published else "project"
    # In a plugin for several harnesses, a matcher in one's words keeps the hook from the others.
    is_shared = load.search_path.published and file.is_guest(load)
    for_others = {hook.keys for hook in load.hooks if is_shared and hook.hook_entry.matcher not in EVERYTHING}
    for section in load.sections(HookSection):
        for keys in load.contents.shell_lines:
            line = value_at(document.value, keys)
            if "$" not in line or keys[:-1] in for_others or re.search(section.dialect.root_pattern, line):
                continue
            for variable in _any_root_variable().finditer(line):
                name, part = variable[0].strip("${}"), Span(*variable.span())
                is_set = re.fullmatch(section.dialect.own_variables, name)
                is_expanded = name.isidentifier() and not is_in_text(line, part.start)
                if is_expanded and not is_set and not re.search(rf"{name}:?[-=]", line):
                    change = StringChange(keys, *with_expansion(line, part, load.root_in_hooks))
                    yield Problem(
                        document.spelling_of(keys, part) or document.value_span(keys),
                        f"{harness.title} does not set {name}, so this path does not start from the {holder}",
                        f"write {load.root_in_hooks}",
                        harness,
                        severity_in(harness),
                        fix=fix_unless_shared(file, change),
                    )


@cache
def _any_root_variable() -> re.Pattern[str]:
    sections = (
        section
        for file_format in FILE_FORMATS
        for section in file_format.sections
        if isinstance(section, HookSection)
    )
    return re.compile("|".join(sorted({section.dialect.root_pattern for section in sections})))
