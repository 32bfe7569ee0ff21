"""From one harness's keys to traits, and from those to another's keys."""

from collections.abc import Sequence

from harness_lint.adapters.errors import NotConvertibleError, key_list
from harness_lint.adapters.traits import TraitValues
from harness_lint.conversion.item_conversion import ItemConversion
from harness_lint.spec.traits import Trait, TraitKey
from harness_lint.syntax.values import Table


def write_keys(trait_values: TraitValues, keys: Sequence[TraitKey], conversion: ItemConversion) -> Table:
    """A trait that has no key is named. If it is a restriction, the whole primitive is left out."""
    table, rest = {}, dict(trait_values.traits)
    for key in keys:
        if own := {trait: rest.pop(trait) for trait in key.spells if trait in rest}:
            table[key.name] = key.write(own)
    title = conversion.target.title
    if limits := [trait_values.origins[trait] for trait in rest if trait.restricts]:
        raise NotConvertibleError(
            f"{title} cannot express its {key_list(limits)}, and it would reach further without"
        )
    if dropped := [*(trait_values.origins[trait] for trait in rest), *trait_values.unknown]:
        conversion.note(f"without {key_list(dropped)}, for which {title} has no counterpart")
    return table


def traits_supported_by(keys: Sequence[TraitKey]) -> set[Trait]:
    return {trait for key in keys for trait in key.spells}
