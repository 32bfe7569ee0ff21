"""From one harness's keys to traits, and from those to another's keys."""

from collections.abc import Sequence

from harness_lint.adapters.errors import LostError, listed
from harness_lint.adapters.traits import Said
from harness_lint.conversion.item_conversion import Crossing
from harness_lint.spec.traits import Key, Trait
from harness_lint.syntax.values import Table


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
