"""Lint, and if asked fix, what the options of `check` say, and print the report."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module

from harness_lint.cli.given_files import config_finder, linter_maker
from harness_lint.cli.jobs import jobs_for, require_rules, status_of, without_drafts
from harness_lint.cli.lint_options import WHOLE_REPORTS, LintOptions
from harness_lint.cli.streams import wants_colour, write_data, write_stderr, write_text
from harness_lint.cli.trees import OpenTree, disk_tree, staged_tree, with_stdin
from harness_lint.cli.user import user_tree
from harness_lint.engine.lint import Job, Linter
from harness_lint.engine.result import Result
from harness_lint.engine.rule import Safety
from harness_lint.project.config_loader import FindConfig
from harness_lint.reports.text_report import closing_lines, render_text

_FOR_A_FORGE = ("github", "sarif", "gitlab")


def run_lint(options: LintOptions) -> int:
    open_tree = _tree_opener(options)
    start_jobs = partial(_jobs, options, config_finder(options.config_file, options.isolated))
    writes = options.fix and not options.diff
    jobs = without_drafts(partial(start_jobs, open_tree)) if writes else start_jobs(open_tree)
    linters, fix_status = _linters(jobs, options), 0
    if options.output:
        from harness_lint.cli.output_file import refuse_to_overwrite

        refuse_to_overwrite(options.output, "--output", jobs, given=[options.config_file, options.enforce])
    if options.fix or options.diff:
        from harness_lint.cli.fixes import apply_fixes, show_fixes
        from harness_lint.cli.staged_changes import with_files_on_disk

        allowed = list(Safety) if options.unsafe_fixes else [Safety.SAFE]
        # A file that the repository excludes is not ours to change, even if a company's rule reports it.
        fixers = _linters(jobs, options._replace(enforce=None)) if options.enforce else linters
        fix_status = (apply_fixes if writes else show_fixes)(fixers, allowed, options.paths)
        if fix_status and writes:
            open_tree = with_files_on_disk(open_tree, fixers) if options.staged_changes else open_tree
            del jobs, linters, fixers  # or two lints would be in memory at once
            linters = _linters(start_jobs(open_tree), options)
    result = Result.joined([linter.result() for linter in linters])
    _report(result, options)
    return max(status_of(result), fix_status)


def _tree_opener(options: LintOptions) -> OpenTree:
    is_staged = options.staged or options.staged_changes
    open_tree: OpenTree = staged_tree if is_staged else user_tree if options.user else disk_tree
    return open_tree if options.stdin_filename is None else with_stdin(open_tree)


def _jobs(options: LintOptions, find: FindConfig, open_tree: OpenTree) -> list[Job]:
    jobs = jobs_for(
        options.paths,
        select=options.select,
        ignore=options.ignore,
        fail_on=options.fail_on,
        uses_baseline=not options.no_baseline,
        for_a_forge=options.form in _FOR_A_FORGE,
        open_tree=open_tree,
        find=find,
        user=options.user,
    )
    require_rules(jobs, {"--select": options.select, "--ignore": options.ignore})
    return jobs


def _linters(jobs: Sequence[Job], options: LintOptions) -> list[Linter]:
    make = linter_maker(jobs, options.enforce)
    if not options.staged_changes:
        return list(map(make, jobs))
    from harness_lint.cli.staged_changes import linter_of_changes

    return [linter_of_changes(job, make) for job in jobs]


def _report(result: Result, options: LintOptions) -> None:
    form, output, verbose = options.form, options.output, options.verbose
    report = _rendered(result, form, verbose=verbose, colour=wants_colour() and not output)
    if output:
        from harness_lint.cli.output_file import save

        save(report, output)
    if output or options.diff:
        write_stderr(closing_lines(result, verbose=True))
    else:
        (write_text if form == "text" else write_data)(report)
        if form == "concise":
            write_stderr(closing_lines(result, verbose=verbose))


def _rendered(result: Result, form: str, *, verbose: bool, colour: bool) -> str:
    if form == "text":
        return render_text(result, colour=colour, verbose=verbose)
    render: Callable[..., str] = getattr(
        import_module(f"harness_lint.reports.{form}_report"), f"render_{form}"
    )
    return render(result) if form in WHOLE_REPORTS else render(result, verbose=verbose)
