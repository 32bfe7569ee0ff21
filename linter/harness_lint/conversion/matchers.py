"""A hook's matcher in the target's words. A matcher is never dropped to make a hook fit."""

from collections.abc import Sequence

from harness_lint.adapters.errors import LostError, listed
from harness_lint.conversion.item_conversion import Crossing
from harness_lint.spec.dialects import HookSpelling
from harness_lint.spec.events import AT_A_TOOL, WITH_NOTHING_TO_MATCH, Moment
from harness_lint.spec.matchers import EVERYTHING, Choice, choices_of
from harness_lint.spec.tools import ANY
from harness_lint.syntax.values import Value


def translate_matcher(
    matcher: Value, moment: Moment, source: HookSpelling, target: HookSpelling, crossing: Crossing
) -> Sequence[str | None]:
    """The matcher of each hook to write: several, where the target's can name only one thing."""
    if matcher in EVERYTHING or moment in WITH_NOTHING_TO_MATCH:
        return [None]
    choices = choices_of(matcher, source) if isinstance(matcher, str) else []
    are_names = bool(choices) and all(choice.glob for choice in choices)
    if are_names and moment in AT_A_TOOL:
        return ["|".join(_tools(choices, crossing))]
    if are_names and moment in source.triggers:
        if source.one_trigger_each:
            choices = [Choice(matcher, matcher)]
        return _triggers(choices, source.triggers[moment], moment, target, crossing)
    raise LostError(
        f"its matcher cannot be put in {crossing.target.title}'s words, and it would run on more without"
    )


def _tools(choices: Sequence[Choice], crossing: Crossing) -> list[str]:
    source, target, title = crossing.source.tools, crossing.target.tools, crossing.target.title
    names, missing, wanted = [], [], set()
    for choice in dict.fromkeys(choices):
        tools = {tool for word in choice.found_in(source.known) for tool in source.known[word]}
        own = target.overlapping(tools) or _server_tool(choice, crossing)
        wanted |= tools
        names += own
        missing += [] if own else [choice.name]
    if not names:
        raise LostError(f"{title} has no name for {listed(missing)}, and it would run on every tool without")
    if missing:
        crossing.note(f"it does not run on {listed(missing)}, for which {title} has no name")
    for name in names:
        if more := [tool.value for tool in target.built_in.get(name, ()) if tool not in wanted]:
            crossing.note(f"it runs on `{name}`, which {title} also uses to {' and '.join(more)}")
    return list(dict.fromkeys(names))


def _server_tool(choice: Choice, crossing: Crossing) -> list[str]:
    name, glob = choice.name, choice.glob or ""
    source, target = crossing.source.tools, crossing.target.tools
    tool = source.server_tool(name + ANY if name.endswith(("_", ":")) and glob != name else name)
    # As an exact name, a server's name alone matches nothing.
    if not tool or not target.can_name(tool) or (tool.tool == ANY and ANY not in glob):
        return []
    return [target.name_of(tool).replace(ANY, ".*")]


def _triggers(
    choices: Sequence[Choice], known: Sequence[str], moment: Moment, target: HookSpelling, crossing: Crossing
) -> Sequence[str | None]:
    title, available = crossing.target.title, target.triggers.get(moment, ())
    wanted = {word: None for choice in choices for word in choice.found_in(known) or [choice.name]}
    shared = [word for word in wanted if word in available]
    if not available and wanted.keys() >= set(known):
        return [None]
    if not shared:
        raise LostError(f"{title} cannot match {listed(wanted)}, and it would run every time without")
    if missing := [word for word in wanted if word not in available]:
        crossing.note(f"it does not run on {listed(missing)}, for which {title} has no name")
    if not target.one_trigger_each:
        return ["|".join(shared)]
    return [None] if len(shared) == len(available) else shared
