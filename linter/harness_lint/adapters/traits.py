"""Read a table's keys as traits, which mean the same in every harness."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from harness_lint.spec.traits import Trait, TraitKey, Traits
from harness_lint.syntax.values import Table, Value


@dataclass
class TraitValues:
    """The settings in a table, by meaning. Two tables that mean the same compare equal."""

    traits: Traits = field(default_factory=dict)
    origins: dict[Trait, str] = field(default_factory=dict, compare=False)
    """The key that each trait came from."""
    unknown: list[str] = field(default_factory=list, compare=False)

    def add(self, trait: Trait, value: Value, origin: str) -> None:
        """Add a setting. If two keys each give a list of tools, both restrictions apply."""
        if trait is Trait.EXCEPT_TOOLS:
            value = [*self.traits.get(trait, ()), *value]
        elif trait is Trait.ONLY_TOOLS and trait in self.traits:
            value = [name for name in value if name in self.traits[trait]]
        self.traits[trait] = value
        self.origins.setdefault(trait, origin)


def read_keys(table: Table, keys: Sequence[TraitKey], handled: Collection[str] = ()) -> TraitValues:
    trait_values, known = TraitValues(), {key.name: key for key in keys}
    for name, value in table.items():
        if name in handled or value is None:
            continue
        key = known.get(name)
        traits = key.read(value) if key else None
        if key and traits is None and any(trait.restricts for trait in key.spells):
            traits = {Trait.OTHER_LIMIT: True}
        if traits is None:
            trait_values.unknown.append(name)
        for trait, meaning in (traits or {}).items():
            trait_values.add(trait, meaning, name)
    return trait_values
