"""Translate a hook's matcher for the target.

A matcher is never dropped, since the hook would then run more often.
"""

from collections.abc import Sequence

from harness_lint.adapters.errors import NotConvertibleError, key_list
from harness_lint.conversion.item_conversion import ItemConversion
from harness_lint.spec.dialects import HookDialect
from harness_lint.spec.events import EVENTS_WITHOUT_MATCHER, TOOL_EVENTS, EventKind
from harness_lint.spec.matchers import EVERYTHING, Alternative, alternatives_of
from harness_lint.spec.tools import ANY
from harness_lint.syntax.values import Value


def translate_matcher(
    matcher: Value,
    event_kind: EventKind,
    source: HookDialect,
    target: HookDialect,
    conversion: ItemConversion,
) -> Sequence[str | None]:
    """Return one matcher for each hook to write.

    There are several if the target's matcher can name only one trigger.
    """
    if matcher in EVERYTHING or event_kind in EVENTS_WITHOUT_MATCHER:
        return [None]
    alternatives = alternatives_of(matcher, source) if isinstance(matcher, str) else []
    are_names = bool(alternatives) and all(alternative.glob for alternative in alternatives)
    if are_names and event_kind in TOOL_EVENTS:
        return ["|".join(_tools(alternatives, conversion))]
    if are_names and event_kind in source.triggers:
        if source.one_trigger_each:
            alternatives = [Alternative(matcher, matcher)]
        return _triggers(alternatives, source.triggers[event_kind], event_kind, target, conversion)
    raise NotConvertibleError(
        f"its matcher cannot be translated for {conversion.target.title}, "
        "and without one the hook would run more often"
    )


def _tools(alternatives: Sequence[Alternative], conversion: ItemConversion) -> list[str]:
    source, target, title = conversion.source.tools, conversion.target.tools, conversion.target.title
    names, missing, wanted = [], [], set()
    for alternative in dict.fromkeys(alternatives):
        tools = {tool for word in alternative.found_in(source.known) for tool in source.known[word]}
        own = target.overlapping(tools) or _server_tool(alternative, conversion)
        wanted |= tools
        names += own
        missing += [] if own else [alternative.name]
    if not names:
        raise NotConvertibleError(
            f"{title} has no name for {key_list(missing)}, "
            "and without a matcher the hook would run on every tool"
        )
    if missing:
        conversion.note_gap(f"it does not run on {key_list(missing)}, for which {title} has no name")
    for name in names:
        if more := [tool.value for tool in target.built_in.get(name, ()) if tool not in wanted]:
            conversion.note(f"it runs on `{name}`, which {title} also uses to {' and '.join(more)}")
    return list(dict.fromkeys(names))


def _server_tool(alternative: Alternative, conversion: ItemConversion) -> list[str]:
    name, glob = alternative.name, alternative.glob or ""
    source, target = conversion.source.tools, conversion.target.tools
    tool = source.server_tool(name + ANY if name.endswith(("_", ":")) and glob != name else name)
    # An MCP server's name alone matches no tool when it is compared exactly.
    if not tool or not target.can_name(tool) or (tool.tool == ANY and ANY not in glob):
        return []
    return [target.name_of(tool).replace(ANY, ".*")]


def _triggers(
    alternatives: Sequence[Alternative],
    known: Sequence[str],
    event_kind: EventKind,
    target: HookDialect,
    conversion: ItemConversion,
) -> Sequence[str | None]:
    title, available = conversion.target.title, target.triggers.get(event_kind, ())
    wanted = {
        word: None
        for alternative in alternatives
        for word in alternative.found_in(known) or [alternative.name]
    }
    shared = [word for word in wanted if word in available]
    if not available and wanted.keys() >= set(known):
        return [None]
    if not shared:
        raise NotConvertibleError(
            f"{title} cannot match {key_list(wanted)}, and without a matcher the hook would run every time"
        )
    if missing := [word for word in wanted if word not in available]:
        conversion.note_gap(f"it does not run on {key_list(missing)}, for which {title} has no name")
    if not target.one_trigger_each:
        return ["|".join(shared)]
    return [None] if len(shared) == len(available) else shared
