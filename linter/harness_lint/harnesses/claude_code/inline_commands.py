"""Whether Claude Code runs the shell command that a skill or a command has after a `!`."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from harness_lint.spec.fields import split_list
from harness_lint.spec.quirks import IneffectiveRule
from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import Table, lookup, strings_at

_KEY = "allowed-tools"
# Claude Code needs no rule for a command that it knows to only read. These are never among those.
_NEEDS_A_RULE = regex(
    r"(?:bash|bunx?|command|curl|deno|gh|make|node|np[mx]|pnpm|python3?|sh|uvx?|yarn) (?!--version|-[vV]$)"
    r'|"?(?:\./|\$\{CLAUDE_\w+\})'
)
_END_OF_THE_FIRST = regex(r"\d?[<>]|[|;&\n]")
_COLON_BETWEEN_WORDS = regex(r"Bash\([a-z]+:[a-z]")


def lacks_a_rule(command: str, frontmatter: Table, settings: Sequence[Table]) -> bool:
    """Whether the first program of the command needs a rule, and surely has none."""
    first = _END_OF_THE_FIRST.split(command.strip())[0].rstrip()
    modes = [lookup(each, ("permissions", "defaultMode")) for each in settings]
    if not _NEEDS_A_RULE.match(first) or "bypassPermissions" in modes or "auto" in modes:
        return False
    shared = (rule for each in settings for rule in strings_at(each, "permissions.allow"))
    rules = (*split_list(frontmatter.get(_KEY), ", "), *shared)
    # A rule with no wildcard passes for any longer command too, since arguments may be placeholders.
    globs = [rule[len("Bash(") : -1].rstrip(" :*") + "*" for rule in rules if rule.startswith("Bash(")]
    spellings = (command.strip(), command.strip().replace('"', ""))
    return "Bash" not in rules and not any(
        fnmatchcase(each, glob.replace("[", "[[]")) for glob in globs for each in spellings
    )


def ineffective_allowed_tools(frontmatter: Table) -> Iterator[IneffectiveRule]:
    if any(map(_COLON_BETWEEN_WORDS.match, split_list(frontmatter.get(_KEY), ", "))):
        effect = "{harness} takes a colon between two words as it is, so such a rule allows nothing"
        yield IneffectiveRule((_KEY,), effect, 'write a space between the words, as in "Bash(npm test:*)"')
