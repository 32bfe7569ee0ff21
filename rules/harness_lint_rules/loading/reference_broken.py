import posixpath
from collections.abc import Iterator
from functools import cache, partial

from harness_lint.discovery.links import path_held_by
from harness_lint.discovery.named_files import paths_named_in
from harness_lint.engine.rule import Context, File, Fix, Load, Problem, Safety, Severity, quoted, rule
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.imports import imports_written_in, named_from, relative_to
from harness_lint.harnesses.plugin_paths import CANNOT_START
from harness_lint.project.project import Project
from harness_lint.spec.quirks import NamedPath
from harness_lint.syntax.changes import TextChange
from harness_lint.syntax.text import START_OF_FILE, Span
from harness_lint.tree.tree import HOME, Tree
from harness_lint_rules._severity import is_built, severity_in, severity_of_absence
from harness_lint_rules._whereabouts import absence_of, forgotten, present_name, relinking
from harness_lint_rules.loading._imports import is_meant_as_a_file


@rule(
    "REFERENCE_BROKEN",
    Severity.ERROR,
    fixes=Safety.UNSAFE,
    blames_other_files=True,
    rests_on_vendor_facts=True,
)
def reference_broken(file: File, context: Context) -> Iterator[Problem]:
    """An `@import`, a link or a setting names a file that is not there.

    The model goes without those instructions and nobody is told. For some settings the harness does not
    start.

    A file that git ignores passes, and so does one in a submodule or outside the repository. After `@`, only
    what looks like a file counts: not a package, a handle, or anything in code or a comment.

    These count too: a marketplace's `source`, the paths in a plugin's manifest, and an MCP server's script. A
    project's server passes if the script's folder was never in the repository, since a set-up step may fetch
    it. A path that leads out of its plugin or marketplace is reported even if the file exists. So is a
    relative path to a server's script in a plugin of Claude Code, and an `${input:id}` that is not among the
    `inputs` of `.vscode/mcp.json`, if that file has `inputs`. A file that holds nothing but another's name,
    such as a `CLAUDE.md` with the text `AGENTS.md`, is a warning.

    The fix corrects an import that was written relative to the root, and not to its own file, and makes an
    import of a lone name.

    Afterwards: the harness loads the file.

    Bad:
        # .claude/CLAUDE.md
        @docs/testing.md
        # docs/testing.md
        Run the tests before each commit.

    Good:
        # .claude/CLAUDE.md
        @../docs/testing.md
    """
    project = context.project
    for problem in (*_in_link(file, project), *_in_lone_name(file, project), *_in_loads(file, project)):
        yield problem._replace(severity=severity_of_absence(file) or problem.severity)


def _add_or_correct(path: str, tree: Tree, otherwise: str = "") -> str:
    return forgotten([path], tree) or f"add the file, or correct the path{otherwise}"


def _in_link(file: File, project: Project) -> Iterator[Problem]:
    if file.link_target and project.tree.is_missing(named_from(file.path, file.link_target)):
        message = f"this link points to {quoted(file.link_target)}, which is not there"
        advice = "make it again, relative to its own folder: ln -sfn ../TARGET LINK"
        yield Problem(START_OF_FILE, message, advice, identity=file.link_target)


def _in_lone_name(file: File, project: Project) -> Iterator[Problem]:
    load = next((each for each in file.used_loads or file.loads if isinstance(each.format, EntryFile)), None)
    if not (load and (path := path_held_by(file.source, project.tree))):
        return
    name = file.source.text.strip()
    at = load.document.narrow(Span(0, len(file.source.text)), name)
    message = f"the model gets only this name, and not the text of {quoted(path)}"
    if load.harness.imports and load.format.holds_instructions and load.search_path.ownership.is_own:
        right = "@" + name.replace(" ", "\\ ")
        yield Problem(
            at,
            message,
            f"write {quoted(right)}",
            severity=Severity.WARNING,
            fix=Fix(TextChange([(at, right)])),
        )
    else:
        yield Problem(at, message, relinking(file.path, path), severity=Severity.WARNING)


def _in_servers(load: Load, project: Project) -> Iterator[Problem]:
    tree = project.tree
    for at, path, _ in load.server_scripts:
        from_the_root = path.removeprefix(load.project)
        if is_built(path) or not all(
            map(tree.is_missing, [path] if load.search_path.at_home else [path, from_the_root])
        ):
            continue
        folder = posixpath.dirname(from_the_root)
        was_there = (
            tree.is_in_home(path)
            or tree.is_left_untracked(path)
            or tree.lists(path)
            or tree.history.was_deleted(path)
        )
        if was_there or (folder and tree.has_folder(f"{load.project}{folder}/")):
            renamed = present_name(path, tree)
            yield Problem(
                at,
                f"{quoted(path)} {absence_of(path, tree)}, so {load.harness.title} {CANNOT_START}",
                f"it was renamed to {quoted(renamed)}" if renamed else _add_or_correct(path, tree),
                load.harness,
                severity_in(load.harness),
            )


def _in_loads(file: File, project: Project) -> Iterator[Problem]:
    for load in file.used_loads:
        for named in paths_named_in(load.harness_file):
            yield from _in_setting(load, named, project) if named.effect else ()
        yield from _in_servers(load, project)
        if not load.format.holds_instructions:
            continue
        is_missing = cache(partial(_is_missing, file, load, project))
        for at, name, is_in_prose in imports_written_in(load.document, load.harness.imports, is_missing):
            if is_in_prose:
                yield from _in_import(file, load, at, name)


def _is_missing(file: File, load: Load, project: Project, name: str) -> bool:
    if name.startswith(HOME):  # a project may import a file that only some people have
        return project.tree.is_in_home(load.path) and name.endswith(".md") and project.tree.is_missing(name)
    # If this file is a link, the name may be relative to the link or to its target. A file's name may also
    # start with @.
    paths = (named_from(start, each) for start in {load.path, file.path} for each in (name, f"@{name}"))
    return is_meant_as_a_file(name, load) and all(map(project.tree.is_missing, paths))


def _in_setting(load: Load, named: NamedPath, project: Project) -> Iterator[Problem]:
    if named.refusal:
        cause, advice = f"{quoted(named.name)} {named.refusal[0]}", named.refusal[1]
    elif project.tree.is_missing(named.path) and not (named.may_be_built and is_built(named.name)):
        cause, advice = (
            f"{quoted(named.path)} {absence_of(named.path, project.tree)}",
            _add_or_correct(named.path, project.tree),
        )
    else:
        return
    at = load.document.narrow(load.document.value_span(named.keys), named.name)
    message = f"{cause}, so {load.harness.title} {named.effect}"
    yield Problem(at, message, advice, load.harness, identity=named.name)


def _in_import(file: File, load: Load, at: Span, name: str) -> Iterator[Problem]:
    found_file = load.found
    path = load.harness_file.path_from_home(name) or named_from(found_file.path, name)
    message = f"{load.harness.title} imports nothing here: there is no {quoted(path)}"
    tops = () if load.search_path.at_home else (found_file.path_match.project, "")
    from_the_top = (posixpath.normpath(folder + name) for folder in tops)
    if not (meant := next(filter(found_file.tree.get, from_the_top), None)):
        advice = _add_or_correct(path, found_file.tree, "; if it is not an import, put it in `backticks`")
        yield Problem(at, message, advice, load.harness)
    # The other harnesses that read a shared file do not follow imports, and their model opens such a path
    # from the root.
    elif not load.search_path.ownership.needs_import:
        right = "@" + relative_to(found_file.path, meant).replace(" ", "\\ ")
        fix = Fix(TextChange([(at, right)])) if found_file.path == file.path else None
        yield Problem(
            at,
            message,
            f"an import is relative to its own file: write {quoted(right)}",
            load.harness,
            fix=fix,
        )
