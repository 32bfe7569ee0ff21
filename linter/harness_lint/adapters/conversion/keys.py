"""From one harness's keys to traits, and from those to another's keys."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from harness_lint.adapters.conversion.crossing import Crossing, listed
from harness_lint.adapters.conversion.outcome import LostError
from harness_lint.primitives.traits import Key, Trait, Traits
from harness_lint.syntax.values import Table, Value


@dataclass
class Said:
    """What a table says. Two that say the same are equal, however they spell it."""

    traits: Traits = field(default_factory=dict)
    origins: dict[Trait, str] = field(default_factory=dict, compare=False)
    """The key that each trait came from."""
    unknown: list[str] = field(default_factory=list, compare=False)

    def add(self, trait: Trait, value: Value, origin: str) -> None:
        """Of two lists of tools, both hold."""
        if trait is Trait.EXCEPT_TOOLS:
            value = [*self.traits.get(trait, ()), *value]
        elif trait is Trait.ONLY_TOOLS and trait in self.traits:
            value = [name for name in value if name in self.traits[trait]]
        self.traits[trait] = value
        self.origins.setdefault(trait, origin)


def read_keys(table: Table, keys: Sequence[Key], handled: Collection[str] = ()) -> Said:
    said, known = Said(), {key.name: key for key in keys}
    for name, value in table.items():
        if name in handled or value is None:
            continue
        key = known.get(name)
        traits = key.read(value) if key else None
        if key and traits is None and any(trait.restricts for trait in key.spells):
            traits = {Trait.OTHER_LIMIT: True}
        if traits is None:
            said.unknown.append(name)
        for trait, meaning in (traits or {}).items():
            said.add(trait, meaning, name)
    return said


def write_keys(said: Said, keys: Sequence[Key], crossing: Crossing) -> Table:
    """A trait that has no key is named. If it is a restriction, the whole primitive is left out."""
    table, rest = {}, dict(said.traits)
    for key in keys:
        if own := {trait: rest.pop(trait) for trait in key.spells if trait in rest}:
            table[key.name] = key.write(own)
    title = crossing.target.title
    if limits := [said.origins[trait] for trait in rest if trait.restricts]:
        raise LostError(f"{title} cannot express its {listed(limits)}, and it would reach further without")
    if dropped := [*(said.origins[trait] for trait in rest), *said.unknown]:
        crossing.note(f"without {listed(dropped)}, for which {title} has no counterpart")
    return table


def spelt_by(keys: Sequence[Key]) -> set[Trait]:
    return {trait for key in keys for trait in key.spells}
