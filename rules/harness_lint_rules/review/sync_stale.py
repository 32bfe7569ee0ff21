from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from harness_lint.engine.rule import START_OF_FILE, Context, File, Problem, Project, Severity, rule

if TYPE_CHECKING:
    from harness_lint_rules.review._stale_copies import Stale


def _paths(project: Project) -> Iterable[str]:
    return project.once(_stale)


@rule(
    "SYNC_STALE",
    Severity.ERROR,
    blames_other_files=True,
    also_checks=_paths,
    is_about_the_project=True,
    merges_from=4,
)
def sync_stale(file: File, context: Context) -> Iterator[Problem]:
    """A copy that `harness-lint sync` keeps is behind its source, missing, left over or edited.

    People who use that harness work with other instructions, tools or guards than their colleagues.

    The rule runs if the config has `[sync]`, and reports at the copy. It also reports a record that is
    damaged, and a target's own namesake that no sync has seen, since that may be an old copy. A copy that
    matches and only lacks its record is info. A file that does not parse gets only the finding about that.

    Afterwards: every harness gets what the source has now.

    Bad:
        # .harness-lint.toml
        [sync]
        from = "claude-code"
        to = ["codex"]
        # .mcp.json
        {"mcpServers": {"code": {"command": "code-mcp"}}}
        $ harness-lint sync
        # .mcp.json
        {"mcpServers": {}}

    Good:
        $ harness-lint sync
    """
    sync = context.config.sync
    # No copy is in one of the source's own files, so typing there need not wait for a comparison.
    if not sync or file.faults or _belongs_to(sync.from_, file):
        return
    for stale in context.project.once(_stale).get(file.path, ()):
        document = file.document if stale.keys else None
        yield stale.problem._replace(at=document.key_span(stale.keys) if document else START_OF_FILE)


def _belongs_to(harness_id: str, file: File) -> bool:
    return any(each.harness.id == harness_id and each.search_path.ownership.is_own for each in file.loads)


def _stale(project: Project) -> "Mapping[str, Sequence[Stale]]":
    if not project.config.sync:
        return {}
    # Most repositories need not wait for this import.
    from harness_lint_rules.review._stale_copies import stale_copies

    return stale_copies(project.shared)
