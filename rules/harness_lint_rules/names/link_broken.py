import posixpath
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from urllib.parse import quote, unquote

from harness_lint.engine.rule import (
    Context,
    File,
    Fix,
    Link,
    Problem,
    Project,
    Safety,
    Severity,
    Span,
    quoted,
    rule,
)
from harness_lint.formats.imports import relative_to
from harness_lint.harnesses.shared import SKILL_FILE
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import splice
from harness_lint_rules._severity import is_built, is_placeholder, severity_of_absence
from harness_lint_rules._whereabouts import ending_in, first_missing_part, forgotten, present_name
from harness_lint_rules.names._prose import Prose

_WRITTEN_TARGET = regex(r"\](?:\(|:)\s{0,20}(?:<([^<>\n]{1,500})>|([^\s<>()]{1,500}))")
# A page of a website has no extension. Cursor puts `mdc:` before a path from the root.
_FILE_OR_FOLDER = regex(
    r"(?:mdc:)?/?(?P<name>(?!www\.)[^:#?]*?(?:\w\.[A-Za-z]\w{0,7}|\w/))(?:[#?].*|:[\d:-]+)?"
)
_WEBSITE = regex(r"/?/|[\w.-]+\.(?:com|org|net|io|dev|ai)(?:/|$)")


@rule("LINK_BROKEN", Severity.WARNING, fixes=Safety.UNSAFE, blames_other_files=True, merges_from=2)
def link_broken(file: File, context: Context) -> Iterator[Problem]:
    """A link in instructions, a skill, a command or an agent leads to no file.

    The model is told to read the file, finds nothing, and goes on without it.

    A link passes if it works from its own file or from the root. So does one in code or a comment, one to a
    website, an example, and a file that git ignores. Links into one missing folder are one finding.

    The fix writes the new path, where git shows that the file was renamed.

    Afterwards: the model can open the file.

    Bad:
        # AGENTS.md
        Read [the storage guide](docs/storage.md) before you touch the database.
        # docs/database.md
        Every table has an owner.

    Good:
        # AGENTS.md
        Read [the storage guide](docs/database.md) before you touch the database.
    """
    prose = Prose.of(file)
    # The user's own instructions may link to a file that each of their projects has.
    if not prose or (prose.load.search_path.at_home and not file.path.endswith(SKILL_FILE)):
        return
    if not (targets := _WRITTEN_TARGET.findall(prose.body)):
        return
    missing_name = cache(partial(_missing_name, prose, context.project))
    # Parsing Markdown is slow, and most files have no target that is worth a closer look.
    if not any(missing_name("".join(each)) for each in targets):
        return
    for link in file.markdown.links:
        if (name := missing_name(link.target)) and not prose.may_be_absent(link.at):
            problem = _problem(link, name, prose, context.project)
            yield from [problem] if problem.fix or not prose.is_an_example(link.at) else ()


def _missing_name(prose: Prose, project: Project, target: str) -> str | None:
    found = _FILE_OR_FOLDER.fullmatch(target)
    if not found or (_WEBSITE.match(target) and not _starts_at_the_root(found["name"], project)):
        return None
    name = unquote(found["name"])
    paths = prose.paths_for(name)
    if is_placeholder(name) or is_built(name) or any(map(project.tree.is_present, paths)):
        return None
    inside = [paths[0], *(path for path in paths if not path.startswith(".."))]
    return name if all(map(project.tree.is_missing, inside)) else None


def _starts_at_the_root(name: str, project: Project) -> bool:
    """Whether `/docs/a.md` means this repository's `docs`, and not a page of a website."""
    return name.endswith(".md") and project.tree.has_folder(name.partition("/")[0] + "/")


def _problem(link: Link, name: str, prose: Prose, project: Project) -> Problem:
    tree, paths = project.tree, prose.paths_for(name)
    path = next(filter(tree.history.was_deleted, paths), paths[0])
    at = prose.load.document.narrow(link.at, f"]({link.target}")
    at = link.at if at == link.at else Span(at.start + len("]("), at.end)
    problem = Problem(
        at,
        f"there is no {quoted(name)}, so this link leads nowhere",
        forgotten(paths[:1], tree) or "add the file, correct the path, or delete the link",
        severity=severity_of_absence(prose.file),
        identity=name,
        cause=first_missing_part(path, tree),
    )
    if renamed := present_name(path, tree):
        target = _retargeted(link, name, renamed, prose)
        fix = None if at == link.at else Fix(TextChange([(at, target)]))
        return problem._replace(help=f"it was renamed: write {quoted(target)}", fix=fix)
    namesakes = list(islice(ending_in(posixpath.basename(path), project), 2))
    if len(namesakes) == 1:
        target = _retargeted(link, name, namesakes[0], prose)
        return problem._replace(help=f"if it means the only one of that name, write {quoted(target)}")
    return problem


def _retargeted(link: Link, name: str, path: str, prose: Prose) -> str:
    """Return the link's target with another path, but the same start and the same heading."""
    found = _FILE_OR_FOLDER.fullmatch(link.target)
    assert found
    right = path if found.start("name") else relative_to(prose.file.path, path)
    return splice(link.target, [(Span(*found.span("name")), quote(right) + "/" * name.endswith("/"))])
