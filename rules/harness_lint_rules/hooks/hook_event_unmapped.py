from collections.abc import Iterator

from harness_lint.engine.rule import Context, File, Problem, Severity, quoted, rule
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint_rules.near_miss import near_miss

# Words that people put for one another when they recall an event's name.
_SYNONYMS = {
    "before": "pre",
    "after": "post",
    "call": "use",
    "execution": "use",
    "error": "failure",
    "compress": "compact",
    "compaction": "compact",
    "on": "",
}


@rule("HOOK_EVENT_UNMAPPED", Severity.ERROR)
def hook_event_unmapped(file: File, context: Context) -> Iterator[Problem]:
    """A hook is registered under an event that this harness never fires.

    The harness loads the file without a word, and the hook never runs. A name that resembles no known one is
    only a warning, since the harness may be newer than we are.
    """
    for harness, _, document, imported in file.loads:
        for keys, name in imported.events:
            if name in harness.events or name in context.config.extra_events:
                continue
            at, event = document.key_span(keys), quoted(name)
            if advice := _correction(name, harness):
                yield Problem(
                    at, f"{harness.title} never fires {event}, so this hook does not run", advice, harness
                )
            else:
                message = (
                    f"{event} is no event that {harness.title} is known to fire, so this hook may never run"
                )
                advice = f"if it is a new event, add extra-events = [{event}] to .harness-lint.toml"
                yield Problem(at, message, advice, harness, Severity.WARNING)


def _correction(name: str, harness: Harness) -> str | None:
    others = [other for other in HARNESSES.values() if other is not harness]
    exact = [(other, name) for other in others if name in other.events]
    own = near_miss(name, harness.events, _SYNONYMS)
    if own and not exact:
        return f'write "{own}"'
    near = ((other, twin) for other in others if (twin := near_miss(name, other.events, _SYNONYMS)))
    foreign = exact[0] if exact else next(near, None)
    if not foreign:
        return None
    owner, twin = foreign
    whose = f"that is {owner.title}'s name" if twin == name else f'that is like {owner.title}\'s "{twin}"'
    if equivalent := harness.event_for(owner.events[twin]) or own:
        return f'{whose}; {harness.title} calls it "{equivalent}"'
    return f"{whose}, and {harness.title} has no such event; use one of {', '.join(harness.events)}"
