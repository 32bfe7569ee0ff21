"""Turn the paths and options of a command into jobs, and a result into an exit status."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from harness_lint.cli.command_list import COMMANDS
from harness_lint.cli.progress_line import PROGRESS_LINE
from harness_lint.cli.roots import scopes_of
from harness_lint.cli.streams import print_error
from harness_lint.cli.trees import OpenTree, disk_tree
from harness_lint.cli.user import user_scope, user_tree
from harness_lint.engine.baseline import Baseline, load_baseline
from harness_lint.engine.lint import Job
from harness_lint.engine.parallel import usable_cores
from harness_lint.engine.result import Result
from harness_lint.engine.rule import Rule
from harness_lint.errors import RunError
from harness_lint.project.config import Config
from harness_lint.project.config_loader import FindConfig, find_config, load_config, require_known
from harness_lint.project.own_files import BASELINE_FILE, PINS_FOLDER, SYNC_FOLDER
from harness_lint.project.scope import Scope
from harness_lint.project.severity import Severity
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.git import git_left_out, git_top_level
from harness_lint.tree.tree import Tree
from harness_lint_rules import RULES

BROKEN = 2


def codes_in(values: Sequence[str]) -> list[str]:
    return [code for value in values for code in value.replace(",", " ").split()]


def require_rules(jobs: Sequence[Job], codes_by_option: Mapping[str, Sequence[str]]) -> None:
    """Refuse a rule code that no job knows.

    Each root's config can add rules, so the jobs must exist first.
    """
    known = dict.fromkeys(rule.code for job in jobs for rule in job.rules)
    for option, codes in codes_by_option.items():
        require_known(codes, known, "rule", option)


def config_and_rules(root: Path, tree: Tree, find: FindConfig = find_config) -> tuple[Config, Sequence[Rule]]:
    """Return a root's config, with every rule that it can name: ours, and those of its `plugins`."""
    config, path = load_config(find(tree))
    rules: Sequence[Rule] = RULES
    if config.plugins:
        from harness_lint.engine.rule_packages import with_packages  # slow to import

        try:
            rules = with_packages(RULES, config.plugins, root)
        except RunError as error:
            raise RunError(f"{path}: `plugins`: {error}") from None
    require_known(config.named_codes, [rule.code for rule in rules], "rule", path)
    return config, rules


def rules_here() -> Sequence[Rule]:
    """Return the rules of the repository that the command is run in."""
    [scope] = scopes_of([])
    return config_and_rules(scope.root, DiskTree(scope.root))[1]


def jobs_for(
    paths: Sequence[str],
    *,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    fail_on: str | None = None,
    uses_baseline: bool = True,
    for_a_forge: bool = False,
    open_tree: OpenTree | None = None,
    find: FindConfig = find_config,
    user: bool = False,
) -> list[Job]:
    """Return one job for each root.

    With `for_a_forge`, paths are reported from git's top level, as GitHub and GitLab expect.
    """
    PROGRESS_LINE.progress.start("Listing files")
    scopes = [user_scope(paths)] if user else scopes_of(paths)
    top_levels = {git_top_level(scope.root) for scope in scopes} if for_a_forge else set()
    base = top_levels.pop() if len(top_levels) == 1 else None
    base = base or (scopes[0].root if len(scopes) == 1 else Path.cwd())
    jobs = []
    for scope in scopes:
        tree = (open_tree or (user_tree if user else disk_tree))(scope)
        _require_named_paths(scope, tree)
        config, rules = config_and_rules(scope.root, tree, find)
        config = config.overridden(select, ignore, Severity(fail_on) if fail_on else None)
        baseline = load_baseline(tree) if uses_baseline else Baseline()
        prefix = "" if scope.root == base else Path(os.path.relpath(scope.root, base)).as_posix() + "/"
        # A rule from another package may keep notes from one file to the next.
        cores = 1 if config.plugins else usable_cores()
        jobs.append(Job(scope, tree, config, rules, baseline, prefix, PROGRESS_LINE.progress, cores))
    return jobs


def job_around(folder: str | None, find: FindConfig = find_config, *, user: bool = False) -> tuple[Job, str]:
    """Return a job for the folder's whole repository, and the folder's path in it, such as "api/"."""
    paths = [os.path.realpath(folder)] if folder else []
    job = job_of_whole_tree(paths, find, user=user)
    return job._replace(scope=Scope(job.scope.root)), "".join(path + "/" for path in job.scope.named)


def job_of_whole_tree(paths: Sequence[str], find: FindConfig = find_config, *, user: bool = False) -> Job:
    """Return a job whose tree is the same whichever paths are named."""

    def open_tree(scope: Scope) -> Tree:
        return (user_tree if user else disk_tree)(Scope(scope.root))

    [job] = jobs_for(paths, uses_baseline=False, open_tree=open_tree, find=find, user=user)
    return job


def without_drafts(open_jobs: Callable[[], list[Job]]) -> list[Job]:
    """Return the jobs of a command that writes, once the temporary files of a killed run are gone."""
    from harness_lint.tree.drafts import remove_abandoned_drafts

    jobs = open_jobs()
    removed = [remove_abandoned_drafts(job.scope.root, job.tree.paths) for job in jobs]
    return open_jobs() if any(removed) else jobs


def require_whole(job: Job, what: str) -> None:
    """Refuse to write a baseline, pins or copies in a sparse checkout, which would drop the missing files."""
    if paths := job.tree.left_out or git_left_out(job.scope.root, BASELINE_FILE, PINS_FOLDER, SYNC_FOLDER):
        raise RunError(f"this sparse checkout lacks {min(paths)}, so write {what} in a full checkout")


def status_of(result: Result) -> int:
    for crash in result.crashes:
        print_error(crash)
    return BROKEN if result.crashes else int(result.fails)


def _require_named_paths(scope: Scope, tree: Tree) -> None:
    """A path that is staged, or that stands for standard input, does not have to be on the disk."""
    for path in sorted(scope.named):
        if tree.is_in_home(path + "/"):
            if tree.is_missing(path) and not tree.has(path):
                raise RunError(f"{path} does not exist")
        elif not os.path.lexists(scope.root / path):
            is_elsewhere = not isinstance(tree, DiskTree) and (tree.get(path) or tree.has_folder(path + "/"))
            if not is_elsewhere:
                raise _no_such_path(os.path.relpath(scope.root / path))


def _no_such_path(name: str) -> RunError:
    from difflib import get_close_matches

    commands = [] if name in COMMANDS else get_close_matches(name, COMMANDS, n=1, cutoff=0.75)
    hint = f"; did you mean the command `{commands[0]}`?" if commands else ""
    return RunError(f"{name} does not exist{hint}")
