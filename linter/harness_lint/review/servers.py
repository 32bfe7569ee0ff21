"""Compare the MCP servers of two files."""

from collections.abc import Iterator

from harness_lint.formats.servers import Server, ServerSection
from harness_lint.review.change import Area, Effect
from harness_lint.review.difference import ABSENT, Difference, Place, identity_of, ticked, without_comments
from harness_lint.review.settings import SettingsComparison
from harness_lint.spec.dialects import Transport
from harness_lint.syntax.values import Value


def compare_servers(old: list[Server], new: list[Server], owner: str) -> Iterator[Difference]:
    """A new name is a new server, since the permission rules for the old name no longer apply."""
    olds, news = _by_name(old), _by_name(new)
    for key, server in (news | olds).items():
        was, now = (
            Place(each[key].entry, each[key].keys) if key in each else ABSENT for each in (olds, news)
        )
        subject = f"the MCP server {ticked(server.name)}{owner}"
        # An entry with no address adjusts a server that another config defines.
        if server.address and (key not in olds or key not in news):
            yield Difference(Effect.WIDENED if key in news else Effect.NARROWED, Area.RUNS, subject, was, now)
            continue
        settings = server.section.dialect.settings
        before, after = (each._replace(value=_launch(each.value, server.section)) for each in (was, now))
        if identity_of(before.value) != identity_of(after.value):
            yield Difference(Effect.WIDENED, Area.RUNS, subject, before, after)
        yield from SettingsComparison(settings, owner=f" of {subject}").of(was, now)


def _by_name(servers: list[Server]) -> dict[tuple[str, int], Server]:
    """Two sections, or two members of a list, may use the same name."""
    by_name: dict[str, list[Server]] = {}
    for server in servers:
        by_name.setdefault(server.name, []).append(server)
    return {(name, index): each for name, same in by_name.items() for index, each in enumerate(same)}


def _launch(entry: Value, section: ServerSection) -> Value:
    """Return what decides which program or service the server is, and what that is given."""
    if not isinstance(entry, dict):
        return entry
    limits = {each.pattern for each in section.dialect.settings}
    kept = {key: value for key, value in entry.items() if key not in limits and (key, value) != ("args", [])}
    untyped = {key: value for key, value in kept.items() if key != "type"}
    is_implied = section.classify(untyped) is section.classify(kept) or any(
        each.type is None and Transport.HTTP in each.transports
        for each in section.dialect.transport_keys
        if each.key in kept
    )
    return without_comments(untyped if is_implied and kept.get("type") in ("stdio", "http") else kept) or None
